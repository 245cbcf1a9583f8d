// Metrics of a dungeon: the walk that solves it, and the rooms that lie off its main path.
#include <algorithm>

#include "mapstage/locks.hpp"
#include "mapstage/placing.hpp"
#include "mapstage/registry.hpp"
#include "mapstage/roles.hpp"
#include "mapstage/rooms.hpp"
#include "support/measures.hpp"

namespace mapstage::metrics {
namespace {

/// The middle of the deepest room of the main path.
std::optional<Cell> goal_of(const MapContext& map) {
  const Region* goal = last_main_room(map.get<Regions>("rooms"));
  if (!goal) return std::nullopt;
  return nearest(goal->rect.middle(), walkable_of(map), goal->rect);
}

/// Adds a shortest walk to `to`, given the steps to each cell from the walk's end.
void extend(std::vector<Cell>& walk, const Field& steps_to, Cell to) {
  const std::size_t first = walk.size();
  walk.resize(first + std::size_t(steps_to.get(to)));
  for (std::size_t i = walk.size(); i-- > first;) {
    walk[i] = to;
    const std::array<Cell, 4> around = neighbours(to);
    to = *std::ranges::find_if(around, [&](Cell cell) {
      return steps_to.bounds().contains(cell) && steps_to.get(cell) == int(i - first);
    });
  }
}

/// From the player's start to the nearest key that is at hand, and so on until the goal is. Empty
/// if it never is.
std::vector<Cell> solution(const MapContext& map) {
  const Points& starts = map.get<Points>("player_start");
  const std::optional<Cell> goal = goal_of(map);
  if (starts.empty() || !goal || !walkable_of(map).test(starts[0].cell)) return {};
  const auto points = [&](std::string_view name) {
    return map.find<Points>(name) ? map.get<Points>(name) : Points();
  };
  Points locks = points("locks");
  Points keys = points("keys");
  for (std::vector<Cell> walk{starts[0].cell};;) {
    Mask open = walkable_of(map);
    for (const Point& lock : locks) open.fill(Rect::spanning(lock.cell, lock.cell), false);
    Mask here(open.bounds());
    here.set(walk.back());
    const Field steps_to = distance_field(open, here);
    if (steps_to.get(*goal) >= 0) {
      extend(walk, steps_to, *goal);
      return walk;
    }
    // What cannot be reached sorts last.
    const auto key = std::ranges::min_element(keys, {}, [&](const Point& each) {
      return open.test(each.cell) ? unsigned(steps_to.get(each.cell)) : ~0U;
    });
    if (key == keys.end() || !open.test(key->cell) || steps_to.get(key->cell) < 0) return {};
    extend(walk, steps_to, key->cell);
    std::erase_if(locks, [&](const Point& lock) { return key_of(lock) == key_of(*key); });
    keys.erase(key);
  }
}

double solution_length(const MapContext& map) {
  const std::vector<Cell> walk = solution(map);
  return walk.empty() ? no_value : double(walk.size() - 1);
}

double backtracking(const MapContext& map) {
  const std::vector<Cell> walk = solution(map);
  if (walk.size() < 2) return walk.empty() ? no_value : 0;
  const Zones zones(walkable_of(map), cells_of(map, *map.find_layer("doors")));
  std::vector<bool> left(zones.graph().size());
  int again = 0;
  for (std::size_t i = 1; i < walk.size(); ++i) {
    const int from = zones.at(walk[i - 1]);
    const int to = zones.at(walk[i]);
    if (from != to) left[from] = true;
    again += int(left[to]);
  }
  return again / double(walk.size() - 1);
}

double side_rooms(const MapContext& map) {
  const Regions& rooms = map.get<Regions>("rooms");
  const auto main = std::ranges::count_if(rooms, is_main);
  return main == 0 ? no_value : 1 - double(main) / double(rooms.size());
}

}  // namespace

void add_dungeon(Registry& registry) {
  const std::vector<LayerSpec> rooms{{"rooms", Kind::regions}, {"doors", Kind::points}};
  std::vector<LayerSpec> level = rooms;
  level.push_back({"player_start", Kind::points});
  level.push_back({"walkable", Kind::mask, Role::walkable});
  registry.add({"solution_length", "Steps from the start to the goal, by way of the keys.", level,
                solution_length});
  registry.add({"backtracking",
                "The share of those steps in rooms and corridors that were left before.", level,
                backtracking});
  registry.add({"side_rooms", "The share of rooms that are off the main path.", rooms, side_rooms});
}

}  // namespace mapstage::metrics
