#include "mapstage/road.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "mapstage/path_finder.hpp"
#include "mapstage/roles.hpp"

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
      free(declare.changes_if_present<Mask>("free")),
      things(declare),
      road(declare.adds_to<Tiles>("road", Role::way)),
      waypoints(declare.creates<Points>("waypoints")),
      route(declare.creates<Paths>("route")) {
  declare.use_all(Role::safe, Kind::mask, Access::reads_if_present);
  Symbol tile = stated_symbol(declare.meanings(), "road", false);
  tile.role = Role::way;
  tile.layer = "road";
  brush = Brush(declare, tile);
}

Road::Road(Run& run, const RoadSetup& setup)
    : run_(run),
      setup_(setup),
      memory_(run.scratch<Memory>()),
      open_(&run[setup.walkable]),
      area_(run.frame().area()),
      goal_(run.first_point(setup.player_start)) {
  const Cell start = run.first_point(setup.enemy_start);
  memory_.route.assign(1, start);
  memory_.branch_ends.clear();
  memory_.cells = run[setup.road].used();
  for (const Cell spawn : {start, goal_}) {
    if (!open_->test(spawn)) {
      run.fail(
          fmt::format("{} at ({}, {}) is not on walkable ground: move it, or add connect or spawns "
                      "before the road",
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
    mark(memory_.open, run.map(), Role::safe);
    memory_.open &= *open_;
    open_ = &memory_.open;
    open_way_through_things();
  }
}

void Road::open_way_through_things() {
  Mask& reached = memory_.reachable;
  reached.reset(open_->bounds());
  reached.flood(*open_, start());
  if (reached.test(goal_)) return;
  const Mask& walkable = run_[setup_.walkable];
  Field cost(walkable.bounds());
  Mask taken = walkable;
  (taken -= *open_).for_each([&](Cell cell) { cost.set(cell, max_cell_cost); });
  for (const Cell cell : run_.scratch<PathFinder>().find({walkable, start(), goal_, &cost}))
    memory_.open.set(cell);
}

std::optional<Cell> Road::before_head() const {
  const std::vector<Cell>& route = memory_.route;
  return route.size() > 1 ? std::optional(route[route.size() - 2]) : std::nullopt;
}

const Mask& Road::reachable() const {
  Mask& reachable = memory_.reachable;
  reachable.reset(open_->bounds());
  reachable.flood(*open_, start());
  if (!reachable.test(goal_)) {
    run_.fail(
        "no open way leads from enemy_start to player_start: add connect before the road to join "
        "the ground between them, or move a spawn");
  }
  return reachable;
}

// This is `can_lay` for every cell of every road, so it is written for speed. A run moves a step
// at a time and no cell outside the bounds is open, so it needs no test of bounds.
std::size_t Road::lay_straight(std::size_t at, Cell step) {
  Mask& cells = memory_.cells;
  const Mask& open = *open_;
  const std::span<const Cell> route = memory_.route;
  Lay* const lays = memory_.lays.data();
  const std::uint32_t along = cells.offset(step);
  const std::uint32_t aside = cells.offset({step.y, step.x});
  Cell cell = route[at - 1] + step;
  for (Mask::Bit bit = cells.bit_of(cell); at < route.size() && route[at] == cell;
       ++at, cell = cell + step, bit.index += along) {
    if (!open.test_bit(bit)) break;
    lays[at] = Lay::old_road;
    if (cells.test_bit(bit)) continue;
    // A block would need road on one side of the run, which is rare.
    const bool flanked = cells.test_bit({bit.index - aside}) || cells.test_bit({bit.index + aside});
    if (flanked && setup_.clean && completes_block(cells.around_bit(bit))) break;
    lays[at] = Lay::new_road;
    cells.set_bit(bit, true);
  }
  return at;
}

bool Road::drive(std::span<const Cell> path, Cell behind) {
  std::vector<Cell>& route = memory_.route;
  const std::size_t before = route.size();
  // A branch starts away from the head, so the path's own first cell goes in for a while.
  const Cell head = std::exchange(route.back(), path.front());
  route.insert(route.end(), path.begin() + 1, path.end());
  if (memory_.lays.size() < route.size()) memory_.lays.resize(route.capacity());

  std::size_t at = before;
  while (at < route.size() && manhattan(route[at], route[at - 1]) == 1 &&
         !(setup_.clean && route[at] == behind)) {
    const std::size_t end = lay_straight(at, route[at] - route[at - 1]);
    if (end == at) break;
    at = end;
    behind = route[at - 2];
  }
  route[before - 1] = head;
  if (at == route.size()) return true;
  route.resize(at);
  rewind(before);
  return false;
}

bool Road::extend(std::span<const Cell> leg) {
  return !leg.empty() && leg.front() == head() && drive(leg, before_head().value_or(head()));
}

void Road::rewind(std::size_t length) {
  for (std::size_t i = length; i < memory_.route.size(); ++i) {
    if (memory_.lays[i] == Lay::new_road) memory_.cells.clear(memory_.route[i]);
  }
  memory_.route.resize(length);
}

std::optional<std::size_t> Road::branch(std::span<const Cell> path) {
  const std::size_t length = memory_.route.size();
  if (path.empty() || !cells().test(path.front()) || !drive(path, path.front()))
    return std::nullopt;
  // The cells stay road, but the route forgets them.
  const std::span<const Lay> lays = std::span(memory_.lays).subspan(length, path.size() - 1);
  memory_.route.resize(length);
  memory_.branch_ends.push_back(path.back());
  return std::size_t(std::count(lays.begin(), lays.end(), Lay::new_road));
}

void Road::take_up_dead_ends() {
  const Mask& earlier = run_[setup_.road].used();
  for (Cell cell : memory_.branch_ends) {
    while (std::has_single_bit(cells().sides(cell)) && cells().test_near(cell) && cell != start() &&
           cell != goal_ && !earlier.test_near(cell)) {
      memory_.cells.clear(cell);
      cell = cell + steps[std::size_t(std::countr_zero(cells().sides(cell)))];
    }
  }
}

void Road::finish(std::span<const Cell> waypoints) {
  if (head() != goal_) run_.fail("the road does not end at player_start");
  if (setup_.clean) take_up_dead_ends();
  Mask& waiting = memory_.waiting;
  waiting.reset(cells().bounds());
  for (const Cell cell : waypoints) waiting.set(cell);
  Points& passed = run_[setup_.waypoints];
  const auto is_waiting = [&](Cell cell) { return waiting.test_near(cell); };
  for (auto at = route().begin(), end = route().end(); passed.size() < waypoints.size();) {
    at = std::find_if(at, end, is_waiting);
    if (at == end) break;
    waiting.clear(*at);
    passed.push_back({*at});
  }
  if (passed.size() != std::size_t(setup_.waypoint_count)) {
    run_.fail(fmt::format("the route passes {} distinct waypoints, not the {} asked for",
                          passed.size(), setup_.waypoint_count));
  }
  run_[setup_.route].add(route());
  // Tiles that were on the layer before stay as they are.
  memory_.cells -= run_[setup_.road].used();
  Things::remove(run_, cells());
  Painter(run_, setup_.brush).put(cells());
}

}  // namespace mapstage
