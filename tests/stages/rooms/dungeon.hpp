// What the tests of rooms share.
#pragma once

#include "support/plain.hpp"
#include "support/right_map.hpp"
#include "support/solver.hpp"

namespace mapstage::test {

using Links = std::multiset<std::pair<int, int>>;

inline Links planned_links(const MapContext& map) {
  Links links;
  const Records& plan = map.get<Records>("plan");
  for (int room = 0; room < std::ssize(plan); ++room) {
    for (const Value& other : std::ranges::find(plan[room], "links", &Entry::name)->value.items()) {
      if (room < std::stoi(other.text())) links.emplace(room, std::stoi(other.text()));
    }
  }
  return links;
}

inline std::vector<Region> rooms_with(const MapContext& map, std::string_view name,
                                      std::string_view value) {
  std::vector<Region> rooms = map.get<Regions>("rooms");
  std::erase_if(rooms,
                [&](const Region& room) { return property(room.properties, name) != value; });
  return rooms;
}

/// The map has exactly the plan's links, in one piece, and obeys the rules.
inline void require_as_planned(const MapContext& map) {
  INFO("seed " << map.seed().text() << "\n" << picture(map));
  REQUIRE(map.get<Regions>("rooms").size() == map.get<Records>("plan").size());
  REQUIRE(walkable_links(map) == planned_links(map));
  REQUIRE(pieces_of(walkable(map)).size() == 1);
  REQUIRE(fault_of(map, {.framed_doors = true}) == no_fault);
}

inline Pipeline set_of(const std::string& name, const std::vector<std::string>& changes = {}) {
  return pipeline_of("tests/stages/rooms/sets/" + name + ".yaml", changes);
}

/// The changes that swap in a written plan. Each chain is a word, and each letter a room.
inline std::vector<std::string> written(const std::vector<std::string>& chains) {
  std::set<char> rooms;
  std::string links;
  for (const std::string& chain : chains) {
    links += "[";
    for (const char room : chain) {
      rooms.insert(room);
      links += fmt::format("r{}, ", room);
    }
    links += "], ";
  }
  std::string roles;
  for (const char room : rooms) roles += fmt::format("r{}: room, ", room);
  return {"plan.use=plan_graph", "plan.rooms={" + roles + "}", "plan.links=[" + links + "]"};
}

}  // namespace mapstage::test
