#include "mapstage/copy_cells.hpp"

#include <algorithm>

namespace mapstage {
namespace {

/// Calls `visit(word, y, x)` for the words of `to` that hold cells of `rect`. `x` is that of the
/// word's first cell.
template <class Visit>
void for_each_word(Mask& to, Rect rect, Visit visit) {
  const int left = to.bounds().x;
  rect = rect.clipped(to.bounds());
  for (int y = rect.y; y < rect.bottom() && !rect.empty(); ++y) {
    const std::span<std::uint64_t> row = to.row(y);
    for (int word = (rect.x - left) / 64; word <= (rect.right() - 1 - left) / 64; ++word)
      visit(row[std::size_t(word)], y, left + word * 64);
  }
}

/// The 64 cells from this one on.
std::uint64_t word_at(const Mask& mask, Cell cell) {
  return bits_from(mask.row(cell.y), cell.x - mask.bounds().x);
}

}  // namespace

void copy_cells(const Mask& from, Cell offset, Mask& to) {
  const Rect bounds = from.bounds();
  const Rect rect{bounds.x - offset.x, bounds.y - offset.y, bounds.width, bounds.height};
  for_each_word(to, rect, [&, right = to.bounds().right()](std::uint64_t& word, int y, int x) {
    word = word_at(from, Cell{x, y} + offset) & ~std::uint64_t{0} >> std::max(0, 64 - (right - x));
  });
}

void copy_cells(const Field& from, Cell offset, Field& to) {
  const Rect bounds = to.bounds();
  const auto skipped = std::size_t(bounds.x + offset.x - from.bounds().x);
  for (int y = bounds.y; y < bounds.bottom(); ++y)
    std::copy_n(from.row(y + offset.y).subspan(skipped).begin(), bounds.width, to.row(y).begin());
}

void copy_chosen(const Mask& from, const Mask& chosen, Cell offset, Rect within, Mask& to) {
  for_each_word(to, within, [&](std::uint64_t& word, int y, int x) {
    const Cell cell = Cell{x, y} + offset;
    word ^= (word ^ word_at(from, cell)) & word_at(chosen, cell);
  });
}

}  // namespace mapstage
