// Reads the cells of a Tiled tile layer.
#pragma once

#include "tiled/read/layout.hpp"
#include "tiled/read/tile_uses.hpp"

namespace mapstage::tiled {

/// Fills `to`, and calls `found` for each cell whose symbol has a point or a cost. Adds to
/// `blocked` the cells that tiles block though they lie elsewhere: under the collision shapes of a
/// large tile, or where the layer's offset puts them. Throws ConfigError.
void read_tile_layer(Node layer, const Layout& layout, TileUses& uses, Tiles& to, Mask& blocked,
                     const std::function<void(const Symbol&, Cell)>& found);

}  // namespace mapstage::tiled
