#include "mapstage/path_finder.hpp"

#include <queue>
#include <set>

#include "support/catch.hpp"
#include "support/maps.hpp"

using namespace mapstage;
using namespace mapstage::test;

namespace {

int price_of(const PathQuery& query, Cell cell) { return query.cost ? query.cost->get(cell) : 1; }

/// Dijkstra's algorithm over (cell, direction); -1 if there is no way.
long cheapest(const PathQuery& query) {
  using State = std::tuple<long, int, int, int>;
  std::priority_queue<State, std::vector<State>, std::greater<>> queue;
  std::set<std::tuple<int, int, int>> done;
  queue.emplace(0, query.from.x, query.from.y, -1);
  while (!queue.empty()) {
    const auto [cost, x, y, side] = queue.top();
    queue.pop();
    if (Cell{x, y} == query.to) return cost;
    if (!done.emplace(x, y, side).second) continue;
    for (int next = 0; next < 4; ++next) {
      const Cell cell = Cell{x, y} + steps[next];
      if (!query.open.test(cell)) continue;
      queue.emplace(
          cost + price_of(query, cell) + (side >= 0 && side != next ? query.turn_cost : 0), cell.x,
          cell.y, next);
    }
  }
  return -1;
}

long cost_along(const PathQuery& query, std::span<const Cell> path) {
  if (path.empty()) return -1;
  REQUIRE((path.front() == query.from && path.back() == query.to));
  long cost = 0;
  for (std::size_t i = 1; i < path.size(); ++i) {
    if (manhattan(path[i], path[i - 1]) != 1 || !query.open.test(path[i]))
      FAIL("the path jumps, or enters a wall");
    const bool turns = i > 1 && path[i] - path[i - 1] != path[i - 1] - path[i - 2];
    cost += price_of(query, path[i]) + (turns ? query.turn_cost : 0);
  }
  return cost;
}

}  // namespace

TEST_CASE("paths cost what Dijkstra's do") {
  Random random(5);
  PathFinder finder;
  int found = 0;
  for (int round = 0; round < 1500; ++round) {
    const Rect bounds{random.between(-3, 3), random.between(-3, 3),
                      random.between(1, round % 10 == 0 ? 70 : 16), random.between(1, 14)};
    const double walls = random.below(4) * 0.1;
    const int lowest = random.between(1, 4);
    // Dear steps make the queue widen in mid-search.
    const int scale = round % 7 == 0 ? 111 : 1;
    Mask open(bounds);
    Field cost(bounds);
    for (int y = bounds.y; y < bounds.bottom(); ++y) {
      for (int x = bounds.x; x < bounds.right(); ++x) {
        open.set({x, y}, !random.chance(walls));
        cost.set({x, y}, scale * random.between(lowest, 9));
      }
    }
    std::vector<Cell> cells = open.cells();
    if (cells.empty()) continue;
    const PathQuery query{open,
                          cells[random.below(cells.size())],
                          cells[random.below(cells.size())],
                          round % 2 == 0 ? &cost : nullptr,
                          round % 2 == 0 ? least_cost(cost, open) : 1,
                          scale * std::max(0, random.between(-4, 6)),
                          random.chance(0.5)};
    CAPTURE(round);
    const long expected = cheapest(query);
    REQUIRE(cost_along(query, finder.find(query)) == expected);
    PathQuery bounded = query;
    bounded.max_cost = random.between(1, 40);
    REQUIRE(cost_along(bounded, finder.find(bounded)) ==
            (expected <= bounded.max_cost ? expected : -1));
    found += expected > 0 ? 1 : 0;
  }
  CHECK(found > 900);
}

TEST_CASE("the preferred axis picks between the two L shapes") {
  const Mask open = mask_from({"###", "###", "###"});
  PathFinder finder;
  for (const int turn_cost : {0, 2}) {
    CHECK(finder.find({.open = open,
                       .from = {0, 0},
                       .to = {2, 2},
                       .turn_cost = turn_cost,
                       .horizontal_first = true})[2] == Cell{2, 0});
    CHECK(finder.find({.open = open,
                       .from = {0, 0},
                       .to = {2, 2},
                       .turn_cost = turn_cost,
                       .horizontal_first = false})[2] == Cell{0, 2});
  }
}

TEST_CASE("there is no path to or from outside the grid") {
  const Mask open = mask_from({"##"});
  PathFinder finder;
  CHECK(finder.find({open, {0, 0}, {2, 0}}).empty());
  CHECK(finder.find({open, {-9, 0}, {1, 0}}).empty());
}

TEST_CASE("a search that is long enough to be guided finds the path that it would alone") {
  Random random(8);
  PathFinder finder;
  int found = 0;
  for (int round = 0; round < 120; ++round) {
    const Rect bounds{-2, 3, random.between(70, 130), random.between(60, 90)};
    Mask open(bounds);
    Mask road(bounds);
    Mask bridges(bounds);
    Field cost(bounds);
    const double walls = random.between(1, 4) * 0.09;
    for (int y = bounds.y; y < bounds.bottom(); ++y) {
      for (int x = bounds.x; x < bounds.right(); ++x) {
        open.set({x, y}, !random.chance(walls));
        road.set({x, y}, random.chance(0.2));
        bridges.set({x, y}, random.chance(0.1));
        cost.set({x, y}, random.chance(0.02) ? max_cell_cost : random.between(2, 5));
      }
    }
    PathQuery query{.open = open,
                    .from = {random.between(0, 9), random.between(3, 12)},
                    .to = {bounds.right() - random.between(1, 9), random.between(50, 60)},
                    .cost = round % 2 == 0 ? &cost : nullptr,
                    .least_cost = round % 4 == 0 ? 2 : 1,
                    .turn_cost = random.between(1, 4),
                    .clean_road = round % 3 == 0 ? nullptr : &road,
                    .strictly_clean = round % 5 == 0,
                    .straight = round % 7 == 0 ? &bridges : nullptr};
    const std::span<const Cell> first = finder.find(query);
    const std::vector<Cell> guided(first.begin(), first.end());
    // A search that may overestimate gets no guide.
    query.overestimates = true;
    INFO("round " << round);
    REQUIRE(std::ranges::equal(guided, finder.find(query)));
    found += guided.empty() ? 0 : 1;
  }
  CHECK(found > 40);
  CHECK(found < 110);
}
