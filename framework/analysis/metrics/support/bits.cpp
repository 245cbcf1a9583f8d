#include "bits.hpp"

#include "mapstage/shapes.hpp"

namespace mapstage::metrics {

Mask& assign_clipped(Mask& cells, const Mask& mask, Rect rect) {
  cells.reset(mask.bounds());
  cells.fill(rect);
  return cells &= mask;
}

int flood_parts(Mask& reached, const Mask& open, const Mask& starts) {
  const Rect bounds = open.bounds();
  reached.reset(bounds);
  int parts = 0;
  for (int y = bounds.y; y < bounds.bottom(); ++y) {
    const std::span<const std::uint64_t> wanted = starts.row(y);
    for (std::size_t i = 0; i < wanted.size(); ++i) {
      while (const std::uint64_t left = wanted[i] & ~reached.row(y)[i]) {
        reached.flood(open, {bounds.x + int(i) * 64 + std::countr_zero(left), y});
        ++parts;
      }
    }
  }
  return parts;
}

void widen_squares(Mask& corners, int more) {
  const Rect bounds = corners.bounds();
  // Working in place is safe: each word depends only on words that come later.
  for (int y = bounds.y; y < bounds.bottom(); ++y) {
    const std::span<std::uint64_t> row = corners.row(y);
    const std::span<const std::uint64_t> below = corners.row(std::min(y + more, bounds.bottom()));
    for (std::size_t i = 0; i < row.size(); ++i) row[i] &= below[i];
    for (std::size_t i = 0; i < row.size(); ++i) row[i] &= bits_from(row, int(i) * 64 + more);
  }
}

}  // namespace mapstage::metrics
