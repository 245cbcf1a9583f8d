// Stages in random orders: whatever the pipeline accepts gives a right map or a clear error.
#include <fmt/format.h>

#include "support/sweep.hpp"

namespace mapstage::test {
namespace {

const std::vector<std::string> starts{
    "{use: parameters, size: [31, 19]}", "{use: parameters, size: [66, 12]}",
    R"({use: load, rows: ['E..^....#.......^...', '.o....~~#..^........', '....^.~~....o...##..',
                          '..........^.....##..', '.##..^......~.......', '.##.....o...~..^...P']})",
    "{use: load, file: battle.json}", "{use: load, file: caves.json}"};

Pipeline pipeline_with(const std::string& stages) {
  static const Files files{
      {"battle.json", write_map(pipeline_of("battle_tank").run(1), "json").bytes},
      {"caves.json", write_map(pipeline_of("caves").run(1), "json").bytes}};
  return pipeline_from("stages: [" + stages + "]", files);
}

/// Each of these leaves the ground in one piece, or is followed by `connect`.
const std::vector<std::vector<std::string>> moves{
    {"use: grass"},
    {"use: cellular, fill: 0.4", "use: connect"},
    {"use: cellular, mode: dig", "use: connect, width: 2"},
    {"use: bsp, room_size: [3, 6]", "use: connect, min_area: 0"},
    {"use: noise, scale: 6", "use: biomes", "use: connect"},
    {"use: wfc, window: 2, wrap: true, legend: {f: {tile: fern, layer: ferns}},"
     " rows: ['......', '.##.f.', '.##...', '....^.', '.o....']",
     "use: connect"},
    {"use: spawns"},
    {"use: symmetry"},
    {"use: symmetry, mode: left_right"},
    {"use: connect, width: 3, min_area: 30"},
    {"use: safe_area"},
    {"use: border"},
    {"use: road_astar, waypoints: 1"},
    {"use: road_maze, waypoints: 0"},
    {"use: road_network, waypoints: 2"},
    {"use: road_spline, waypoints: 1"},
    {"use: road_walk, waypoints: 0"},
    {"use: free_cells"},
    {"use: items, clusters: 2"},
    {"use: scatter, tile: fern, layer: ferns, spacing: 2"},
    {"use: scatter, tile: stone"},
    {"use: prefab, spacing: 6, pieces: [{rows: ['#.', 'o^']}]"},
    {"use: towers, count: 2, min_player_distance: 0"},
    {"use: paint, tile: dirt, where: chance(0.3), divides: false"},
    {"use: paint, tile: water, where: x % 7 < 2 and y > 3, divides: false"},
    {"use: paint, tile: stone, where: chance(0.1), divides: false"},
    {"use: patrol, points: 2"}};

std::string random_stages(Random& random) {
  std::string stages = starts[random.below(starts.size())];
  for (int tried = 0, id = 0; tried < 16; ++tried) {
    std::string longer = stages;
    for (const std::string& keys : moves[random.below(moves.size())])
      longer += fmt::format(",\n{{id: s{}, {}}}", ++id, keys);
    if (error_of([&] { pipeline_with(longer); }) == "no error") stages = longer;
  }
  return stages;
}

/// The checker knows things by the usual layers alone.
void check_ferns(const MapContext& map) {
  const auto* ferns = map.find<Tiles>("ferns");
  if (!ferns) return;
  Mask right = map.get<Mask>("walkable");
  if (const auto* road = map.find<Tiles>("road")) right -= road->used();
  Mask wrong = ferns->used();
  CHECK((wrong -= right).count() == 0);
}

}  // namespace

TEST_CASE("stages in any order that is accepted give a right map or an error") {
  Random random(11);
  constexpr int rounds = 400;
  int maps = 0;
  for (int round = 0; round < rounds; ++round) {
    const std::string yaml = random_stages(random);
    INFO(yaml << "\nwith seed " << round);
    MapContext map;
    const std::string error =
        error_of<GenerationError>([&] { pipeline_with(yaml).run(round, map); });
    if (error != "no error" || !map.find_layer("walkable")) continue;
    INFO(picture(map));
    CHECK_CONTAINS("<" + broken_rule(map, {}) + ">", "<>");
    check_ferns(map);
    ++maps;
  }
  CHECK(maps > rounds / 2);
}

}  // namespace mapstage::test
