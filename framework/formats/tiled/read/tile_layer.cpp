#include "tiled/read/tile_layer.hpp"

#include "src/reading.hpp"
#include "tiled/stored_layers.hpp"

namespace mapstage::tiled {
namespace {

/// Summed over a layer's large tiles.
constexpr std::int64_t max_covered_cells = 1'000'000'000;

/// In an isometric map, an offset says how high a layer is.
Cell offset_in_cells(Node layer, const PixelGrid& grid) {
  if (grid.isometric) return {};
  const Position offset = look_of(layer).offset;
  return {int(std::trunc(offset.x / grid.tile.width)),
          int(std::trunc(offset.y / grid.tile.height))};
}

}  // namespace

void read_tile_layer(Node layer, const Layout& layout, TileUses& uses, Tiles& to, Mask& blocked,
                     const std::function<void(const Symbol&, Cell)>& found) {
  const std::vector<Gid> gids = layout.cells(layer);
  const Rect bounds = to.bounds();
  const Cell moved = offset_in_cells(layer, layout.grid);
  const auto block = [&](Cell cell) {
    if (bounds.contains(cell + moved)) blocked.set(cell + moved);
  };
  std::int64_t covered = 0;
  std::vector<TileId> ids(std::size_t(bounds.width));
  const Gid* gid = gids.data();
  for (int y = bounds.y; y < bounds.bottom(); ++y) {
    std::vector<std::pair<Rect, TileId>> footprints;
    for (std::size_t i = 0; i < ids.size(); ++i, ++gid) {
      ids[i] = no_tile;
      if ((*gid & gid_number) == 0) continue;
      const TileUses::Use& use = uses[*gid];
      ids[i] = use.id;
      if (use.is_plain) continue;
      const Cell cell{bounds.x + int(i), y};
      found(use.symbol, cell);
      for (const Cell step : use.collides) block(cell + step);
      const auto [width, height] = use.footprint;
      if (width * height > 1)
        footprints.push_back({Rect{cell.x, y + 1 - height, width, height}.clipped(bounds), use.id});
      check_count(covered += std::ssize(use.collides) + std::int64_t{width} * height,
                  max_covered_cells, "cells under large tiles");
    }
    to.write_row(y, ids);
    for (const auto& [rect, id] : footprints) to.fill(rect, id);
  }
  restore_unshown(layer, to);
  if (moved == Cell{}) return;
  // The tiles keep their cells, so that they are written as they came.
  to.cells_where([&](const Tile& tile) { return uses.meanings().blocks(tile); }).for_each(block);
  for (std::size_t id = 1; id < to.legend().size(); ++id) to.set_blocks(TileId(id), false);
}

}  // namespace mapstage::tiled
