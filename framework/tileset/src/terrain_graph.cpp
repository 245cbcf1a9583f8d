#include "terrain_graph.hpp"

#include <algorithm>
#include <bit>

namespace mapstage {

Terrains with_sides(Corners corners) {
  return {0, corners[1], 0, corners[3], 0, corners[2], 0, corners[0]};
}

TerrainGraph::TerrainGraph(const TerrainGroup& group, std::vector<int> weights)
    : group_(group), weights_(std::move(weights)), partners_(group.parent.size()) {
  const auto pair = [this](TerrainId a, TerrainId b) { partners_[a][b] = partners_[b][a] = true; };
  pair(group.root, 0);
  for (const TileChoice& tile : group.tiles) {
    const Terrains& at = tile.terrains;
    tiles_.insert(std::bit_cast<std::uint32_t>(Corners{at[7], at[1], at[5], at[3]}));
    std::bitset<256> others;
    TerrainId other = 0;
    for (std::size_t bit = 0; bit < at.size(); ++bit) {
      if ((told_links(group.mode) & ~tile.links) >> bit & 1) others.set(other = at[bit]);
    }
    if (others.count() == 1) pair(tile.centre, other);
  }
  for (std::size_t a = 0; a < partners_.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b)
      has_triangle_ = has_triangle_ || (partners_[a][b] && (partners_[a] & partners_[b]).any());
  }
}

bool TerrainGraph::lies_on(TerrainId upper, TerrainId lower) const {
  while (rank(upper) > rank(lower)) upper = group_.parent[upper];
  return upper == lower;
}

TerrainId TerrainGraph::between(Corners cells) const {
  TerrainId lowest = any_terrain;
  for (const TerrainId each : cells) {
    if (each != any_terrain && (lowest == any_terrain || rank(each) < rank(lowest))) lowest = each;
  }
  const auto suits = [&](TerrainId each) {
    return each == any_terrain || meet(each, lowest) || lies_on(each, lowest);
  };
  // A thin beach would otherwise give way to grass wherever the water comes near both.
  for (const TerrainId middle : cells) {
    const auto is_above = [&](TerrainId each) { return rank(each) > rank(middle); };
    const auto meets = [&](TerrainId each) { return each == any_terrain || meet(each, middle); };
    if (rank(middle) > rank(lowest) && std::any_of(cells.begin(), cells.end(), is_above) &&
        std::all_of(cells.begin(), cells.end(), meets)) {
      return middle;
    }
  }
  while (!std::all_of(cells.begin(), cells.end(), suits)) lowest = group_.parent[lowest];
  return lowest;
}

Corners TerrainGraph::filled(Corners corners) const {
  Corners whole = corners;
  for (std::size_t each = 0; each < whole.size(); ++each) {
    if (corners[each] != any_terrain) continue;
    const TerrainId beside = corners[each ^ 1];
    const TerrainId across = corners[each ^ 2];
    whole[each] = rank(beside) > rank(across) ? beside : across;
    if (whole[each] == any_terrain) whole[each] = corners[each ^ 3];
  }
  return whole;
}

TerrainId TerrainGraph::intruder(Corners corners, TerrainId own) const {
  const auto matters = [&](TerrainId each) { return std::pair(weights_[each], rank(each)); };
  const auto is_partner = [&](TerrainId each) {
    return each != any_terrain && partners_[own][each];
  };
  for (const TerrainId a : corners) {
    for (const TerrainId b : corners) {
      if (a == b || !is_partner(a) || !is_partner(b) || !meet(a, b) || matters(a) > matters(b))
        continue;
      const bool shows_all = std::ranges::count(corners, own) > 0 &&
                             tiles_.contains(std::bit_cast<std::uint32_t>(corners));
      return shows_all ? own : a;
    }
  }
  return own;
}

/// Three terrains of which each pair has a transition are left as they are. With no tile for all
/// three, lowering one would only move their meeting point along the shore.
bool TerrainGraph::lower_one(Corners& corners) const {
  if (group_.tiles.empty() || tiles_.contains(std::bit_cast<std::uint32_t>(corners))) return false;
  for (const TerrainId a : corners) {
    for (const TerrainId b : corners) {
      if (rank(a) <= rank(b) || meet(a, b)) continue;
      const TerrainId lowered = lies_on(a, b) || weights_[a] <= weights_[b] ? a : b;
      std::replace(corners.begin(), corners.end(), TerrainId(lowered), group_.parent[lowered]);
      return true;
    }
  }
  // Many sets lack the two tiles in which a terrain has opposite corners.
  if (corners[0] != corners[3] || corners[1] != corners[2] || corners[0] == corners[1])
    return false;
  const std::size_t upper = rank(corners[0]) > rank(corners[1]) ? 0 : 1;
  corners[upper] = corners[upper ^ 1];
  return true;
}

Corners TerrainGraph::drawable(Corners corners) {
  Lowered& known = recent_[std::bit_cast<std::uint32_t>(corners) * 0x9e3779b1U >> 22];
  if (known.from == corners) return known.to;
  Corners lowered = filled(corners);
  while (lowered[0] != any_terrain && lower_one(lowered)) continue;
  known.from = corners;
  for (std::size_t each = 0; each < corners.size(); ++each)
    known.to[each] = corners[each] == any_terrain ? any_terrain : lowered[each];
  return known.to;
}

}  // namespace mapstage
