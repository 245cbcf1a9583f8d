#pragma once

#include <string>
#include <string_view>

namespace mapstage {

/// Throws ConfigError for slips that are hard to see, and that a YAML parser misreads or reports
/// far from their cause: a tab or a wide space in the indentation, and a full-width colon.
void check_typing_slips(std::string_view text, const std::string& path);

}  // namespace mapstage
