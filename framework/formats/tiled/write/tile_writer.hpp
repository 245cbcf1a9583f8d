// A plane of tiles as the cells of a Tiled layer.
#pragma once

#include "mapstage/tile_lookup.hpp"
#include "tiled/write/written_art.hpp"

namespace mapstage::tiled {

/// Adds the cells to `element`, which has `size` of them, from the corner of the map's bounds. For
/// a main plane, it also adds the properties by which each cell gets its meaning back.
void add_plane(Node element, Size size, const TileLookup& plane, const MapContext& map,
               const Layer& layer, const WrittenArt& art);

}  // namespace mapstage::tiled
