#include <fmt/format.h>

#include <set>

#include "support/catch.hpp"
#include "support/checker.hpp"
#include "support/maps.hpp"

using namespace mapstage;
using namespace mapstage::test;

namespace {

Pipeline road_over(std::string_view rows, std::string_view settings) {
  return pipeline_from(
      fmt::format("stages: [{{use: drawn, rows: [{}]}}, {{use: road_astar, {}}}]", rows, settings));
}

std::string drawing_of(const Pipeline& pipeline) {
  return write_map(pipeline.run(1), "ascii").bytes;
}

std::string failure_of(const Pipeline& pipeline) {
  return error_of<GenerationError>([&] { pipeline.run(1); });
}

}  // namespace

TEST_CASE("key points keep the recipe's places") {
  for (const char* config : {"battle_tank", "classic"}) {
    const MapContext map = pipeline_of(config).run(1);
    CHECK(map.get<Points>("enemy_start").at(0).cell == Cell{1, 8});
    CHECK(map.get<Points>("player_start").at(0).cell == Cell{44, 8});
    CHECK(map.get<Regions>("road_area").at(0).rect == Rect::spanning({4, 2}, {39, 19}));
    CHECK(map.frame().bounds == Rect{-1, -1, 47, 24});
    CHECK(map.get<Tiles>("border").used().count() == 47 * 24 - 45 * 22);
    CHECK(map.get<Tiles>("grass").used().count() == std::size_t{47} * 24);
    CHECK(map.get<Mask>("safe").count() == 12 + 9);
  }
  CHECK(pipeline_of("battle_tank", {"parameters.size=[89, 43]"})
            .run(1)
            .get<Points>("player_start")
            .at(0)
            .cell == Cell{88, 16});
}

TEST_CASE("the road goes round walls and follows the cost field") {
  CHECK(drawing_of(road_over("'E#...', '.#.#.', '...#P'", "waypoints: 0, turn_cost: 0")) ==
        "E#===\n=#=#=\n===#P\n");
  CHECK(drawing_of(road_over("'E999P', '.999.', '.....'", "waypoints: 0, turn_cost: 0")) ==
        "E...P\n=...=\n=====\n");
  CHECK(drawing_of(road_over("'E999P', '.999.', '.....'", "waypoints: 0, turn_cost: 50")) ==
        "E===P\n.....\n.....\n");
}

TEST_CASE("waypoints that cannot be reached are drawn again") {
  const Pipeline pipeline = road_over(
      "'E.......#......', '........#......', '........#......', '.......P#......'", "waypoints: 4");
  for (int seed = 0; seed < 200; ++seed)
    CHECK(broken_rule(pipeline.run(seed), {.waypoints = 4, .one_piece = false}).empty());
}

TEST_CASE("a road laid after the items goes round them all") {
  const Pipeline pipeline = pipeline_from(
      "stages: [use: parameters, use: grass, use: safe_area, use: free_cells,"
      " {use: items, layer: tree, tile: tree, blocks: false, clusters: 30}, use: road_astar, use: "
      "towers]");
  for (int seed = 0; seed < 200; ++seed)
    CHECK(broken_rule(pipeline.run(seed), {.waypoints = 5, .towers = 8, .safe_radius = 2}).empty());
}

TEST_CASE("what cannot be done is an error with its mend") {
  CHECK_CONTAINS(failure_of(road_over("'E#P'", "waypoints: 0")),
                 "no open way leads from enemy_start to player_start");
  CHECK_CONTAINS(failure_of(road_over("'E.P'", "waypoints: 2")),
                 "room for only 1 of the 2 waypoints");
  CHECK_CONTAINS(failure_of(road_over("'E.P', '#.#'", "waypoints: 2")), "set clean: false");
  CHECK(drawing_of(road_over("'E.P', '#.#'", "waypoints: 2, clean: false")) == "E=P\n#=#\n");
  CHECK_CONTAINS(failure_of(pipeline_of("battle_tank", {"towers.count=500"})),
                 "of the 500 towers: lower count");
  CHECK_CONTAINS(failure_of(pipeline_of("battle_tank", {"stones.clusters=5000"})),
                 "of the 5000 clusters");
  CHECK_CONTAINS(failure_of(pipeline_of("battle_tank", {"patrol.points=5000"})),
                 "5000 distinct patrol points");
}

TEST_CASE("waves have their sizes, shares, speeds and routes") {
  const MapContext map =
      pipeline_of("classic", {"waves.count=3", "waves.enemies=300", "waves.growth=100"}).run(1);
  std::map<std::string, int> counts;
  for (const Properties& properties : map.get<Records>("waves")) {
    const Value row = properties;
    ++counts[row["wave"].text()];
    ++counts[row["kind"].text()];
    ++counts["speed " + row["speed"].text()];
    std::set<std::string> stops;
    for (const Value& stop : row["patrol"].items()) {
      const Cell cell{std::stoi(stop.items().at(0).text()), std::stoi(stop.items().at(1).text())};
      if (map.get<Tiles>("road").used().test(cell)) stops.insert(stop.text());
    }
    REQUIRE(stops.size() == 5);
  }
  CHECK((counts["1"] == 300 && counts["2"] == 400 && counts["3"] == 500));
  CHECK(std::abs(counts["missile"] - 360) < 60);
  CHECK((counts.contains("speed 100") && counts.contains("speed 150") &&
         counts.size() == 3 + 2 + 51));
}
