// The one mapping between cells and pixels, for every writer, reader and the Godot add-on.
//
// Pixels are Godot's: the box around cell (0, 0) has its top left at pixel (0, 0). Tiled and
// pictures put the top left of `box(map bounds)` there instead, so they subtract that.
#pragma once

#include "mapstage/geometry.hpp"

namespace mapstage {

/// In an isometric map a cell is a diamond, x runs to the lower right and y to the lower left. That
/// is Tiled's "isometric", and Godot's TILE_SHAPE_ISOMETRIC with TILE_LAYOUT_DIAMOND_DOWN.
enum class Orientation { orthogonal, isometric };

/// A place in pixels or in cells that need not be whole.
struct Position {
  double x = 0;
  double y = 0;

  friend constexpr bool operator==(Position, Position) = default;
};

struct Projection {
  Orientation orientation = Orientation::orthogonal;
  /// The box around one cell, in pixels.
  Size cell{64, 64};

  bool isometric() const { return orientation == Orientation::isometric; }

  /// In cells, (0, 0) is the north-west corner of cell (0, 0), and (0.5, 0.5) is its centre.
  Position to_pixels(Position cells) const;
  Position to_cells(Position pixels) const;

  /// Godot's `map_to_local`, rounded down.
  Pixel centre(Cell at) const;
  /// Godot's `local_to_map`.
  Cell cell_at(Position pixels) const;
  /// The pixels around some cells.
  Rect box(Rect cells) const;
  Rect box(Cell at) const { return box(Rect{at.x, at.y, 1, 1}); }
  /// How far a shifted plane is moved, in pixels: half a cell north and half a cell west.
  Position shift() const;
  /// Whether a tile of this many pixels is meant to cover a whole footprint. One that is only
  /// taller than a cell is not, unless the footprint is a column: it may be one piece of a wall.
  bool covers(Size tile, Size footprint) const;

  friend constexpr bool operator==(const Projection&, const Projection&) = default;
};

}  // namespace mapstage
