// The art of one map: a tileset, and the tiles that were drawn in Tiled, which the map carries.
#pragma once

#include <memory>

#include "mapstage/image.hpp"
#include "mapstage/map_context.hpp"
#include "mapstage/tileset.hpp"

namespace mapstage {

struct MapArt {
  std::shared_ptr<const Tileset> tileset;
  /// Reads the tileset's images.
  FileReader files;
};

/// The pixels of an atlas. Its `image` is not always a plain path: that of a Tiled tileset may have
/// a clear colour, or be a part of a file. Throws ConfigError.
Image atlas_image(const Atlas& atlas, const FileReader& files);

/// `base`, with an art for each colour of the map and each tile that was drawn in Tiled. It then
/// has the cells of the drawing, to which the tiles of `base` are scaled. The new atlases take the
/// source ids from `base.tileset->free_source()`. For any other map it is `base` itself, at no
/// cost. Throws ConfigError.
MapArt art_for(const MapContext& map, MapArt base);
/// The same for all maps to which that gives the same art, and 0 if a map brings none.
std::uint64_t art_key(const MapContext& map);

}  // namespace mapstage
