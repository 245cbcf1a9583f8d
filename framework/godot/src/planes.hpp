// The TileMapLayers that show a map, and the tiles of each.
#pragma once

#include <map>
#include <optional>

#include "art.hpp"
#include "mapstage/tile_lookup.hpp"

namespace mapstage::godot {

/// A plane of a tile layer, or a part of one. It refers to the map, which must not change but for
/// `walkable`.
struct Plane {
  /// Of its node. No two planes of a map share one.
  std::string name;
  Layer* layer = nullptr;
  const Art* art = nullptr;
  TileLookup lookup;
  /// Whether its tiles stand upright, so that they hide what is behind them.
  bool stands = false;
  /// Whether any of its art reaches into other cells.
  bool overhangs = false;
  /// The only cells that it takes from the lookup, if not all.
  std::optional<Mask> only{};
  /// By row and column, the cells that differ from the lookup.
  std::map<std::pair<int, int>, TileIndex> moved{};
  /// Every tile, row by row, once `freeze` was called.
  std::vector<TileIndex> frozen{};

  /// From now on the tiles are those in `frozen`, and the map may change.
  void freeze();
  /// A cell's place there.
  std::size_t index_of(Cell cell) const {
    const Rect bounds = lookup.bounds();
    return std::size_t(cell.y - bounds.y) * std::size_t(bounds.width) +
           std::size_t(cell.x - bounds.x);
  }

  /// The tiles from `first` to the right, which lie within the lookup's bounds.
  void row(Cell first, std::span<TileIndex> out) const;

  /// Calls `visit(cell, tile)` for each cell of `area` that lies within the bounds.
  template <class Visit>
  void for_each(Rect area, Visit visit) const {
    area = area.clipped(lookup.bounds());
    std::vector<TileIndex> tiles(std::size_t(area.width));
    for (int y = area.y; y < area.bottom() && !tiles.empty(); ++y) {
      row({area.x, y}, tiles);
      for (std::size_t x = 0; x < tiles.size(); ++x) visit(Cell{area.x + int(x), y}, tiles[x]);
    }
  }
};

/// Bottom first. Which there are depends on the map's legends, and not on its cells. Throws
/// ConfigError, naming them all, if meanings have no tile.
std::vector<Plane> planes_to_show(const Arts& arts, MapContext& map);

}  // namespace mapstage::godot
