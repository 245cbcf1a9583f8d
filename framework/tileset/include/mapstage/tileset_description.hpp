// The tileset description of docs/art.md. To read one from a file, see
// mapstage/tileset_files.hpp.
#pragma once

#include <functional>
#include <string>

#include "mapstage/tileset.hpp"
#include "mapstage/value.hpp"

namespace mapstage {

/// Reads the files that a description names. Each throws ConfigError, naming the file.
struct ArtFiles {
  std::function<Size(const std::string& path)> image_size;
  /// Adds the atlas and the art of a Tiled tileset.
  std::function<void(const std::string& path, Tileset& tileset)> read_tsx;
  /// The description in a file, or one of a Tiled tileset.
  std::function<Value(const std::string& path)> description{};
};

/// Throws ConfigError with every problem, each at its place.
Tileset read_tileset(const Value& description, const ArtFiles& files);

}  // namespace mapstage
