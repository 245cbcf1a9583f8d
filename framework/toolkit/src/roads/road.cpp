#include "mapstage/road.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "mapstage/path_finder.hpp"
#include "mapstage/roles.hpp"
#include "plan.hpp"

namespace mapstage {
namespace {

/// The point of a layer that has just one, unless it is a thing, which road must spare.
const Point* only_point(const Layer& layer) {
  const auto* points = std::get_if<Points>(&layer.data);
  return points && points->size() == 1 && layer.role != Role::thing ? points->data() : nullptr;
}

}  // namespace

Road::Road(Run& run, const RoadSetup& setup)
    : run_(run),
      setup_(setup),
      memory_(run.scratch<Memory>()),
      open_(&run[setup.walkable]),
      room_(open_),
      earlier_(&run[setup.road].used()),
      area_(whole_area()),
      waypoint_count_(setup.waypoint_count) {
  memory_.waiting.reset(open_->bounds());
  const Point* source = only_point(run.layer(setup.from));
  const Point* target = only_point(run.layer(setup.to));
  if (!source || !target || source == target || setup.width > 1 || setup.through || setup.bridge) {
    start_plan();
    return;
  }
  goal_ = target->cell;
  memory_.route.assign(1, source->cell);
  memory_.branch_ends.clear();
  memory_.cells = *earlier_;
  for (const Cell end : {start(), goal_}) {
    if (!open_->test(end)) fail_on_blocked_end(run, end == start() ? setup.from : setup.to, end);
    memory_.cells.set(end);
  }
  if (const Mask* free = run[setup.free]) {
    // Things have been placed, and those that do not block show only by being missing from `free`.
    memory_.open = *free;
    memory_.open |= memory_.cells;
    mark(memory_.open, run.map(), Role::safe);
    memory_.open &= *open_;
    room_ = open_ = &memory_.open;
    open_way_through_things();
  }
}

Rect Road::whole_area() const {
  const Regions* regions = run_[setup_.road_area];
  return regions && !regions->empty() ? regions->front().rect : run_.frame().area();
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
        fmt::format("no open way leads from {} to {}: add connect before the road to join "
                    "the ground between them, or move a spawn",
                    run_.layer(setup_.from).name, run_.layer(setup_.to).name));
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
  const bool may_bulge = setup_.width > 1 && setup_.clean;
  if (at == route.size() && !(may_bulge && has_wide_block(cells(), path, setup_.width)))
    return true;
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
  if (plan_) touched_ = touched_.joined(bounding_rect(path));
  return std::size_t(std::count(lays.begin(), lays.end(), Lay::new_road));
}

void Road::take_up_dead_ends() {
  for (Cell cell : memory_.branch_ends) {
    while (std::has_single_bit(cells().sides(cell)) && cells().test_near(cell) && cell != start() &&
           cell != goal_ && !earlier_->test_near(cell)) {
      memory_.cells.clear(cell);
      if (plan_) touched_ = touched_.joined(Rect::spanning(cell, cell));
      cell = cell + steps[std::size_t(std::countr_zero(cells().sides(cell)))];
    }
  }
}

void Road::end_route(std::span<const Cell> waypoints) {
  if (head() != goal_) run_.fail("the road does not end at " + run_.layer(setup_.to).name);
  if (setup_.clean) take_up_dead_ends();
  Mask& waiting = memory_.waiting;
  for (const Cell cell : waypoints) waiting.set(cell);
  Points& passed = run_[setup_.waypoints];
  const std::size_t all = passed.size() + waypoints.size();
  const auto is_waiting = [&](Cell cell) { return waiting.test_near(cell); };
  for (auto at = route().begin(), end = route().end(); passed.size() < all;) {
    at = std::find_if(at, end, is_waiting);
    if (at == end) break;
    waiting.clear(*at);
    passed.push_back({*at});
  }
  for (std::size_t i = 0; passed.size() < all && i < waypoints.size(); ++i)
    waiting.clear(waypoints[i]);
  if (!plan_ && passed.size() != std::size_t(setup_.waypoint_count)) {
    run_.fail(fmt::format("the route passes {} distinct waypoints, not the {} asked for",
                          passed.size(), setup_.waypoint_count));
  }
}

void Road::finish(std::span<const Cell> waypoints) {
  if (plan_) {
    if (has_stretch()) end_stretch(waypoints);
    return finish_plan();
  }
  end_route(waypoints);
  run_[setup_.route].add(route());
  // Tiles that were on the layer before stay as they are.
  memory_.cells -= run_[setup_.road].used();
  Things::remove(run_, cells());
  Painter(run_, setup_.brush).put(cells());
}

}  // namespace mapstage
