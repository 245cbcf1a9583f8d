// One bit a cell.
//
// Rows are 64-bit words, lowest bit leftmost. Each row ends in at least one spare bit, and spare
// rows lie above and below. Spare bits are always 0, so reading a neighbour needs no edge test.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "mapstage/geometry.hpp"

namespace mapstage {

static_assert(std::endian::native == std::endian::little, "masks and hashes are little-endian");

[[noreturn]] void throw_outside(Cell cell, Rect bounds);

/// The cells of `room` that the seeds reach going east in a word: an addition's carry runs just so.
constexpr std::uint64_t fill_east(std::uint64_t seeds, std::uint64_t room) {
  return (((room + (seeds & room)) ^ room) | seeds) & room;
}

/// The same going west, by a Kogge-Stone fill.
constexpr std::uint64_t fill_west(std::uint64_t seeds, std::uint64_t room) {
  seeds &= room;
  for (int shift = 1; shift < 64 && seeds != 0; shift *= 2) {
    seeds |= room & seeds >> shift;
    room &= room >> shift;
  }
  return seeds;
}

/// The 64 bits of a row that start at bit `first`. Those beyond either end are 0.
inline std::uint64_t bits_from(std::span<const std::uint64_t> row, int first) {
  // A negative index wraps to one past the end.
  const auto word = [&](int index) { return std::size_t(index) < row.size() ? row[index] : 0; };
  const int shift = first & 63;
  return word(first >> 6) >> shift | word((first >> 6) + 1) << 1 << (63 - shift);
}

/// Masks that are combined must have the same bounds, as all those of one map do.
class Mask {
 public:
  Mask() = default;
  explicit Mask(Rect bounds) { reset(bounds); }

  /// Takes new bounds and clears every cell, keeping the memory.
  void reset(Rect bounds);
  Rect bounds() const { return bounds_; }

  /// A cell's position in the storage, the same in all masks with the same bounds. A hot loop can
  /// work it out once for several masks, and step by adding `offset`.
  struct Bit {
    std::uint32_t index;
  };
  /// For a cell within the bounds or one step outside.
  Bit bit_of(Cell cell) const { return {origin_ + offset(cell)}; }
  /// For a bit within the bounds.
  Cell cell_of(Bit bit) const {
    const std::uint32_t index = bit.index - bit_of({bounds_.x, bounds_.y}).index;
    return {bounds_.x + int(index % pitch_), bounds_.y + int(index / pitch_)};
  }
  std::uint32_t offset(Cell step) const {
    return std::uint32_t(step.y) * pitch_ + std::uint32_t(step.x);
  }

  /// False outside the bounds.
  bool test(Cell cell) const { return bounds_.contains(cell) && test_near(cell); }
  /// `test` for a cell known to be within the bounds or one step outside.
  bool test_near(Cell cell) const { return test_bit(bit_of(cell)); }
  bool test_bit(Bit bit) const { return ((words_[bit.index / 64] >> (bit.index % 64)) & 1) != 0; }

  /// Throws std::out_of_range outside the bounds.
  void set(Cell cell, bool on = true) {
    if (!bounds_.contains(cell)) throw_outside(cell, bounds_);
    set_bit(bit_of(cell), on);
  }
  void clear(Cell cell) { set(cell, false); }
  /// The bit must be within the bounds.
  void set_bit(Bit bit, bool on) {
    std::uint64_t& word = words_[bit.index / 64];
    word =
        (word & ~(std::uint64_t{1} << (bit.index % 64))) | (std::uint64_t{on} << (bit.index % 64));
  }

  /// The part of `rect` outside the bounds is ignored.
  void fill(Rect rect, bool on = true);

  /// The 3×3 cells centred on a cell within the bounds, row by row from the lowest bit.
  unsigned around(Cell cell) const { return around_bit(bit_of(cell)); }
  unsigned around_bit(Bit bit) const {
    const std::uint32_t left = bit.index - 1;
    const auto* middle = reinterpret_cast<const unsigned char*>(words_.data()) + left / 8;
    const auto sixteen = [](const unsigned char* bytes) {
      std::uint16_t bits = 0;
      std::memcpy(&bits, bytes, 2);
      return std::uint64_t{bits};
    };
    const std::size_t row = pitch_ / 8;
    const std::uint64_t rows =
        sixteen(middle - row) | sixteen(middle) << 16 | sixteen(middle + row) << 32;
    const std::uint64_t threes = rows >> (left % 8) & 0x7'0007'0007;
    // The product lines the three groups up side by side.
    return unsigned(threes * (1 << 26 | 1 << 13 | 1) >> 26) & 0x1ff;
  }

