#include "mapstage/shapes.hpp"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <utility>

namespace mapstage {
namespace {

/// The bits of a row's last word that are cells.
std::uint64_t last_word(Rect bounds) { return (std::uint64_t{1} << (bounds.width % 64)) - 1; }

/// Combines the mask with a copy of it that is moved `by` cells along x. Each row is walked against
/// the move, so that a word is read before it changes.
template <class Combine>
void shift_across(Mask& mask, int by) {
  const Rect bounds = mask.bounds();
  for (int y = bounds.y; y < bounds.bottom(); ++y) {
    const std::span<std::uint64_t> row = mask.row(y);
    // Most moves are within a word, and need no test of where the row ends.
    std::uint64_t carry = 0;
    if (by > 0 && by < 64) {
      for (std::uint64_t& word : row)
        word = Combine()(word, word << by | std::exchange(carry, word >> (64 - by)));
    } else if (by < 0 && by > -64) {
      for (std::size_t i = row.size(); i-- > 0;)
        row[i] = Combine()(row[i], row[i] >> -by | std::exchange(carry, row[i] << (64 + by)));
    } else {
      for (std::size_t step = 0; step < row.size(); ++step) {
        const std::size_t word = by < 0 ? step : row.size() - 1 - step;
        row[word] = Combine()(row[word], bits_from(row, int(word) * 64 - by));
      }
    }
    row.back() &= last_word(bounds);
  }
}

/// The same along y. The rows that the copy leaves behind stay as they are.
template <class Combine>
void shift_down(Mask& mask, int by) {
  const Rect bounds = mask.bounds();
  for (int step = 0; step < bounds.height - std::abs(by); ++step) {
    const int y = by < 0 ? bounds.y + step : bounds.bottom() - 1 - step;
    const std::span<std::uint64_t> row = mask.row(y);
    const std::span<const std::uint64_t> source = mask.row(y - by);
    for (std::size_t word = 0; word < row.size(); ++word)
      row[word] = Combine()(row[word], source[word]);
  }
}

}  // namespace

Mask cropped(const Mask& mask, Rect bounds) {
  Mask result(bounds);
  const Rect shared = bounds.clipped(mask.bounds());
  for (int y = shared.y; y < shared.bottom(); ++y) {
    int first = bounds.x - mask.bounds().x;
    for (std::uint64_t& word : result.row(y)) {
      word = bits_from(mask.row(y), first);
      first += 64;
    }
    result.row(y).back() &= last_word(bounds);
  }
  return result;
}

Mask mask_of(Rect rect, Rect bounds) {
  Mask mask(bounds);
  mask.fill(rect);
  return mask;
}

Rect bounding_rect(std::span<const Cell> cells) {
  Rect extent;
  for (const Cell cell : cells) extent = extent.joined({cell.x, cell.y, 1, 1});
  return extent;
}

bool is_empty(const Mask& mask) {
  const auto words = mask.words();
  return std::all_of(words.begin(), words.end(), [](std::uint64_t word) { return word == 0; });
}

Mask flooded(const Mask& open, const Mask& starts) {
  Mask cells(open.bounds());
  cells.flood(open, starts);
  return cells;
}

bool any_in(const Mask& mask, Rect rect, bool on) {
  rect = rect.clipped(mask.bounds());
  if (rect.empty()) return false;
  const auto left = std::size_t(rect.x - mask.bounds().x);
  const std::size_t right = left + std::size_t(rect.width) - 1;
  const std::uint64_t all = ~std::uint64_t{0};
  const std::uint64_t flip = on ? 0 : all;
  for (std::size_t word = left / 64; word <= right / 64; ++word) {
    const std::uint64_t bits = (word == left / 64 ? all << (left % 64) : all) &
                               (word == right / 64 ? all >> (63 - right % 64) : all);
    for (int y = rect.y; y < rect.bottom(); ++y) {
      if (((mask.row(y)[word] ^ flip) & bits) != 0) return true;
    }
  }
  return false;
}

void and_shifted(Mask& mask, Cell by) {
  shift_across<std::bit_and<>>(mask, by.x);
  shift_down<std::bit_and<>>(mask, by.y);
  const Rect bounds = mask.bounds();
  const int vacated = by.y < 0 ? bounds.bottom() + by.y : bounds.y;
  mask.fill({bounds.x, vacated, bounds.width, std::abs(by.y)}, false);
}

void smear(Mask& mask, Cell reach) {
  // Each pass doubles the length that is covered.
  const auto along = [&](int length, void (*or_shifted)(Mask&, int)) {
    for (int covered = 1; covered <= std::abs(length); covered *= 2) {
      const int by = std::min(covered, std::abs(length) + 1 - covered);
      or_shifted(mask, length < 0 ? -by : by);
    }
  };
  along(reach.x, shift_across<std::bit_or<>>);
  along(reach.y, shift_down<std::bit_or<>>);
}

void grow(Mask& mask, int distance) {
  smear(mask, {distance, distance});
  smear(mask, {-distance, -distance});
}

Mask places_for(Rect shape, const Mask& mask, Rect area) {
  Mask spoilt = mask_of(area, mask.bounds());
  spoilt -= mask;
  smear(spoilt, {-shape.x, -shape.y});
  smear(spoilt, {1 - shape.right(), 1 - shape.bottom()});
  Mask places = mask_of({area.x - shape.x, area.y - shape.y, area.width - shape.width + 1,
                         area.height - shape.height + 1},
                        mask.bounds());
  places -= spoilt;
  return places;
}

}  // namespace mapstage
