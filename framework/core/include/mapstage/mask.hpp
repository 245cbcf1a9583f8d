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

/// Masks that are combined must have the same bounds, as all those of one map do.
class Mask {
 public:
  Mask() = default;
  explicit Mask(Rect bounds) { reset(bounds); }

  /// Takes new bounds and clears every cell, keeping the memory.
  void reset(Rect bounds);
  Rect bounds() const { return bounds_; }

  /// False outside the bounds.
  bool test(Cell cell) const { return bounds_.contains(cell) && test_near(cell); }

  /// `test` for a cell known to be within the bounds or one step outside.
  bool test_near(Cell cell) const {
    const std::size_t bit = bit_of(cell);
    return ((words_[bit / 64] >> (bit % 64)) & 1) != 0;
  }

  /// Throws std::out_of_range outside the bounds.
  void set(Cell cell, bool on = true) {
    if (!bounds_.contains(cell)) throw_outside(cell, bounds_);
    const std::size_t bit = bit_of(cell);
    std::uint64_t& word = words_[bit / 64];
    word = (word & ~(std::uint64_t{1} << (bit % 64))) | (std::uint64_t{on} << (bit % 64));
  }
  void clear(Cell cell) { set(cell, false); }

  /// The part of `rect` outside the bounds is ignored.
  void fill(Rect rect, bool on = true);

  /// The 3×3 cells centred on a cell within the bounds, row by row from the lowest bit.
  unsigned around(Cell cell) const {
    const std::size_t bit = bit_of({cell.x - 1, cell.y - 1});
    const auto* bytes = reinterpret_cast<const unsigned char*>(words_.data()) + bit / 8;
    const auto three = [&](std::size_t row) {
      std::uint16_t pair = 0;
      std::memcpy(&pair, bytes + row * stride_ * 8, 2);
      return (unsigned{pair} >> (bit % 8)) & 7U;
    };
    return three(0) | three(1) << 3 | three(2) << 6;
  }

  /// The bit of `around` for the cell at `offset` from the centre.
  static constexpr unsigned bit_around(Cell offset) { return 1U << (4 + offset.x + 3 * offset.y); }

  /// Which neighbours of a cell within the bounds are set: north 1, east 2, south 4, west 8.
  unsigned sides(Cell cell) const {
    const unsigned bits = around(cell);
    return (bits >> 1 & 1) | (bits >> 4 & 2) | (bits >> 5 & 4) | (bits & 8);
  }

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

  /// Calls `visit(cell)` for each set cell, row by row.
  template <class Visit>
  void for_each(Visit&& visit) const {
    for (int y = bounds_.y; y < bounds_.bottom(); ++y) {
      int x = bounds_.x;
      for (std::uint64_t word : row(y)) {
        for (; word != 0; word &= word - 1) visit(Cell{x + std::countr_zero(word), y});
        x += 64;
      }
    }
  }

  /// The set cells, row by row.
  std::vector<Cell> cells() const;

  /// A row's words; bit i is the cell at x = bounds().x + i. The rows just above and below the
  /// bounds can be read too. A writer must leave the spare bits 0.
  std::span<std::uint64_t> row(int y) { return {&words_[word_of(y)], stride_}; }
  std::span<const std::uint64_t> row(int y) const { return {&words_[word_of(y)], stride_}; }

  /// Every row within the bounds.
  std::span<const std::uint64_t> words() const {
    return std::span(words_).subspan(word_of(bounds_.y), stride_ * std::size_t(bounds_.height));
  }

 private:
  std::size_t word_of(int y) const { return 1 + std::size_t(y - bounds_.y + 1) * stride_; }
  std::size_t bit_of(Cell cell) const {
    return word_of(cell.y) * 64 + std::size_t(cell.x - bounds_.x);
  }

  template <class Operation>
  Mask& combine(const Mask& other, Operation operation);

  Rect bounds_;
  /// Words in a row.
  std::size_t stride_ = 0;
  std::vector<std::uint64_t> words_;
};

}  // namespace mapstage
