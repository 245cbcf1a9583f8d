// Tiled tilesets (.tsx or .tsj) as art and as rules.
#pragma once

#include "mapstage/drawing.hpp"
#include "mapstage/tileset.hpp"

namespace mapstage {

/// Adds the tileset's images, and an art for each Wang colour and each class of tile, named in
/// lower case. Throws ConfigError.
void read_tsx(const std::string& path, const FileReader& files, Tileset& tileset);

/// The legend may say which colours or classes block. Throws ConfigError.
WangSet read_wang_set(const Import& file);

}  // namespace mapstage
