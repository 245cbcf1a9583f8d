#include "mapstage/mask.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

namespace mapstage {
namespace {

constexpr std::uint64_t all_bits = ~std::uint64_t{0};

void require_same_bounds(const Mask& a, const Mask& b) {
  if (a.bounds() != b.bounds()) throw std::invalid_argument("the masks have different bounds");
}

}  // namespace

void throw_outside(Cell cell, Rect bounds) {
  throw std::out_of_range(
      fmt::format("cell ({}, {}) is outside the map, which covers ({}, {}) to ({}, {})", cell.x,
                  cell.y, bounds.x, bounds.y, bounds.right() - 1, bounds.bottom() - 1));
}

void Mask::reset(Rect bounds) {
  bounds_ = bounds;
  pitch_ = (std::uint32_t(bounds.width) / 64 + 1) * 64;
  origin_ = 64 + pitch_ - offset({bounds.x, bounds.y});
  words_.resize(stride() * std::size_t(bounds.height + 2) + 2);
  std::memset(words_.data(), 0, words_.size() * sizeof(std::uint64_t));
}

void Mask::fill(Rect rect, bool on) {
  rect = rect.clipped(bounds_);
  if (rect.empty()) return;
  const auto left = std::size_t(rect.x - bounds_.x);
  const std::size_t right = left + std::size_t(rect.width) - 1;
  const std::uint64_t value = on ? all_bits : 0;
  const std::uint64_t head = all_bits << (left % 64);
  const std::uint64_t tail = all_bits >> (63 - right % 64);
  const std::size_t stride = this->stride();
  std::uint64_t* const top = &words_[word_of(rect.y)];
  const auto fill_column = [&](std::size_t column, std::uint64_t bits) {
    std::uint64_t* word = top + column;
    for (int y = 0; y < rect.height; ++y, word += stride) *word = (*word & ~bits) | (value & bits);
  };
  if (left / 64 == right / 64) return fill_column(left / 64, head & tail);
  fill_column(left / 64, head);
  fill_column(right / 64, tail);
  for (std::size_t y = 0; y < std::size_t(rect.height); ++y) {
    std::fill(top + y * stride + left / 64 + 1, top + y * stride + right / 64, value);
  }
}

std::size_t Mask::count() const {
  std::size_t count = 0;
  for (const std::uint64_t word : words_) {
    if (word != 0) count += std::size_t(std::popcount(word));
  }
  return count;
}

template <class Operation>
Mask& Mask::combine(const Mask& other, Operation operation) {
  require_same_bounds(*this, other);
  std::transform(words_.begin(), words_.end(), other.words_.begin(), words_.begin(), operation);
  return *this;
}

Mask& Mask::operator|=(const Mask& other) {
  return combine(other, [](std::uint64_t a, std::uint64_t b) { return a | b; });
}

Mask& Mask::operator&=(const Mask& other) {
  return combine(other, [](std::uint64_t a, std::uint64_t b) { return a & b; });
}

Mask& Mask::operator-=(const Mask& other) {
  return combine(other, [](std::uint64_t a, std::uint64_t b) { return a & ~b; });
}

void Mask::assign_beside(const Mask& other, const Mask& within) {
  require_same_bounds(other, within);
  *this = within;
  const std::size_t end = word_of(bounds_.bottom());
  for (std::size_t i = word_of(bounds_.y); i < end; ++i) {
    const Around from = other.around_word(other.words_[i]);
    words_[i] &= from.north() | from.east() | from.south() | from.west();
  }
}

void Mask::flood(const Mask& open, Cell start) {
  require_same_bounds(*this, open);
  if (!open.test(start)) return;
  struct Span {
    std::size_t word;
    std::uint64_t bits;
  };
  std::vector<Span> stack;
  stack.reserve(64);
  const auto reach = [&](std::size_t word, std::uint64_t seeds) {
    const std::uint64_t room = open.words_[word] & ~words_[word];
    if ((seeds & room) == 0) return;
    const std::uint64_t bits = fill_east(seeds, room) | fill_west(seeds, room);
    words_[word] |= bits;
    stack.push_back({word, bits});
  };
  reach(bit_of(start).index / 64, std::uint64_t{1} << (bit_of(start).index % 64));
  while (!stack.empty()) {
    const Span span = stack.back();
    stack.pop_back();
    reach(span.word - stride(), span.bits);
    reach(span.word + stride(), span.bits);
    if (span.bits << 63 != 0) reach(span.word - 1, span.bits << 63);
    if (span.bits >> 63 != 0) reach(span.word + 1, span.bits >> 63);
  }
}

int Mask::flood(const Mask& open, const Mask& starts) {
  require_same_bounds(*this, open);
  require_same_bounds(*this, starts);
  int pieces = 0;
  for (std::size_t i = 0; i < words_.size(); ++i) {
    for (; const std::uint64_t left = starts.words_[i] & open.words_[i] & ~words_[i]; ++pieces)
      flood(open, cell_of({std::uint32_t(i * 64) + std::uint32_t(std::countr_zero(left))}));
  }
  return pieces;
}

std::vector<Cell> Mask::cells() const {
  std::vector<Cell> cells(count());
  Cell* next = cells.data();
  for_each([&](Cell cell) { *next++ = cell; });
  return cells;
}

}  // namespace mapstage
