// Numbered patterns and which may lie beside which: all that the solver knows of a model.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace mapstage::stages::wfc {

inline constexpr std::size_t max_patterns = 4096;

/// A set of patterns is a run of these, one bit a pattern.
using Word = std::uint64_t;

inline void insert(std::span<Word> set, std::size_t pattern) {
  set[pattern / 64] |= Word{1} << (pattern % 64);
}

template <class Visit>
void for_each_in(std::span<const Word> set, Visit&& visit) {
  for (std::size_t i = 0; i < set.size(); ++i) {
    for (Word word = set[i]; word != 0; word &= word - 1) {
      visit(i * 64 + std::size_t(std::countr_zero(word)));
    }
  }
}

constexpr std::size_t opposite(std::size_t side) { return side ^ 2; }

/// Which patterns may be neighbours, while that is being worked out.
class Adjacency {
 public:
  explicit Adjacency(std::size_t count) : words_((count + 63) / 64), sets_(count * 4 * words_) {}

  /// Lets `other` lie on that side of `pattern`, and so `pattern` on the opposite side of `other`.
  void allow(std::size_t pattern, std::size_t side, std::size_t other) {
    insert(std::span(sets_).subspan((pattern * 4 + side) * words_), other);
    insert(std::span(sets_).subspan((other * 4 + opposite(side)) * words_), pattern);
  }

 private:
  friend class Rules;

  std::size_t words_;
  std::vector<Word> sets_;
};

class Rules {
 public:
  Rules() = default;
  /// One weight a pattern, for 1 to `max_patterns` of them. One of 0 is a last resort.
  Rules(std::span<const double> weights, const Adjacency& adjacency);

  std::size_t count() const { return weights_.size(); }
  /// The length of a set.
  std::size_t words() const { return words_; }
  /// Above 0.
  double weight(std::size_t pattern) const { return weights_[pattern]; }
  /// Makes `sides` start with four sets: what may lie north, east, south and west of any of the
  /// patterns.
  void find_beside(std::span<const Word> patterns, std::vector<Word>& sides) const;

 private:
  /// Bits to set in one word of `sides`.
  struct Entry {
    std::size_t place;
    Word bits;
  };

  std::size_t words_ = 0;
  std::vector<double> weights_;
  /// By pattern and side. Where what may lie there is not all in one word, the entry sets a bit
  /// after the four sets, which stands for one of the long sets.
  std::vector<std::array<Entry, 4>> entries_;
  /// The distinct long sets, one after another, and the side of each.
  std::vector<Word> long_sets_;
  std::vector<std::size_t> long_sides_;
};

}  // namespace mapstage::stages::wfc
