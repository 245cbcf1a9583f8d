// Questions about masks, answered 64 cells at a time.
#pragma once

#include "mapstage/map_context.hpp"

namespace mapstage::metrics {

/// One word of a mask, from which the words around it can be read.
class Word {
 public:
  Word(const std::uint64_t* at, std::ptrdiff_t stride) : at_(at), stride_(stride) {}

  /// Bit i says whether the cell at this offset from cell i is set. Offsets are -1, 0 or 1.
  std::uint64_t at(int dx, int dy) const {
    const std::uint64_t* word = at_ + dy * stride_;
    if (dx < 0) return word[0] << 1 | word[-1] >> 63;
    return dx > 0 ? word[0] >> 1 | word[1] << 63 : word[0];
  }
  std::uint64_t north() const { return at(0, -1); }
  std::uint64_t east() const { return at(1, 0); }
  std::uint64_t south() const { return at(0, 1); }
  std::uint64_t west() const { return at(-1, 0); }

 private:
  const std::uint64_t* at_;
  std::ptrdiff_t stride_;
};

/// How many set cells have a 1 in the bits that `select(Word)` returns.
template <class Select>
int count_cells(const Mask& mask, Select select) {
  const auto stride = std::ptrdiff_t(mask.row(mask.bounds().y).size());
  int count = 0;
  for (const std::uint64_t& bits : mask.words()) {
    if (bits != 0) count += std::popcount(bits & select(Word(&bits, stride)));
  }
  return count;
}

/// Working memory that any metric may overwrite.
struct Masks {
  Mask first;
  Mask second;
  Mask third;
  Mask fourth;
};

/// Makes `cells` those of `mask` that lie in `rect`, and returns it.
Mask& assign_clipped(Mask& cells, const Mask& mask, Rect rect);

/// Makes `reached` the connected parts of `open` that hold a cell of `starts`, and counts them.
/// `starts` must lie within `open`.
int flood_parts(Mask& reached, const Mask& open, const Mask& starts);

/// Turns the top left corners of the squares of some width that fit a mask into those of squares
/// that are wider by `more`, which may not exceed that width.
void widen_squares(Mask& corners, int more);

/// A count of cells as a share of the playing area.
inline double share_of_area(std::size_t cells, const MapContext& map) {
  return double(cells) / double(map.frame().area().area());
}

}  // namespace mapstage::metrics
