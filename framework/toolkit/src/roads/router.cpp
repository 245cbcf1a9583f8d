#include "mapstage/router.hpp"

#include <cstdlib>

#include "plan.hpp"

namespace mapstage {

void draw_line(std::vector<Cell>& path, Cell to) {
  Cell cell = path.back();
  const std::int64_t across = std::abs(to.x - cell.x);
  const std::int64_t down = std::abs(to.y - cell.y);
  const Cell step{to.x > cell.x ? 1 : -1, to.y > cell.y ? 1 : -1};
  // Negative while the true line leaves the cell by its left or right side.
  std::int64_t error = down - across;
  for (std::int64_t left = across + down; left > 0; --left) {
    const bool sideways = error < 0;
    cell = cell + (sideways ? Cell{step.x, 0} : Cell{0, step.y});
    error += sideways ? 2 * down : -2 * across;
    path.push_back(cell);
  }
}

int declare_turn_cost(Declaration& declare) {
  return declare.setting("turn_cost", Integer{0, 1000, "cells"}, 2,
                         "The detour that is worth saving one turn. More makes straighter roads.");
}

Router::Router(Road& road, int turn_cost)
    : road_(road),
      finder_(road.run().scratch<PathFinder>()),
      query_{.open = road.open(),
             .cost = road.run()[road.setup().cost],
             .turn_cost = turn_cost,
             .road_width = road.setup().width} {
  if (query_.cost) {
    // Later stretches have other open cells, which may be as cheap as any in the plan.
    const int floor = road.is_planned() ? road.run().scratch<RoadPlan>().least_cost : 1;
    query_.least_cost = least_cost(*query_.cost, road.open(), floor);
    query_.overestimates = road.is_planned() && query_.least_cost > floor;
  }
  if (road.setup().clean) query_.clean_road = &road.cells();
}

std::span<const Cell> Router::way(Cell from, Cell to, bool horizontal_first) {
  query_.from = from;
  query_.to = to;
  query_.horizontal_first = horizontal_first;
  query_.came_from = from == road_.head() ? road_.before_head() : std::nullopt;
  // Proving a long leg the cheapest floods all the ground between its ends. A road through random
  // waypoints is a detour anyway, so its long legs overestimate what is left, and press on.
  constexpr int long_leg = 100;
  const bool presses_on = (road_.waypoint_count() > 0 && manhattan(from, to) > long_leg) ||
                          is_between_gates(road_.run());
  if (!query_.cost) query_.least_cost = presses_on ? 2 : 1;
  return finder_.find(query_);
}

std::span<const Cell> Router::short_way(Cell from, Cell to, int slack,
                                        std::optional<Cell> came_from) {
  return finder_.find({.open = road_.open(),
                       .from = from,
                       .to = to,
                       .clean_road = query_.clean_road,
                       .came_from = came_from,
                       .max_cost = manhattan(from, to) + slack,
                       .road_width = query_.road_width});
}

bool Router::go_to(Cell to) {
  // On open ground the two L-shaped ways cost the same, and this picks between them.
  return road_.extend(way(road_.head(), to, road_.run().random().chance(0.5)));
}

/// `Road::extend`, but where `path` starts by retracing the route, both are cut short. The first
/// `keep` cells of the route stay.
bool Router::join(std::span<const Cell> path, std::size_t keep) {
  while (path.size() > 1 && road_.route().size() > keep && path[1] == road_.before_head()) {
    road_.rewind(road_.route().size() - 1);
    path = path.subspan(1);
  }
  return road_.extend(path);
}

/// Leaves the route ever earlier and rejoins the guide ever later, until a short way lies between
/// the two. Returns the place in the guide that the road has then reached.
std::optional<std::size_t> Router::go_round(std::span<const Cell> guide, std::size_t stuck,
                                            std::size_t keep) {
  const std::size_t last = guide.size() - 1;
  const std::size_t driven = road_.route().size() - keep;
  for (std::size_t reach = 2; reach < 2 * std::max(driven, last - stuck); reach *= 2) {
    road_.rewind(std::min(road_.route().size(), keep + driven - std::min(driven, reach)));
    std::size_t ahead = std::min(last, stuck + reach);
    while (ahead < last && !road_.can_lay(guide[ahead])) ++ahead;
    // A way that sets off backward is fine while `join` can cut the route short.
    const auto came_from = road_.route().size() == keep ? road_.before_head() : std::nullopt;
    if (join(short_way(road_.head(), guide[ahead], 8 + 2 * int(reach), came_from), keep))
      return ahead;
  }
  road_.rewind(keep);
  return go_to(guide[last]) ? std::optional(last) : std::nullopt;
}

bool Router::follow(std::span<const Cell> guide) {
  if (road_.extend(guide)) return true;
  if (guide.empty() || guide.front() != road_.head()) return false;
  const std::size_t keep = road_.route().size();
  for (std::size_t at = 0; at + 1 < guide.size();) {
    if (join(guide.subspan(at, 2), keep)) {
      ++at;
    } else if (const std::optional<std::size_t> ahead = go_round(guide, at, keep)) {
      at = *ahead;
    } else {
      return false;
    }
  }
  return true;
}

}  // namespace mapstage
