#pragma once

#include "tiled/drawn.hpp"
#include "tiled/objects.hpp"

namespace mapstage::tiled {

/// A layer of the map, and the element that it was written as.
struct WrittenLayer {
  const Layer* layer;
  Node element;
};

/// Tiled has no masks, so `walkable` is written as properties that say which meanings and which
/// layers of objects block. Returns the blocked cells that these do not account for.
Mask mark_blocking(const MapContext& map, std::span<const WrittenLayer> layers, const Drawn& drawn,
                   const PixelGrid& grid);

}  // namespace mapstage::tiled
