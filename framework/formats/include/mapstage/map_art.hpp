// The art of one map: a tileset, and the tiles that were drawn in Tiled, which the map carries.
#pragma once

#include <memory>

#include "mapstage/files.hpp"
#include "mapstage/map_context.hpp"
#include "mapstage/tileset.hpp"

namespace mapstage {

struct MapArt {
  std::shared_ptr<const Tileset> tileset;
  /// Reads the tileset's images.
  FileReader files;
};

/// `base`, with an atlas for each image and an art for each meaning that was drawn in Tiled. The
/// new atlases take the source ids from `base.tileset->free_source()`. For any other map it is
/// `base` itself, at no cost. Throws ConfigError.
MapArt art_for(const MapContext& map, MapArt base);

}  // namespace mapstage
