#include "mapstage/road.hpp"

#include <fmt/core.h>

namespace mapstage {

RoadSetup::RoadSetup(Declaration& declare)
    : waypoint_count(
          declare.setting("waypoints", Integer{0, 10000}, 5,
                          "How many random cells the road passes through. More make it longer.")),
      clean(declare.setting("clean", Flag{}, true,
                            "Allow no 2×2 block of road, and no dead end but a spawn.")),
      walkable(declare.reads<Mask>("walkable")),
      enemy_start(declare.reads<Points>("enemy_start")),
      player_start(declare.reads<Points>("player_start")),
      road_area(declare.reads_if_present<Regions>("road_area")),
      cost(declare.reads_if_present<Field>("cost")),
      safe(declare.reads_if_present<Mask>("safe")),
      free(declare.changes_if_present<Mask>("free")),
      road(declare.adds_to<Tiles>("road")),
      waypoints(declare.creates<Points>("waypoints")),
      route(declare.creates<Paths>("route")) {}

Road::Road(Run& run, const RoadSetup& setup)
    : run_(run),
      setup_(setup),
      memory_(run.scratch<Memory>()),
      open_(&run[setup.walkable]),
      area_(run.frame().area()),
      goal_(run.first_point(setup.player_start)) {
  const Cell start = run.first_point(setup.enemy_start);
  memory_.route.assign(1, start);
  memory_.laid.clear();
  memory_.cells = run[setup.road].used();
  for (const Cell spawn : {start, goal_}) {
    if (!open_->test(spawn)) {
      run.fail(fmt::format(
          "{} at ({}, {}) is not on walkable ground: move it, or clear the ground there",
          spawn == start ? "enemy_start" : "player_start", spawn.x, spawn.y));
    }
    memory_.cells.set(spawn);
  }
  if (const Regions* regions = run[setup.road_area]; regions && !regions->empty())
    area_ = regions->front().rect;
  if (const Mask* free = run[setup.free]) {
    // Things have been placed, and those that do not block show only by being missing from `free`.
    memory_.open = *free;
    memory_.open |= memory_.cells;
    if (const Mask* safe = run[setup.safe]) memory_.open |= *safe;
    memory_.open &= *open_;
    open_ = &memory_.open;
  }
}

std::optional<Cell> Road::before_head() const {
  const std::vector<Cell>& route = memory_.route;
  return route.size() > 1 ? std::optional(route[route.size() - 2]) : std::nullopt;
}

bool Road::extend(std::span<const Cell> leg) {
  if (leg.empty() || leg.front() != head()) return false;
  const Mark before = mark();
  Cell here = head();
  Cell behind = before_head().value_or(here);
  for (const Cell cell : leg.subspan(1)) {
    if (manhattan(cell, here) != 1 || !can_lay(cell) || (setup_.clean && cell == behind)) {
      rewind(before);
      return false;
    }
    if (!memory_.cells.test_near(cell)) {
      memory_.cells.set(cell);
      memory_.laid.push_back(cell);
    }
    behind = std::exchange(here, cell);
  }
  memory_.route.insert(memory_.route.end(), leg.begin() + 1, leg.end());
  return true;
}

void Road::rewind(Mark mark) {
  for (const Cell cell : std::span(memory_.laid).subspan(mark.laid)) memory_.cells.clear(cell);
  memory_.laid.resize(mark.laid);
  memory_.route.resize(mark.route);
}

void Road::finish(std::span<const Cell> waypoints) {
  if (head() != goal_) run_.fail("the road does not end at player_start");
  Mask& waiting = memory_.waiting;
  waiting.reset(cells().bounds());
  for (const Cell cell : waypoints) waiting.set(cell);
  Points& passed = run_[setup_.waypoints];
  for (const Cell cell : route()) {
    if (!waiting.test_near(cell)) continue;
    waiting.clear(cell);
    passed.push_back({cell});
  }
  if (passed.size() != std::size_t(setup_.waypoint_count)) {
    run_.fail(fmt::format("the route passes {} distinct waypoints, not the {} asked for",
                          passed.size(), setup_.waypoint_count));
  }
  run_[setup_.route].add(route());
  if (Mask* free = run_[setup_.free]) *free -= cells();
  // Tiles that were on the layer before stay as they are.
  Tiles& tiles = run_[setup_.road];
  memory_.cells -= tiles.used();
  tiles.paint(cells(), tiles.id("road"));
}

}  // namespace mapstage
