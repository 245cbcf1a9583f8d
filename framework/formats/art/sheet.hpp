// An atlas together with its image, as it is written into or beside a map.
#pragma once

#include "mapstage/files.hpp"
#include "mapstage/tileset.hpp"

namespace mapstage {

struct Sheet {
  Atlas atlas;
  /// The bytes of the image file.
  std::string image;
};

/// The atlas for a map whose cells have `grid` pixels. If the tileset's tiles have another size,
/// they are scaled. Throws ConfigError if there is no image.
Sheet sheet_of(const Tileset& tileset, const Atlas& atlas, const FileReader& files, Size grid);

}  // namespace mapstage