  /// The bit of `around` for the cell at `offset` from the centre.
  static constexpr unsigned bit_around(Cell offset) { return 1U << (4 + offset.x + 3 * offset.y); }

  /// Which neighbours of a cell within the bounds are set: north 1, east 2, south 4, west 8.
  unsigned sides(Cell cell) const {
    const unsigned bits = around(cell);
    return (bits >> 1 & 1) | (bits >> 4 & 2) | (bits >> 5 & 4) | (bits & 8);
  }

  /// The neighbours of the 64 cells of a word, all at once.
  struct Around {
    /// Bit i is the cell at this offset, -1 to 1, from cell i. Spare bits may come out as 1.
    std::uint64_t at(int dx, int dy) const {
      const std::uint64_t* row = word + dy * stride;
      if (dx < 0) return row[0] << 1 | row[-1] >> 63;
      return dx > 0 ? row[0] >> 1 | row[1] << 63 : row[0];
    }
    std::uint64_t north() const { return at(0, -1); }
    std::uint64_t east() const { return at(1, 0); }
    std::uint64_t south() const { return at(0, 1); }
    std::uint64_t west() const { return at(-1, 0); }

    const std::uint64_t* word;
    std::ptrdiff_t stride;
  };
  /// For one of this mask's words within the bounds, by reference: see `row` and `words`.
  Around around_word(const std::uint64_t& word) const { return {&word, std::ptrdiff_t(stride())}; }
  Around around_word(const std::uint64_t&& copy) const = delete;

  std::size_t count() const;

  Mask& operator|=(const Mask& other);
  Mask& operator&=(const Mask& other);
  /// Clears the cells that are set in `other`.
  Mask& operator-=(const Mask& other);
  friend bool operator==(const Mask&, const Mask&) = default;

  /// Becomes the cells of `within` that have a neighbour in `other`. Neither may be this mask.
  void assign_beside(const Mask& other, const Mask& within);

  /// Adds the cells of `open` that can be reached from `start` through cells of `open` that are
  /// not yet in this mask.
  void flood(const Mask& open, Cell start);
  /// The same from every cell of `starts`. Returns how many separate pieces it added.
  int flood(const Mask& open, const Mask& starts);

  /// Calls `visit(cell)` for each set cell, row by row.
  template <class Visit>
  void for_each(Visit&& visit) const {
    const int left = bounds_.x;
    const int right = left + int(pitch_);
    Cell first{left, bounds_.y};
    for (std::uint64_t word : words()) {
      for (; word != 0; word &= word - 1) visit(Cell{first.x + std::countr_zero(word), first.y});
      first = first.x + 64 == right ? Cell{left, first.y + 1} : Cell{first.x + 64, first.y};
    }
  }

  /// The set cells, row by row.
  std::vector<Cell> cells() const;

  /// A row's words; bit i is the cell at x = bounds().x + i. The rows just above and below the
  /// bounds can be read too. A writer must leave the spare bits 0.
  std::span<std::uint64_t> row(int y) { return {&words_[word_of(y)], stride()}; }
  std::span<const std::uint64_t> row(int y) const { return {&words_[word_of(y)], stride()}; }

  /// Every row within the bounds.
  std::span<const std::uint64_t> words() const {
    return std::span(words_).subspan(word_of(bounds_.y), stride() * std::size_t(bounds_.height));
  }

 private:
  /// Words in a row.
  std::size_t stride() const { return pitch_ / 64; }
  std::size_t word_of(int y) const { return bit_of({bounds_.x, y}).index / 64; }

  template <class Operation>
  Mask& combine(const Mask& other, Operation operation);

  Rect bounds_;
  /// Bits in a row, and the bit of cell (0, 0). The arithmetic wraps.
  std::uint32_t pitch_ = 0;
  std::uint32_t origin_ = 0;
  std::vector<std::uint64_t> words_;
};

}  // namespace mapstage
