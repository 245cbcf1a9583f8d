// Copying cells from one tile layer to another, whose legends may differ.
#pragma once

#include <algorithm>

#include "mapstage/tiles.hpp"

namespace mapstage {

/// Gives `to` the tiles of `from`. If their ids then agree, it calls `by_mask(from's, to's)` for
/// each of their masks, which is quick. Otherwise it calls `by_cell` with the new id for each old
/// one.
template <class ByMask, class ByCell>
void copy_tiles(const Tiles& from, Tiles& to, ByMask by_mask, ByCell by_cell) {
  const std::span<const Tile> legend = from.legend();
  const std::size_t shared = std::min(legend.size(), to.legend().size());
  if (!std::ranges::equal(legend.first(shared), std::span(to.legend()).first(shared))) {
    std::vector<TileId> ids{no_tile};
    for (const Tile& tile : legend.subspan(1))
      ids.push_back(to.id(tile.name, tile.variant, tile.blocks));
    return by_cell(ids);
  }
  for (const Tile& tile : legend.subspan(shared)) to.add(tile);
  std::size_t next = 0;
  to.rearrange([&](Mask& mask) {
    if (next > from.planes().size()) {
      by_mask(Mask(from.bounds()), mask);
    } else {
      by_mask(next == 0 ? from.used() : from.planes()[next - 1], mask);
    }
    ++next;
  });
}

}  // namespace mapstage
