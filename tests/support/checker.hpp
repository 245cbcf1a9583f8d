// What a config with the usual layer names asks for, on top of the rules in right_map.hpp. It too
// reads single cells, and uses none of the library's mask operations or searches.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "mapstage/map_context.hpp"

namespace mapstage::test {

/// What the config asked for. A count that is left out is not checked, nor is a missing layer.
struct Expected {
  bool clean = true;
  std::optional<int> waypoints{};
  std::optional<int> towers{};
  std::optional<int> patrol_points{};
  /// In pixels.
  int tower_distance = 0;
  std::optional<int> safe_radius{};
  /// The meanings of tiles that block. Towers always do.
  std::vector<std::string> blocking{"stone", "border_tree", "wall",     "cave_wall",
                                    "water", "deep_water",  "mountain", "house",
                                    "fence", "pool",        "pillar",   "well"};
  /// Whether every walkable cell must be reachable from the enemy start.
  bool one_piece = true;
};

/// The default battle map's.
Expected battle_expected();

/// The first rule that the map breaks; empty for a right map.
std::string broken_rule(const MapContext& map, const Expected& expected);

}  // namespace mapstage::test
