// Cuts the planned lines into stretches, and puts the routes together again.
#include "plan.hpp"

#include <map>
#include <numeric>

#include "mapstage/router.hpp"

namespace mapstage {

void RoadPlan::make(Run& run, const RoadSetup& setup) {
  ground.survey(run, setup);
  journeys = choose_journeys(run, setup, ground);
  if (is_between_gates(run)) run[setup.waypoints].clear();
  if (const Field* cost = run[setup.cost])
    least_cost = mapstage::least_cost(*cost, ground.passable);
  const std::vector<std::vector<Cell>> planned = plan_lines(run, setup, ground, journeys);
  lines.reset(ground.bare.bounds());
  for (const std::vector<Cell>& line : planned) {
    for (const Cell cell : line) lines.set(cell);
  }
  Mask stops(lines.bounds());
  for (const Journey& journey : journeys) {
    for (const Cell stop : journey.stops) stops.set(stop);
  }

  stretches.clear();
  routes.assign(journeys.size(), {});
  // Lines part only at junctions, so a stretch is known by its first step from either end.
  std::map<std::array<int, 4>, Step> known;
  const auto key = [](Cell from, Cell to) { return std::array{from.x, from.y, to.x, to.y}; };
  for (std::size_t route = 0; route < planned.size(); ++route) {
    const std::span<const Cell> line = planned[route];
    const auto waypoints_up_to = [&](std::size_t at) {
      return int(std::uint64_t(setup.waypoint_count) * at / (line.size() - 1));
    };
    for (std::size_t first = 0, last = 1; last < line.size(); ++last) {
      if (!stops.test_near(line[last]) && std::popcount(lines.sides(line[last])) < 3) continue;
      const auto [step, is_new] =
          known.try_emplace(key(line[first], line[first + 1]), Step{stretches.size(), false});
      if (is_new) {
        known.try_emplace(key(line[last], line[last - 1]), Step{stretches.size(), true});
        const std::span<const Cell> cells = line.subspan(first, last + 1 - first);
        stretches.push_back(
            {{cells.begin(), cells.end()}, waypoints_up_to(last) - waypoints_up_to(first)});
      }
      routes[route].push_back(step->second);
      first = last;
    }
  }
  // Short stretches go first, or long ones would take all their room. A lone route goes in order.
  waiting.resize(stretches.size());
  std::iota(waiting.rbegin(), waiting.rend(), 0);
  const auto rank = [&](std::size_t i) { return std::pair(stretches[i].cells.size(), i); };
  if (journeys.size() > 1) std::ranges::sort(waiting, std::greater(), rank);
}

void RoadPlan::write_routes(Paths& paths) const {
  std::vector<Cell> path;
  // Joins an end to the centre line, leaving out the steps that would be taken back, and turns the
  // path round for the other end.
  const auto lead_to = [&](Cell end) {
    while (path.size() > 1 && manhattan(path.end()[-2], end) < manhattan(path.back(), end))
      path.pop_back();
    draw_line(path, end);
    std::reverse(path.begin(), path.end());
  };
  for (std::size_t route = 0; route < routes.size(); ++route) {
    path.assign(1, journeys[route].stops.front());
    for (const auto [stretch, backward] : routes[route]) {
      const std::vector<Cell>& cells = stretches[stretch].cells;
      backward ? path.insert(path.end(), cells.rbegin() + 1, cells.rend())
               : path.insert(path.end(), cells.begin() + 1, cells.end());
    }
    lead_to(journeys[route].to);
    lead_to(journeys[route].from);
    paths.add(path);
  }
}

}  // namespace mapstage
