// Plans a centre line for each journey, one after another. Bridges, things in the way and lanes
// that keep apart are all prices in one search.
#include <fmt/format.h>

#include <cmath>
#include <numeric>
#include <utility>

#include "mapstage/path_finder.hpp"
#include "mapstage/placing.hpp"
#include "mapstage/walks.hpp"
#include "plan.hpp"

namespace mapstage {
namespace {

/// The detour that is worth saving one turn.
constexpr int turn_cost = 2;
/// For lanes that keep apart, the detour that is worth saving one step near another lane.
constexpr int crowding_cost = 40;
/// For lanes that merge, how many steps along a road are worth one step of new road.
constexpr double new_road_cost = 1.5;

class Planner {
 public:
  Planner(Run& run, const RoadSetup& setup, RoadGround& ground)
      : run_(run),
        setup_(setup),
        ground_(ground),
        finder_(run.scratch<PathFinder>()),
        memory_(run.scratch<Memory>()),
        cost_(run[setup.cost]) {
    memory_.lines.reset(ground.bare.bounds());
    memory_.network = memory_.lines;
    memory_.road = ground.earlier;
    if (!setup.merges || ground.bare != ground.passable) set_prices();
    if (cost_ && (run[setup.cost] || !is_between_gates(run)))
      least_cost_ = least_cost(*cost_, ground.passable);
  }

  /// Makes the places round a cell dear to lanes that keep apart.
  void crowd(Cell cell) {
    if (setup_.merges) return;
    for_each_near(cell, [&](Cell place) {
      memory_.cost.set(place,
                       std::max(memory_.cost.get(place), ground_cost(place) + crowding_cost));
    });
  }

  std::vector<Cell> line_of(const Journey& journey) {
    std::vector<Cell> line{journey.stops.front()};
    for (const Cell stop : std::span(journey.stops).subspan(1)) {
      run_.checkpoint();
      const std::size_t first = line.size() - 1;
      setup_.merges&& memory_.lines.test(stop) ? merge(line, stop) : append(line, way(line, stop));
      for (const Cell cell : std::span(line).subspan(first)) take(cell);
      for (const Cell cell : std::span(line).subspan(first)) {
        if (!memory_.network.test_near(cell) && memory_.network.sides(cell) != 0)
          memory_.network.flood(memory_.lines, cell);
      }
    }
    return line;
  }

 private:
  struct Memory {
    /// The lines so far, and the same with the road of earlier stages.
    Mask lines;
    Mask road;
    /// The piece of `lines` that the last lane was to join, with all that has joined it since.
    Mask network;
    Field cost;
  };

  static void append(std::vector<Cell>& line, std::span<const Cell> path) {
    line.insert(line.end(), path.begin() + 1, path.end());
  }

  /// Visits the places on which road would touch that of `cell`.
  template <class Visit>
  void for_each_near(Cell cell, Visit visit) const {
    const Rect near = Rect{cell.x, cell.y, 1, 1}.grown(setup_.width).clipped(run_.frame().area());
    for_each_cell(near, visit);
  }

  int ground_cost(Cell cell) const {
    const Field* cost = run_[setup_.cost];
    return cost ? std::clamp(cost->get(cell), 1, max_cell_cost) : 1;
  }

  void set_prices() {
    Field& prices = memory_.cost;
    cost_ ? void(prices = *cost_) : prices.reset(ground_.bare.bounds());
    Mask dear = ground_.passable;
    (dear -= ground_.bare).for_each([&](Cell place) {
      const bool is_bridge = ground_.spans.test_near(place);
      prices.set(place, is_bridge ? ground_cost(place) + setup_.bridge_cost : max_cell_cost);
    });
    cost_ = &prices;
  }

  void take(Cell cell) {
    if (memory_.lines.test_near(cell)) return;
    memory_.lines.set(cell);
    memory_.road.set(cell);
    ground_.passable.set(cell);
    // A bridge is paid for once, and no other may touch it.
    if (!ground_.bare.test_near(cell)) memory_.cost.set(cell, least_cost_);
    crowd(cell);
    if (!ground_.spans.test_near(cell)) return;
    for_each_near(cell, [&](Cell place) {
      if (ground_.spans.test_near(place) && !memory_.lines.test_near(place))
        ground_.passable.clear(place);
    });
  }

