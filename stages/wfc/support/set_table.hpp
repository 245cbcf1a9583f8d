// Sets of patterns by number. The same few sets arise all over a map, so each is stored once, and
// what is worked out from it is remembered.
#pragma once

#include <array>

#include "wfc/support/rules.hpp"

namespace mapstage::stages::wfc {

/// The number of a set in its table. Equal sets have equal numbers.
using Set = std::uint32_t;
inline constexpr Set empty_set = 0;

class SetTable {
 public:
  /// `cells` is the size of the map, by which the caches are sized.
  SetTable(const Rules& rules, std::size_t cells);

  /// One past the highest number.
  std::size_t size() const { return facts_.size(); }
  /// The memory that the sets in use take.
  std::size_t bytes() const;
  /// Frees the numbers that are not `used`, and forgets all that was worked out.
  void keep_only(const std::vector<char>& used);

  /// The number of this set, which is added if it is new.
  Set add(std::span<const Word> patterns);
  /// Valid until a set is added.
  std::span<const Word> patterns(Set set) const { return {&bits_[set * words_], words_}; }
  int count(Set set) const { return facts_[set].count; }
  std::size_t lowest(Set set) const { return facts_[set].lowest; }

  Set only(std::size_t pattern) {
    return singles_[pattern] != empty_set ? singles_[pattern] : add_single(pattern);
  }
  Set without(Set set, std::size_t pattern);

  /// The patterns of `set` that may lie on that side of any in `neighbour`.
  Set fitting(Set set, std::size_t side, Set neighbour) {
    const Set allowed = facts_[neighbour].beside[side];
    if (allowed == unknown) [[unlikely]]
      return find_fitting(set, side, neighbour);
    Intersection& known = intersections_[(set + allowed * 0x9e3779b1) & intersection_mask_];
    if (known.one != set || known.other != allowed) [[unlikely]]
      known = {set, allowed, intersect(set, patterns(allowed))};
    return known.result;
  }

  /// One of the patterns, by weight. `fraction` is from 0 up to 1.
  std::size_t draw(Set set, double fraction) {
    if (facts_[set].first_option == unknown) [[unlikely]]
      list_options(set);
    const std::size_t first = facts_[set].first_option;
    const double* ends = &option_ends_[first];
    std::size_t count = facts_[set].count;
    const double drawn = fraction * ends[count - 1];
    // A binary search with no branch on the random number, which no processor could predict.
    std::size_t chosen = 0;
    for (; count > 1; count -= count / 2)
      chosen += ends[chosen + count / 2 - 1] <= drawn ? count / 2 : 0;
    return options_[first + chosen];
  }

 private:
  static constexpr std::uint32_t unknown = ~std::uint32_t{0};

  struct Facts {
    /// What may lie on each side of any of the patterns.
    std::array<Set, 4> beside{unknown, unknown, unknown, unknown};
    /// An index into `options_` and `option_ends_`.
    std::uint32_t first_option = unknown;
    /// 0 for a free number too.
    std::uint16_t count = 0;
    std::uint16_t lowest = 0;
    std::uint32_t hash = 0;
    /// How often a side was asked for that was not known.
    std::uint32_t misses = 0;
  };

  struct Intersection {
    Set one = empty_set;
    Set other = empty_set;
    Set result = empty_set;
  };

  struct Slot {
    std::uint32_t hash = 0;
    Set set = unknown;
  };

  std::size_t bytes_per_set() const {
    return words_ * sizeof(Word) + sizeof(Facts) + 4 * sizeof(Slot);
  }
  Set add_single(std::size_t pattern);
  Set intersect(Set set, std::span<const Word> other);
  Set find_fitting(Set set, std::size_t side, Set neighbour);
  void list_options(Set set);
  void place_all(std::size_t slots);

  const Rules* rules_;
  std::size_t words_;
  /// The sets, one after another.
  std::vector<Word> bits_;
  std::vector<Facts> facts_;
  std::vector<Set> free_;
  /// A hash table from patterns to number, with linear probing. It is at most half full.
  std::vector<Slot> slots_;
  /// By pattern.
  std::vector<Set> singles_;
  /// A cache, in which an entry replaces whatever had its place.
  std::vector<Intersection> intersections_;
  std::size_t intersection_mask_;
  /// The patterns of each set that was drawn from, and the running sums of their weights.
  std::vector<std::uint16_t> options_;
  std::vector<double> option_ends_;
  /// Room for one set.
  std::vector<Word> scratch_;
  /// What may lie on each of the four sides of `last_beside_`.
  std::vector<Word> sides_;
  Set last_beside_ = unknown;
};

}  // namespace mapstage::stages::wfc
