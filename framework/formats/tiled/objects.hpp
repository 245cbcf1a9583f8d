// Where a Tiled object lies, and which cells it blocks.
#pragma once

#include <vector>

#include "tiled/element.hpp"

namespace mapstage::tiled {

/// In Tiled's pixels.
struct Position {
  double x = 0;
  double y = 0;
};

/// How Tiled's pixels lie on the map's cells.
struct PixelGrid {
  /// The pixels of a cell.
  Size tile;
  /// Tiled's pixel (0, 0) is the top left corner of these.
  Rect bounds;

  /// The nearest cell within the bounds.
  Cell cell(Position position) const;
  Position corner(Cell cell) const {
    return {double(cell.x - bounds.x) * tile.width, double(cell.y - bounds.y) * tile.height};
  }
  Position centre(Cell cell) const {
    const Position low = corner(cell);
    return {low.x + (tile.width >> 1), low.y + (tile.height >> 1)};
  }
};

/// Moves an object.
void shift(Node object, Position by);

/// The child that gives its shape, such as <ellipse>. Empty for a rectangle or a tile.
Node shape_of(Node object);
/// A rectangle that is not turned and is no tile.
bool is_rectangle(Node object);
/// The corners of its shape, or the one position of a point.
std::vector<Position> outline(Node object);
/// The cell that stands for it: that of its middle, or of the start of a line.
Cell cell_of(Node object, const PixelGrid& grid);
/// The cells whose centres a rectangle covers, and at least one.
Rect rect_of(Node object, const PixelGrid& grid);

/// The cells whose centres the objects of a layer cover, and the cell of each that covers none.
/// Adds corners times rows to `work`, and throws ConfigError once that is past the limit.
Mask covered_cells(Node layer, const PixelGrid& grid, std::int64_t& work);

}  // namespace mapstage::tiled
