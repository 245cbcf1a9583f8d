// Which terrains of a group can meet in one tile, and what to do about those that cannot.
#pragma once

#include <bitset>
#include <unordered_set>

#include "mapstage/tileset.hpp"

namespace mapstage {

/// 0 is no terrain.
using TerrainId = std::uint8_t;
/// Stands for whatever is beside it: the world past the map's edge, or art that is laid on top.
inline constexpr TerrainId any_terrain = 255;
/// North-west, north-east, south-west and south-east.
using Corners = std::array<TerrainId, 4>;

Terrains with_sides(Corners corners);

class TerrainGraph {
 public:
  /// `weights` says, by terrain, how much it matters that it is drawn where the map has it.
  TerrainGraph(const TerrainGroup& group, std::vector<int> weights);

  const TerrainGroup& group() const { return group_; }
  int rank(TerrainId terrain) const { return terrain == any_terrain ? -1 : group_.rank[terrain]; }

  /// The terrain at a point where these cells meet: the lowest of two, or the terrain between them
  /// if they have no transition. Of three it is the middle one, if that has transitions to both.
  TerrainId between(Corners cells) const;
  /// Replaces `any_terrain` with a terrain beside it.
  Corners filled(Corners corners) const;
  /// Whether any three terrains all have transitions to each other.
  bool has_triangle() const { return has_triangle_; }
  /// If two others of such a three share the tile of a cell of `own`, and the set has no tile for
  /// all three, the one that matters less. Otherwise `own`.
  TerrainId intruder(Corners corners, TerrainId own) const;
  /// Corners that can be drawn, made by lowering some of these.
  Corners drawable(Corners corners);

 private:
  bool meet(TerrainId a, TerrainId b) const { return a == b || partners_[a][b]; }
  bool lies_on(TerrainId upper, TerrainId lower) const;
  bool lower_one(Corners& corners) const;

  const TerrainGroup& group_;
  std::vector<int> weights_;
  std::vector<std::bitset<256>> partners_;
  bool has_triangle_ = false;
  /// By the bytes of Corners.
  std::unordered_set<std::uint32_t> tiles_;
  /// What `drawable` gave, by the top ten bits of a hash.
  struct Lowered {
    Corners from{};
    Corners to{};
  };
  std::vector<Lowered> recent_{1024};
};

}  // namespace mapstage
