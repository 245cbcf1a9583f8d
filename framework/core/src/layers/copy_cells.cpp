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

void add_cells(const Mask& from, Rect part, Mask& to) {
  constexpr std::uint64_t all = ~std::uint64_t{0};
  const int left = part.x - to.bounds().x;
  const int right = left + part.width - 1;
  const int last = right / 64 - left / 64;
  const std::uint64_t tail = all >> (63 - right % 64);
  const std::uint64_t head = all << (left % 64) & (last == 0 ? tail : all);
  const int first = to.bounds().x + left / 64 * 64 - from.bounds().x;
  const int shift = first & 63;
  for (int y = part.y; y < part.bottom(); ++y) {
    // The spare words round a mask make it safe to read one word before a row and one after.
    const std::uint64_t* in = from.row(y).data() + (first >> 6);
    std::uint64_t* out = to.row(y).data() + left / 64;
    const auto word = [&](int i) { return in[i] >> shift | in[i + 1] << 1 << (63 - shift); };
    out[0] |= word(0) & head;
    for (int i = 1; i < last; ++i) out[i] = word(i);
    if (last > 0) out[last] |= word(last) & tail;
  }
}

void copy_chosen(const Mask& from, const Mask& chosen, Cell offset, Rect within, Mask& to) {
  for_each_word(to, within, [&](std::uint64_t& word, int y, int x) {
    const Cell cell = Cell{x, y} + offset;
    word ^= (word ^ word_at(from, cell)) & word_at(chosen, cell);
  });
}

}  // namespace mapstage
