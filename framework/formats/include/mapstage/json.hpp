// JSON: plain values, and our map format.
#pragma once

#include <string>
#include <string_view>

#include "mapstage/files.hpp"
#include "mapstage/map_context.hpp"

namespace mapstage {

/// The version of the map format that is written. Every earlier one can be read.
inline constexpr int map_format = 1;
/// The built-in configs take up to 26 bytes a cell, which is 6.5 GiB at the largest size.
inline constexpr std::size_t max_map_bytes = (sizeof(std::size_t) > 4 ? 8192 : 1024) * mebibyte;

/// On one line, unless `indent` is given.
std::string to_json(const Value& value, int indent = -1);

/// For small documents: each value takes about 64 bytes. Throws ConfigError, naming `path`.
Value parse_json(std::string_view bytes, const std::string& path);

struct StoredMap {
  MapContext map;
  Value config;
  Properties metrics;
};

/// Reads a map in our JSON format. Throws ConfigError, naming `path`.
StoredMap read_json_map(std::string_view bytes, const std::string& path);

}  // namespace mapstage
