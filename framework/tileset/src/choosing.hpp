// How one of several tiles that fit a cell is picked.
#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "mapstage/tileset.hpp"

namespace mapstage {

using Choices = std::vector<const TileChoice*>;

inline std::uint32_t hash_cell(Cell cell) {
  std::uint32_t bits = std::uint32_t(cell.x) * 0x9e3779b1U + std::uint32_t(cell.y) * 0x85ebca77U;
  bits = (bits ^ (bits >> 15)) * 0xc2b2ae3dU;
  return ((bits ^ (bits >> 13)) * 0x27d4eb2fU) >> 16;
}

/// Where a tile has this terrain.
inline Links links_of(const Terrains& terrains, std::uint8_t terrain) {
  unsigned found = 0;
  for (std::size_t bit = 0; bit < terrains.size(); ++bit)
    found |= unsigned{terrains[bit] == terrain} << bit;
  return Links(found);
}

/// How badly a tile with the links `has` stands in for one with `wanted`. Cutting a connection is
/// worst. An end that runs on is better, and best straight ahead.
inline int misfit(Links wanted, Links has) {
  const auto count = [](int bits) { return std::popcount(unsigned(bits)); };
  const int missing = wanted & ~has;
  const int extra = has & ~wanted;
  const int ahead = std::rotl(wanted, 4);
  return 200 * count(missing & links::sides) + 20 * count(extra & links::sides) -
         5 * count(extra & links::sides & ahead) + 3 * count(missing & links::corners) +
         2 * count(extra & links::corners);
}

/// The choices that pass `test`, or all of them if none does.
template <class Test>
Choices preferring(const Choices& choices, Test test) {
  Choices kept;
  std::copy_if(choices.begin(), choices.end(), std::back_inserter(kept), test);
  return kept.empty() ? choices : kept;
}

/// Appends a power of two of picks, in which each choice is repeated by its weight. `index_of`
/// turns an AtlasTile into a TileIndex.
template <class IndexOf>
void add_picks(const Choices& choices, std::vector<TileIndex>& picks, IndexOf index_of) {
  // Weights are honoured to one part in this many.
  constexpr double picks_in_a_draw = 1024;
  const Choices drawn =
      preferring(choices, [](const TileChoice* choice) { return choice->weight > 0; });
  const double count = drawn.size() == 1 ? 1 : picks_in_a_draw;
  const std::size_t first = picks.size();
  double total = 0;
  for (const TileChoice* choice : drawn) total += choice->weight;
  double so_far = 0;
  for (const TileChoice* choice : drawn) {
    so_far += choice->weight;
    const double share = total > 0 && so_far < total ? so_far / total : 1;
    picks.resize(first + std::size_t(share * count), index_of(choice->tile));
  }
}

}  // namespace mapstage
