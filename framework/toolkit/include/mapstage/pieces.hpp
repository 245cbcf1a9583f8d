// The separate pieces of a mask.
#pragma once

#include <vector>

#include "mapstage/mask.hpp"

namespace mapstage {

/// Pieces are numbered in the order of their first cells, row by row.
struct Pieces {
  explicit Pieces(const Mask& mask);

  /// An unbroken part of a row.
  struct Stretch {
    Cell first;
    int length = 0;
    std::uint32_t piece = 0;

    Rect rect() const { return {first.x, first.y, length, 1}; }
  };

  std::size_t count() const { return sizes.size(); }
  /// The first of the largest. There must be a piece.
  std::uint32_t largest() const;
  /// For each piece, whether it has a cell that is set in `cells`.
  std::vector<bool> touching(const Mask& cells) const;

  /// Row by row.
  std::vector<Stretch> stretches;
  /// The number of cells in each piece.
  std::vector<std::int64_t> sizes;
};

}  // namespace mapstage
