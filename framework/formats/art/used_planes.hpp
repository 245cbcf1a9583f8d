#pragma once

#include "mapstage/tile_lookup.hpp"

namespace mapstage {

/// Those of `planes_of` that a file needs: the main one, and the others that have a tile. The
/// windows of an endless world keep them all, so that their files have the same layers.
inline std::vector<TileLookup> used_planes(const Tileset& tileset, const MapContext& map,
                                           const Tiles& layer) {
  std::vector<TileLookup> planes = planes_of(tileset, map, layer);
  if (map.frame().endless) return planes;
  std::erase_if(planes, [](const TileLookup& plane) {
    // Counting takes as long as writing does, so it stops at the first tile.
    for (int y = plane.bounds().y; y < plane.bounds().bottom(); ++y) {
      if (plane.is_main() || plane.count(y, 1) > 0) return false;
    }
    return true;
  });
  return planes;
}

}  // namespace mapstage
