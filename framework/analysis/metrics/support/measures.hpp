// What the built-in metrics share.
#pragma once

#include "mapstage/expression.hpp"
#include "mapstage/map_context.hpp"
#include "mapstage/walks.hpp"

namespace mapstage::metrics {

/// Under whatever name the config gave it.
inline const Mask& walkable_of(const MapContext& map) {
  const Mask* walkable = map.mask(Role::walkable);
  return walkable ? *walkable : map.get<Mask>("walkable");
}

/// How many set cells have a 1 in the bits that `select(Mask::Around)` returns.
template <class Select>
int count_cells(const Mask& mask, Select select) {
  int count = 0;
  for (const std::uint64_t& bits : mask.words()) {
    if (bits != 0) count += std::popcount(bits & select(mask.around_word(bits)));
  }
  return count;
}

/// Working memory that any metric may overwrite.
struct Masks {
  Mask first;
  Mask second;
  Mask third;
  Mask fourth;
};

inline int count_pieces(const Mask& mask, Mask& scratch) {
  scratch.reset(mask.bounds());
  return scratch.flood(mask, mask);
}

/// The steps of the shortest walk over `walkable`, or `no_value` if there is none.
inline double shortest_walk(const MapContext& map, Cell from, Cell to) {
  const auto length = map.scratch<ShortestWalk>().length(walkable_of(map), from, to);
  return length ? *length : no_value;
}

/// A count of cells as a share of the playing area.
inline double share_of_area(std::size_t cells, const MapContext& map) {
  return double(cells) / double(map.frame().area().area());
}

}  // namespace mapstage::metrics
