// The cells that Tiled's objects and collision shapes cover.
#pragma once

#include "tiled/objects.hpp"

namespace mapstage::tiled {

/// Gathers cells. Everything here throws ConfigError once the shapes are past the limit.
class Cover {
 public:
  explicit Cover(Rect bounds) : cells(bounds) {}

  /// The cells whose centres the object covers, or else its own cell. A line covers none.
  void add(const Object& object, const PixelGrid& grid);
  /// The same if the object blocks, by the rules of docs/tiled.md. `all_block` is what its layer
  /// says. A tile that blocks by itself covers only what its collision shapes do, if it has any.
  void add_if_blocking(const Object& object, std::optional<bool> all_block, const PixelGrid& grid,
                       const Legend& legend, const Meanings& meanings);
  /// Returns whether it covers any centre.
  bool fill(const std::vector<Position>& polygon, const PixelGrid& grid);

  Mask cells;

 private:
  /// Corners times rows.
  std::int64_t work_ = 0;
};

/// The cells whose centres the collision shapes of a tile cover, if it lies on the cell (0, 0) of a
/// tile layer. `grid` gives the shape of a cell.
std::vector<Cell> colliding_cells(const Tsx& tileset, const DrawnTile& tile, PixelGrid grid);

}  // namespace mapstage::tiled
