#pragma once

#include <span>
#include <string_view>

namespace mapstage {

/// A file that the build compiled into the program.
struct EmbeddedFile {
  std::string_view name;
  std::string_view bytes;
};

}  // namespace mapstage
