// The separate pieces of a mask: its connected components, joined by sides.
#pragma once

#include <vector>

#include "mapstage/mask.hpp"

namespace mapstage {

/// Pieces are numbered in the order of their first cells, row by row.
struct Pieces {
  explicit Pieces(const Mask& mask);

  /// An unbroken part of a row.
  struct Run {
    Cell first;
    int length = 0;
    std::uint32_t piece = 0;

    Rect rect() const { return {first.x, first.y, length, 1}; }
  };

  std::size_t count() const { return sizes.size(); }
  /// The first of the largest, or 0 if there is none.
  std::uint32_t largest() const;
  /// For each piece, whether it has a cell that is set in `cells`.
  std::vector<bool> touching(const Mask& cells) const;
  /// The cells of the pieces for whose number `chosen` returns true.
  template <class Chosen>
  Mask mask(Chosen chosen) const {
    Mask cells(bounds);
    for (const Run& run : runs) {
      if (chosen(run.piece)) cells.fill(run.rect());
    }
    return cells;
  }

  Rect bounds;
  /// Row by row.
  std::vector<Run> runs;
  /// The number of cells in each piece.
  std::vector<std::int64_t> sizes;
};

/// The first of the largest pieces, or no cell if the mask has none.
Mask largest_piece(Mask mask);

}  // namespace mapstage
