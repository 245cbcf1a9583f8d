// PathFinder beside libtcod's A*, on the same grids and queries. Times are the best of five
// passes over the queries, in CPU time.
#include <fmt/format.h>
#include <libtcod/fov.h>
#include <libtcod/path.h>

#include "best_time.hpp"
#include "mapstage/path_finder.hpp"
#include "mapstage/random.hpp"

namespace {

using namespace mapstage;

struct Workload {
  const char* name;
  Size size;
  double walls;
  bool costs;
  /// How far the goal may be from the start along each axis.
  int reach;
  int queries;
};

void compare(const Workload& work) {
  Random random(1);
  const Rect bounds{0, 0, work.size.width, work.size.height};
  Mask open(bounds);
  Field cost(bounds);
  TCOD_map_t map = TCOD_map_new(bounds.width, bounds.height);
  for (int y = 0; y < bounds.height; ++y) {
    for (int x = 0; x < bounds.width; ++x) {
      open.set({x, y}, !random.chance(work.walls));
      cost.set({x, y}, open.test({x, y}) ? random.between(1, 9) : 0);
      TCOD_map_set_properties(map, x, y, true, open.test({x, y}));
    }
  }

  PathFinder finder;
  std::vector<PathQuery> queries;
  while (std::ssize(queries) < work.queries) {
    const Cell from{random.below(bounds.width), random.below(bounds.height)};
    const Rect near = Rect{from.x, from.y, 1, 1}.grown(work.reach).clipped(bounds);
    const PathQuery query{open,
                          from,
                          {near.x + random.below(near.width), near.y + random.below(near.height)},
                          work.costs ? &cost : nullptr};
    if (open.test(from) && !finder.find(query).empty()) queries.push_back(query);
  }

  const auto cost_of = [](int, int, int x, int y, void* field) {
    return float(static_cast<Field*>(field)->get({x, y}));
  };
  TCOD_path_t peer =
      work.costs ? TCOD_path_new_using_function(bounds.width, bounds.height, cost_of, &cost, 0)
                 : TCOD_path_new_using_map(map, 0);
  const double ours = bench::best_ms(5, [&] {
    for (const PathQuery& query : queries) finder.find(query);
  });
  const double theirs = bench::best_ms(5, [&] {
    for (const PathQuery& query : queries)
      TCOD_path_compute(peer, query.from.x, query.from.y, query.to.x, query.to.y);
  });
  fmt::print("{:<28} {:>10.2f} {:>10.2f} {:>6.2f}×\n", work.name, ours * 1e3 / work.queries,
             theirs * 1e3 / work.queries, theirs / ours);
  TCOD_path_delete(peer);
  TCOD_map_delete(map);
}

}  // namespace

int main() {
  fmt::print("{:<28} {:>10} {:>10} {:>7}\n", "Path search, µs a query", "Mapstage", "libtcod",
             "ratio");
  compare({"45×22, empty", {45, 22}, 0, false, 45, 10000});
  compare({"512², 20% walls", {512, 512}, 0.2, false, 512, 60});
  compare({"512², walls and costs 1–9", {512, 512}, 0.2, true, 512, 30});
  compare({"512², walls, short queries", {512, 512}, 0.2, false, 8, 5000});
}
