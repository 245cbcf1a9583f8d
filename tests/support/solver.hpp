// Plays a dungeon cell by cell. It shares no code with the stages that lay rooms and lock doors.
#pragma once

#include <set>
#include <string>

#include "mapstage/map_context.hpp"

namespace mapstage::test {

struct LockLayers {
  std::string locks = "locks";
  std::string keys = "keys";
  std::string start = "player_start";
};

/// The first way in which the locks are unsound; empty if they are sound.
std::string lock_fault(const MapContext& map, const LockLayers& names = {});

/// The keys in the order in which a player can get them. Of two at once, the first in their layer.
std::vector<std::string> keys_in_turn(const MapContext& map);

/// The pairs of rooms, the lower id first, between which one can walk without entering a third.
std::multiset<std::pair<int, int>> walkable_links(const MapContext& map);

/// As text; empty if there is none.
std::string property(const Properties& properties, std::string_view name);

}  // namespace mapstage::test
