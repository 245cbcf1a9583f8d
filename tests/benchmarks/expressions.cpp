// A selection of six terms, and `walk` beside libtcod's Dijkstra. Times are the best of several
// runs, in CPU time. The selection's inputs and result go to the file that is named, for
// expressions.py to time NumPy on.
#include <fmt/format.h>
#include <libtcod/fov.h>
#include <libtcod/path.h>

#include <fstream>

#include "best_time.hpp"
#include "mapstage/mapstage.hpp"

namespace {

using namespace mapstage;

/// Runs the last stage again on the finished map.
double last_stage_ms(const Pipeline& pipeline, MapContext& map) {
  pipeline.run(1, map);
  const Step& step = pipeline.steps().back();
  const std::function<bool()> never;
  Run run(map, step.id, Random(1), never);
  return bench::best_ms(9, [&] { step.stage->run(run); });
}

/// Writes four grids of 32-bit numbers, and gives the time.
double time_selection(const char* path) {
  const Pipeline pipeline(parse_config(R"(stages:
  - {use: parameters, size: [2048, 2048]}
  - {id: height, use: noise, layer: height, scale: 40}
  - {id: moisture, use: noise, layer: moisture, scale: 25}
  - use: biomes
    biomes:
      - {tile: water, max: {height: 400}}
      - {tile: mountain, min: {height: 700}}
      - {tile: forest, min: {moisture: 550}}
      - {tile: grass}
  - use: mask
    where: >
      (grass or forest) and near(water, 3) and not near(mountain, 1)
      and height > 420 and moisture < 600)"),
                          builtin_registry());
  MapContext map;
  const double ours = last_stage_ms(pipeline, map);

  const Tiles& ground = map.get<Tiles>("ground");
  Field tiles(ground.bounds());
  Field chosen(ground.bounds());
  int code = 0;
  for (const char* name : {"water", "mountain", "forest", "grass"}) {
    ground.cells_of(name).for_each([&](Cell cell) { tiles.set(cell, code); });
    ++code;
  }
  map.get<Mask>("mask").for_each([&](Cell cell) { chosen.set(cell, 1); });
  std::ofstream file(path, std::ios::binary);
  for (const Field& grid : {tiles, map.get<Field>("height"), map.get<Field>("moisture"), chosen}) {
    file.write(reinterpret_cast<const char*>(grid.values().data()),
               std::streamsize(grid.values().size_bytes()));
  }
  return ours;
}

/// False if the two disagree on a cell.
bool compare_walk() {
  constexpr int side = 1024;
  const Pipeline pipeline(parse_config(R"(stages: [{use: parameters, size: [1024, 1024]},
      {use: cellular}, {use: connect}, {use: spawns},
      {use: field, value: walk(player_start), missing: -1}])"),
                          builtin_registry());
  MapContext map;
  const double ours = last_stage_ms(pipeline, map);

  TCOD_map_t cave = TCOD_map_new(side, side);
  map.get<Mask>("walkable").for_each([&](Cell cell) {
    TCOD_map_set_properties(cave, cell.x, cell.y, true, true);
  });
  TCOD_dijkstra_t peer = TCOD_dijkstra_new(cave, 0);
  const Cell start = map.get<Points>("player_start")[0].cell;
  const double theirs = bench::best_ms(5, [&] { TCOD_dijkstra_compute(peer, start.x, start.y); });
  const Field& steps = map.get<Field>("field");
  bool same = true;
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x)
      same = same && std::lround(TCOD_dijkstra_get_distance(peer, x, y)) == steps.get({x, y});
  }
  TCOD_dijkstra_delete(peer);
  TCOD_map_delete(cave);
  fmt::print("{:<44} {:>9.2f} {:>9.2f} {:>6.1f}×\n", "walk, 1024² cave; libtcod's Dijkstra", ours,
             theirs, theirs / ours);
  return same;
}

}  // namespace

int main(int count, char** arguments) {
  if (count > 1) {
    fmt::print("{}\n", time_selection(arguments[1]));
  } else if (!compare_walk()) {
    fmt::print(stderr, "the distances differ\n");
    return 1;
  }
}
