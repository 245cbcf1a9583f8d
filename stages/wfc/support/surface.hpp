// A rectangle of cells whose opposite edges may be joined.
#pragma once

#include "mapstage/geometry.hpp"

namespace mapstage::stages::wfc {

struct Surface {
  Size size;
  /// Whether east joins west, and south north.
  bool joins_x = false;
  bool joins_y = false;

  Rect area() const { return {0, 0, size.width, size.height}; }

  /// Where a cell beyond a joined edge lies. One beyond another edge stays outside.
  Cell wrapped(Cell cell) const {
    if (joins_x) cell.x = (cell.x % size.width + size.width) % size.width;
    if (joins_y) cell.y = (cell.y % size.height + size.height) % size.height;
    return cell;
  }

  /// Cuts off what lies beyond the edges that are not joined.
  Rect clipped(Rect rect) const {
    return rect.clipped({joins_x ? rect.x : 0, joins_y ? rect.y : 0,
                         joins_x ? rect.width : size.width, joins_y ? rect.height : size.height});
  }

  /// Visits what is left of `rect` row by row, without wrapping its cells.
  template <class Visit>
  void for_each(Rect rect, Visit visit) const {
    rect = clipped(rect);
    for (int y = rect.y; y < rect.bottom(); ++y) {
      for (int x = rect.x; x < rect.right(); ++x) visit(Cell{x, y});
    }
  }

  /// The places where a square of this side fits, each named by its top left cell.
  Surface places(int side) const {
    return {{joins_x ? size.width : std::max(1, size.width - side + 1),
             joins_y ? size.height : std::max(1, size.height - side + 1)},
            joins_x,
            joins_y};
  }
};

}  // namespace mapstage::stages::wfc
