#include "mapstage/rooms.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "mapstage/names.hpp"

namespace mapstage {

const Value& property_of(const Properties& properties, std::string_view name) {
  static const Value none;
  const Entry* entry = find_named(properties, name);
  return entry ? entry->value : none;
}

bool is_main(const Region& room) { return property_of(room.properties, "main").text() == "true"; }

const Region* last_main_room(const Regions& rooms, std::string_view role) {
  const Region* last = nullptr;
  double deepest = -1;
  for (const Region& room : rooms) {
    if (!is_main(room) ||
        (!role.empty() && !same_name(property_of(room.properties, "role").text(), role)))
      continue;
    const double depth = parse_number(property_of(room.properties, "depth").text()).value_or(0);
    if (depth > deepest) last = &room;
    deepest = std::max(deepest, depth);
  }
  return last;
}

int RoomGraph::add(Room room) {
  rooms.push_back(std::move(room));
  links.emplace_back();
  return size() - 1;
}

void RoomGraph::link(int a, int b) {
  links[a].push_back(b);
  links[b].push_back(a);
}

std::optional<int> RoomGraph::find(std::string_view role) const {
  for (int room = 0; room < size(); ++room) {
    if (same_name(rooms[room].role, role)) return room;
  }
  return std::nullopt;
}

int RoomGraph::farthest_from(int room) const { return SearchTree(links, room).order.back(); }

int RoomGraph::boss() const {
  for (const int room : SearchTree(links, start).path_from(goal)) {
    if (same_name(rooms[room].role, boss_role)) return room;
  }
  return goal;
}

std::string RoomGraph::label(int room) const {
  const auto& [role, name] = rooms[room];
  if (!name.empty()) return name;
  return role == plain_role ? fmt::format("room {}", room)
                            : fmt::format("room {} ({})", room, role);
}

RoomLayers::RoomLayers(Declaration& declare)
    : rooms(declare.adds_to<Regions>("rooms")),
      doors(declare.adds_to<Points>("doors", Role::helper)),
      links(declare.adds_to<Paths>("room_links", Role::helper)) {}

std::span<Region> RoomLayers::add(const Run& run, const RoomGraph& graph,
                                  std::span<const Rect> floors,
                                  std::span<const Doorway> doorways) const {
  // Ids go on from those of earlier stages and regions.
  const int first = int(run.whole()[rooms].size());
  const SearchTree tree(graph.links, graph.start);
  std::vector<bool> on_path(floors.size());
  for (const int room : tree.path_from(graph.goal)) on_path[room] = true;

  Regions& regions = run[rooms];
  // Only the first to add reserves, or each region of a group would move all that came before.
  if (regions.empty()) regions.reserve(floors.size());
  if (run[doors].empty()) run[doors].reserve(doorways.size());
  for (int room = 0; room < graph.size(); ++room) {
    Properties& properties = regions.emplace_back(Region{floors[room]}).properties;
    properties.reserve(graph.rooms[room].name.empty() ? 4 : 5);
    properties.push_back({"id", first + room});
    properties.push_back({"role", graph.rooms[room].role});
    properties.push_back({"depth", tree.depth[room]});
    properties.push_back({"main", bool(on_path[room])});
    if (!graph.rooms[room].name.empty()) properties.push_back({"name", graph.rooms[room].name});
    for (const int other : graph.links[room]) {
      if (room < other) run[links].add(std::array{floors[room].middle(), floors[other].middle()});
    }
  }
  const Mask& walkable = *run.map().mask(Role::walkable);
  for (const auto& [cells, from, to] : doorways) {
    for (int i = 0; i < cells.area(); ++i) {
      const Cell cell{cells.x + i % cells.width, cells.y + i / cells.width};
      if (!walkable.test(cell)) continue;
      Properties& properties = run[doors].emplace_back(Point{cell}).properties;
      properties.reserve(2);
      properties.push_back({"from", first + from});
      properties.push_back({"to", first + to});
    }
  }
  return std::span(regions).last(floors.size());
}

}  // namespace mapstage
