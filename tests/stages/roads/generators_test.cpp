#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "support/sweep.hpp"

using namespace mapstage;
using namespace mapstage::test;

namespace {

using Rows = std::vector<std::string>;

std::string any_generator() {
  return GENERATE("road_maze", "road_network", "road_spline", "road_walk");
}

Pipeline battle(const std::string& generator, std::vector<std::string> settings = {}) {
  settings.insert(settings.begin(), "road.use=" + generator);
  return pipeline_of("battle_tank", settings);
}

Pipeline on_ground(const Rows& rows, const std::string& road) {
  return pipeline_from(fmt::format("stages: [{{use: drawn, rows: ['{}']}}, {{use: {}}}]",
                                   fmt::join(rows, "', '"), road));
}

struct Shape {
  double cells = 0;
  double loops = 0;
  double turns = 0;
  double route = 0;
};

Shape mean_shape(const Pipeline& pipeline, int seeds = 100) {
  Shape sum;
  for (int seed = 0; seed < seeds; ++seed) {
    const MapContext map = pipeline.run(seed);
    const Mask& road = map.get<Tiles>("road").used();
    const auto route = map.get<Paths>("route")[0];
    sum.cells += double(road.count());
    sum.route += double(route.size());
    // Euler: loops = edges - vertices + 1.
    sum.loops += 1;
    road.for_each([&](Cell cell) { sum.loops += std::popcount(road.sides(cell)) / 2.0 - 1; });
    for (std::size_t i = 2; i < route.size(); ++i)
      sum.turns += route[i] - route[i - 1] == route[i - 1] - route[i - 2] ? 0 : 1;
  }
  return {sum.cells / seeds, sum.loops / seeds, sum.turns / seeds, sum.route / seeds};
}

/// Open ground with walls of random length, and the spawns in opposite corners.
Rows walled_ground(Random& random) {
  Rows rows(24, std::string(48, '.'));
  for (int wall = 0; wall < 22; ++wall) {
    Cell cell{random.between(1, 46), random.between(1, 22)};
    const Cell step = steps[random.below(4U)];
    for (int left = random.between(1, 9); left > 0 && Rect{1, 1, 46, 22}.contains(cell); --left) {
      rows[cell.y][cell.x] = '#';
      cell = cell + step;
    }
  }
  rows.front().front() = 'E';
  rows.back().back() = 'P';
  return rows;
}

}  // namespace

TEST_CASE("every generator gives a right battle map for every seed") {
  const std::string generator = any_generator();
  INFO(generator);
  Expected expected = battle_expected();
  CHECK(sweep(battle(generator), expected, 600) == 0);
  expected.clean = false;
  CHECK(sweep(battle(generator, {"road.clean=false"}), expected, 100) == 0);
}

TEST_CASE("the count of waypoints is exact") {
  const std::string generator = any_generator();
  const int count = GENERATE(0, 1, 2, 20, 60);
  CAPTURE(generator, count);
  Expected expected = battle_expected();
  expected.waypoints = count;
  CHECK(sweep(battle(generator, {fmt::format("road.waypoints={}", count)}), expected, 30) == 0);
}

TEST_CASE("generators work on thin maps, and round a word's width") {
  const std::string generator = any_generator();
  const auto size = GENERATE("45, 1", "45, 2", "45, 3", "5, 40", "3, 30", "9, 9", "63, 17", "64, 9",
                             "65, 11", "129, 31");
  CAPTURE(generator, size);
  const std::string yaml = fmt::format(
      "stages: [{{use: parameters, size: [{}]}}, {{use: grass}}, {{use: {}}}]", size, generator);
  CHECK(sweep(pipeline_from(yaml), {.waypoints = 5}, 30) == 0);
}

TEST_CASE("generators go round walls") {
  const std::string generator = any_generator();
  const bool clean = GENERATE(true, false);
  CAPTURE(generator, clean);
  Random random(7);
  for (int round = 0; round < 15; ++round) {
    const Pipeline pipeline =
        on_ground(walled_ground(random), fmt::format("{}, clean: {}", generator, clean));
    CHECK(sweep(pipeline, {.clean = clean, .waypoints = 5, .one_piece = false}, 6) == 0);
  }
}

TEST_CASE("generators find their way through caves and dungeons") {
  const std::string generator = any_generator();
  const auto terrain = GENERATE("caves", "dungeon");
  CAPTURE(generator, terrain);
  const Pipeline pipeline = pipeline_of(terrain, {"road.use=" + generator, "road.waypoints=5"});
  CHECK(sweep(pipeline, {.waypoints = 5}, 40) == 0);
}

TEST_CASE("generators follow a corridor, and name a wall that parts the spawns") {
  const std::string generator = any_generator();
  INFO(generator);
  const Rows corridor{"E....#...", "####.#.#.", ".....#.#.", ".#####.#.", ".......#P"};
  CHECK(sweep(on_ground(corridor, generator), {.waypoints = 5}, 20) == 0);
  const Pipeline parted = on_ground({"E...#....", "....#....", "....#...P"}, generator);
  CHECK_CONTAINS(error_of<GenerationError>([&] { parted.run(1); }), "no open way leads");
}

