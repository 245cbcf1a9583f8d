#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace mapstage {

void append_base64(std::string& out, std::string_view bytes);

/// White space is skipped. Empty if the text is not base64.
std::optional<std::string> from_base64(std::string_view text);

}  // namespace mapstage
