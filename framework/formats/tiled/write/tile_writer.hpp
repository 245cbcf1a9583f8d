// A plane of tiles as the cells of a Tiled layer.
#pragma once

#include "mapstage/tile_lookup.hpp"
#include "tiled/write/written_art.hpp"

namespace mapstage::tiled {

struct Plane {
  const Layer* layer = nullptr;
  TileLookup lookup;
  /// The layer's element, to which the cells are to be added.
  Node element{};
};

/// Adds `size` cells to each plane's element, from the corner of the map's bounds. For a main
/// plane, it also adds the properties by which each cell gets its meaning back. The planes of a
/// large map are shared among the cores.
void add_planes(std::span<const Plane> planes, Size size, const MapContext& map,
                const WrittenArt& art);

}  // namespace mapstage::tiled
