// YAML as people save and type it.
#pragma once

#include <string>
#include <string_view>

#include "mapstage/files.hpp"
#include "mapstage/value.hpp"

namespace mapstage {

inline constexpr std::size_t max_yaml_bytes = mebibyte;

/// The one document in a file's bytes, with aliases and merge keys expanded. Every scalar is text,
/// and every value knows its place. Throws ConfigError.
Value parse_yaml(std::string_view bytes, const std::string& path);

/// A value typed on a command line. Its errors name `origin`, such as "--set road.clean=no".
Value parse_yaml_argument(std::string_view text, const std::string& origin);

}  // namespace mapstage