  /// The cheapest way on from the end of `line`: a clean one, if there is any.
  std::span<const Cell> way(std::span<const Cell> line, Cell to) {
    const Cell from = line.back();
    const Size size = run_.frame().size;
    PathQuery query{.open = ground_.passable,
                    .from = from,
                    .to = to,
                    .cost = cost_,
                    // Proving a way the cheapest floods the ground between its ends. An endless
                    // world has too many for that, so there the search presses on.
                    .least_cost = is_between_gates(run_) ? 2 * least_cost_ : least_cost_,
                    .turn_cost = turn_cost,
                    // A lane from an entrance heads inland, and not along the edge.
                    .horizontal_first = std::min(from.x, size.width - 1 - from.x) <=
                                        std::min(from.y, size.height - 1 - from.y),
                    .clean_road = &memory_.road,
                    .came_from = line.size() > 1 ? std::optional(line.end()[-2]) : std::nullopt,
                    .road_width = setup_.width,
                    .straight = setup_.bridge ? &ground_.spans : nullptr,
                    .overestimates = is_between_gates(run_)};
    for (const bool strict : {true, false}) {
      query.strictly_clean = strict;
      if (const std::span<const Cell> path = finder_.find(query); !path.empty()) return path;
    }
    // No other seed can stand in for a square of an endless world, so there a bridge may bend after
    // all.
    if (is_between_gates(run_) && std::exchange(query.straight, nullptr)) {
      RoadGround untouched;
      untouched.survey(run_, setup_);
      ground_.passable = untouched.passable;
      if (const std::span<const Cell> path = finder_.find(query); !path.empty()) return path;
    }
    const bool wide = setup_.width > 1;
    run_.fail(fmt::format(
        "no open way{} leads from {} to {}, between ({}, {}) and ({}, {}): add connect{} before "
        "the road to join the ground between them, or name what it may cross in bridge",
        wide ? fmt::format(" {} cells wide", setup_.width) : "", run_.layer(setup_.from).name,
        run_.layer(setup_.to).name, from.x, from.y, to.x, to.y,
        wide ? fmt::format(" with width: {}", setup_.width) : ""));
  }

  /// In an endless world, where a way to the network first comes close to it. Otherwise its end.
  Cell first_passed(std::span<const Cell> path) const {
    if (!is_between_gates(run_)) return path.back();
    const Mask junctions = Mask(memory_.network) -= ground_.spans;
    for (const Cell cell : path) {
      const Rect near = Rect::spanning(cell, cell).grown(gap_between_roads);
      if (any_in(junctions, near)) return nearest(cell, junctions, near).value();
    }
    return path.back();
  }

  /// Heads for the best junction on the lines that lead to `to`, and follows them from wherever it
  /// first meets them.
  void merge(std::vector<Cell>& line, Cell to) {
    const Mask& lines = memory_.lines;
    Mask& network = memory_.network;
    if (!network.test(to)) {
      network.reset(lines.bounds());
      network.flood(lines, to);
    }
    // IEEE's square root is exact, and so the same everywhere.
    const auto new_road = [from = line.back()](Cell cell) {
      return std::int64_t(new_road_cost * std::sqrt(double(squared_distance(from, cell))));
    };
    Cell junction = to;
    std::int64_t least = new_road(to);
    // No junction is better that lies farther along the lines than the price so far.
    const Mask near =
        cropped(lines, Rect::spanning(to, to).grown(int(least)).clipped(lines.bounds()));
    breadth_first(near, {&to, 1}, [&](Mask::Bit bit, int rest) {
      const Cell cell = near.cell_of(bit);
      if (rest >= least || ground_.spans.test_near(cell)) return;
      const std::int64_t price = new_road(cell) + rest;
      if (price < least) junction = cell;
      least = std::min(least, price);
    });
    if (!network.test(line.back())) {
      std::span<const Cell> path = way(line, junction);
      if (const Cell passed = first_passed(path); passed != junction) path = way(line, passed);
      const auto met =
          std::find_if(path.begin(), path.end(), [&](Cell cell) { return network.test(cell); });
      append(line, {path.begin(), met + 1});
    }
    append(line, finder_.find({.open = network, .from = line.back(), .to = to}));
  }

  Run& run_;
  const RoadSetup& setup_;
  RoadGround& ground_;
  PathFinder& finder_;
  Memory& memory_;
  const Field* cost_;
  int least_cost_ = 1;
};

}  // namespace

std::vector<std::vector<Cell>> plan_lines(Run& run, const RoadSetup& setup, RoadGround& ground,
                                          std::span<const Journey> journeys) {
  Planner planner(run, setup, ground);
  for (const Journey& journey : journeys) {
    for (const Cell stop : journey.stops) planner.crowd(stop);
  }
  // The most direct lane is the trunk, which the others join or flank. A network has its own order.
  std::vector<std::size_t> order(journeys.size());
  std::iota(order.begin(), order.end(), 0);
  const auto rank = [&](std::size_t i) {
    const Cell gap = journeys[i].stops[1] - journeys[i].stops[0];
    return std::pair(std::min(std::abs(gap.x), std::abs(gap.y)), i);
  };
  if (setup.from != setup.to) std::ranges::sort(order, {}, rank);
  std::vector<std::vector<Cell>> lines(journeys.size());
  for (const std::size_t i : order) lines[i] = planner.line_of(journeys[i]);
  return lines;
}

}  // namespace mapstage