TEST_CASE("generators keep off things that were placed first") {
  const std::string generator = any_generator();
  INFO(generator);
  const Pipeline pipeline = pipeline_from(fmt::format(
      "stages: [{{use: parameters}}, {{use: grass}}, {{use: safe_area}}, {{use: free_cells}},"
      "{{use: items, layer: tree, tile: tree, clusters: 15, blocks: false}}, {{use: {}}}]",
      generator));
  CHECK(sweep(pipeline, {.waypoints = 5}, 60) == 0);
}

TEST_CASE("generators add cleanly to an earlier road") {
  const std::string generator = any_generator();
  INFO(generator);
  const Pipeline pipeline = pipeline_from(
      fmt::format("stages: [{{use: parameters}}, {{use: grass}},"
                  "{{use: road_astar, layers: {{route: first, waypoints: stops}}}}, {{use: {}}}]",
                  generator));
  CHECK(sweep(pipeline, {.waypoints = 5}, 100) == 0);
}

TEST_CASE("random road settings give a right map or an error") {
  Random random(3);
  int errors = 0;
  constexpr int rounds = 400;
  for (int round = 0; round < rounds; ++round) {
    const Size size{random.between(2, 70), random.between(1, 30)};
    const Expected expected{.clean = random.chance(0.7), .waypoints = random.between(0, 9)};
    const int whole = random.between(1, 6);
    const double share = random.below(11) / 10.0;
    const std::array roads{fmt::format("maze, spacing: {}, braid: {}", whole + 1, share),
                           fmt::format("network, turn_cost: {}, extra_links: {}", whole, share * 3),
                           fmt::format("spline, roundness: {}", share),
                           fmt::format("walk, gap: {}, meander: {}", whole, share * 10)};
    const std::string yaml = fmt::format(
        "stages: [{{use: parameters, size: [{}, {}]}}, {{use: grass}},"
        "{{use: road_{}, clean: {}, waypoints: {}}}]",
        size.width, size.height, roads[round % 4], expected.clean, *expected.waypoints);
    INFO(yaml);
    errors += sweep(pipeline_from(yaml), expected, 2);
  }
  CHECK(errors < rounds / 5);
}

TEST_CASE("each generator has a shape of its own") {
  const Shape astar = mean_shape(battle("road_astar"));
  const Shape walk = mean_shape(battle("road_walk"));
  CHECK(walk.loops == 0);
  CHECK(walk.cells == walk.route);
  CHECK(walk.route > 1.4 * astar.route);
  CHECK(mean_shape(battle("road_network")).loops > astar.loops + 3);
  CHECK(mean_shape(battle("road_maze")).cells > 2 * astar.cells);
  CHECK(mean_shape(battle("road_spline")).turns > 3 * astar.turns);
}

TEST_CASE("settings do what their help says") {
  const auto shape = [](const char* generator, const std::string& setting) {
    return mean_shape(battle(generator, {"road." + setting}), 30);
  };
  CHECK(shape("road_walk", "meander=0").route == 44);
  CHECK(shape("road_walk", "waypoints=0").route > 70);
  CHECK(shape("road_walk", "waypoints=10").route > shape("road_walk", "waypoints=2").route + 30);
  CHECK(shape("road_network", "extra_links=1").loops >
        shape("road_network", "extra_links=0").loops + 4);
  CHECK(shape("road_maze", "braid=1").loops > shape("road_maze", "braid=0").loops + 3);
  CHECK(shape("road_maze", "spacing=3").cells > shape("road_maze", "spacing=6").cells + 50);
  CHECK(shape("road_spline", "roundness=1").route > shape("road_spline", "roundness=0").route);
}

TEST_CASE("a walk does not touch itself among walls, or says that it has no room") {
  Random random(11);
  for (int round = 0; round < 10; ++round) {
    const Shape shape = mean_shape(on_ground(walled_ground(random), "road_walk, gap: 1"), 10);
    CHECK(shape.loops == 0);
    CHECK(shape.route > 100);
  }
  CHECK_CONTAINS(error_of<GenerationError>([] { on_ground({"E...P"}, "road_walk").run(1); }),
                 "room for only 3 of the 5 waypoints");
}

TEST_CASE("a reused context gives the same maps as a new one") {
  const Pipeline pipeline = battle(any_generator());
  MapContext reused;
  std::set<std::uint64_t> roads;
  for (int seed = 0; seed < 50; ++seed) {
    pipeline.run(seed, reused);
    CHECK(hash_map(reused) == hash_map(pipeline.run(seed)));
    roads.insert(hash_layer(*reused.find_layer("road")));
  }
  CHECK(roads.size() == 50);
}
