// Distances in steps between side neighbours. For costs, or the cells of a path, see PathFinder.
#pragma once

#include <optional>
#include <utility>

#include "mapstage/layers.hpp"

namespace mapstage {

/// Breadth-first search through `open`, trying north, east, south and west in turn. Calls
/// `visit(Mask::Bit, distance)` for each cell, nearest first. The starts need not be open; one
/// outside the bounds throws std::out_of_range.
template <class Visit>
void breadth_first(Mask open, std::span<const Cell> starts, Visit visit) {
  std::vector<Mask::Bit> frontier;
  std::vector<Mask::Bit> next;
  for (const Cell start : starts) {
    open.clear(start);
    frontier.push_back(open.bit_of(start));
  }
  const std::uint32_t down = open.offset({0, 1});
  std::size_t count = starts.size();
  for (int distance = 0; count > 0; ++distance, std::swap(frontier, next)) {
    if (next.size() <= 4 * count) next.resize(8 * count);
    // No branch depends on the map: a cell is always written, and counted only if it is open.
    for (const auto [here] : std::span(frontier).first(std::exchange(count, 0))) {
      visit(Mask::Bit{here}, distance);
      for (const std::uint32_t there : {here - down, here + 1, here + down, here - 1}) {
        next[count] = {there};
        count += std::size_t{open.test_bit({there})};
        open.set_bit({there}, false);
      }
    }
  }
}

/// The steps through `open` to each cell from the nearest of `starts`, which need not be open.
Field distance_field(const Mask& open, const Mask& starts, int unreached = -1);

/// The distance between two cells, sooner than PathFinder gives it: the straighter the walk, the
/// less ground it looks at. Keeps its memory from query to query.
class ShortestWalk {
 public:
  /// None if there is no walk, or either end is not open.
  std::optional<int> length(const Mask& open, Cell from, Cell to);

 private:
  /// Some cells of one word.
  struct Span {
    int y;
    int word;
    std::uint64_t bits;
  };

  void expand(Span span);

  Mask unseen_;
  Span goal_{};
  /// What is to be expanded with this many detours, and with one more.
  std::vector<Span> now_;
  std::vector<Span> later_;
};

}  // namespace mapstage
