// Each specialised traversal beside the general one that could do its work. Times are the best of
// seven passes, in CPU time.
#include <fmt/format.h>

#include "best_time.hpp"
#include "mapstage/path_finder.hpp"
#include "mapstage/pieces.hpp"
#include "mapstage/placing.hpp"
#include "mapstage/shapes.hpp"
#include "mapstage/walks.hpp"
#include "resized.hpp"

namespace {

using namespace mapstage;

/// `can_block` for one cell by `Mask::flood`, in the same window.
bool can_block_by_flood(const Mask& walkable, Cell cell) {
  Mask open = cropped(walkable, Rect::spanning(cell, cell).grown(7));
  open.clear(cell);
  Mask reached(open.bounds());
  int pieces = 0;
  for (const Cell beside : neighbours(cell)) {
    if (!open.test(beside) || reached.test(beside)) continue;
    if (++pieces == 1) reached.flood(open, beside);
  }
  return pieces <= 1;
}

void compare_on(const std::string& config, Size size) {
  MapContext map;
  bench::resized(config, size).run(1, map);
  const Mask& open = map.get<Mask>("walkable");
  const Rect bounds = open.bounds();
  const Cell from = map.get<Points>("enemy_start").at(0).cell;
  const Cell to = map.get<Points>("player_start").at(0).cell;

  fmt::print("\n{:<44} {:>10} {:>10}\n",
             fmt::format("{} {}×{}, µs", config, size.width, size.height), "special", "general");
  const auto compare = [&](const char* name, auto special, auto general) {
    const std::int64_t repeats = 1 + 2'000'000 / bounds.area();
    const auto time = [&](auto work) {
      const auto pass = [&] {
        for (std::int64_t i = 0; i < repeats; ++i) work();
      };
      return bench::best_ms(7, pass) * 1000 / double(repeats);
    };
    const double ours = time(special);
    const double theirs = time(general);
    fmt::print("{:<44} {:>10.2f} {:>10.2f} {:>6.1f}×\n", name, ours, theirs, theirs / ours);
  };

  Mask reached;
  const auto search_all = [&] { breadth_first(open, {&from, 1}, [](Mask::Bit, int) {}); };
  const auto flood = [&] {
    reached.reset(bounds);
    reached.flood(open, from);
  };
  compare("Mask::flood, breadth_first", flood, search_all);
  const auto flood_all = [&] {
    reached.reset(bounds);
    reached.flood(open, open);
  };
  compare("Counting pieces: Mask::flood, Pieces", flood_all, [&] { return Pieces(open).count(); });

  ShortestWalk walk;
  PathFinder finder;
  const auto find = [&](const PathQuery& query) {
    return [&finder, query] { finder.find(query); };
  };
  const auto length = [&] { walk.length(open, from, to); };
  compare("ShortestWalk, breadth_first", length, search_all);
  compare("ShortestWalk, PathFinder", length, find({open, from, to}));

  // Among scattered stones, at cells where the eight around leave `can_block` to search.
  const Mask plain = mask_of(bounds, bounds);
  Random random(1);
  Mask stony = plain;
  plain.for_each([&](Cell cell) { stony.set(cell, random.chance(0.8)); });
  std::vector<Cell> necks = stony.cells();
  std::erase_if(necks, [&](Cell cell) { return stony.around(cell) != 0b011'111'110; });
  const auto block = [&](bool (*test)(const Mask&, Cell)) {
    return [&, test] {
      for (const Cell cell : necks) test(stony, cell);
    };
  };
  const auto by_window = [](const Mask& walkable, Cell cell) { return can_block(walkable, cell); };
  compare("can_block, Mask::flood", block(by_window), block(can_block_by_flood));

  // A road to keep clean rules out the two-way search, and a cost field the straight one.
  const Mask no_road(bounds);
  Field ones(bounds);
  Field costs(bounds);
  plain.for_each([&](Cell cell) {
    ones.set(cell, 1);
    costs.set(cell, random.between(1, 9));
  });
  compare("A* with costs: two-way, one-way", find({open, from, to, &costs}),
          find({.open = open, .from = from, .to = to, .cost = &costs, .clean_road = &no_road}));
  // A search that may overestimate gets no guide.
  compare("A* where turns cost: guided, alone",
          find({.open = open, .from = from, .to = to, .turn_cost = 2}),
          find({.open = open, .from = from, .to = to, .turn_cost = 2, .overestimates = true}));
  PathQuery straight{.open = plain, .from = from, .to = to, .clean_road = &no_road};
  for (const int turn_cost : {0, 3}) {
    straight.turn_cost = turn_cost;
    PathQuery full = straight;
    full.cost = &ones;
    compare(turn_cost == 0 ? "A* with no walls: steps to the goal, all"
                           : "A* with no walls: runs to the goal, all",
            find(straight), find(full));
  }
}

}  // namespace

int main() {
  compare_on("battle_tank", {45, 22});
  compare_on("caves", {512, 512});
}
