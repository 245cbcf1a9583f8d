// Cells as Godot's navigation polygons.
#pragma once

#include <vector>

#include "layout.hpp"

namespace mapstage::godot {

/// Blocks of one size number their corners alike, so all share one list of indices for each cell.
/// Making those lists anew would be most of the work, and of the memory.
class Squares {
 public:
  /// `masks` has the navigation layers of each cell of the block, row by row. Gives a Dictionary
  /// from each mask but 0 to a NavigationPolygon with a square for each of its cells.
  Variant polygons(Rect block, const Layout& layout, std::span<const std::uint32_t> masks);

 private:
  void number_corners(Size size);

  Size size_;
  /// A PackedInt32Array for each cell of a block.
  std::vector<Variant> corners_;
};

}  // namespace mapstage::godot
