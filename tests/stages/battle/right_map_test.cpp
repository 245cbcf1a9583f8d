#include <fmt/format.h>

#include "support/sweep.hpp"

using namespace mapstage;
using namespace mapstage::test;

TEST_CASE("every seed of the battle map is right") {
  CHECK(sweep(pipeline_of("battle_tank"), battle_expected(), 5000) == 0);
}

TEST_CASE("the classic map is right but for its unclean road") {
  Expected expected = battle_expected();
  expected.clean = false;
  CHECK(sweep(pipeline_of("classic"), expected, 1000) == 0);
  int unclean = 0;
  for (int seed = 0; seed < 50; ++seed)
    unclean += broken_rule(pipeline_of("classic").run(seed), battle_expected()).empty() ? 0 : 1;
  CHECK(unclean > 10);
}

TEST_CASE("the battle map keeps the recipe's averages") {
  const Pipeline pipeline = pipeline_of("battle_tank");
  constexpr int seeds = 3000;
  std::map<std::string, double> mean;
  for (int seed = 0; seed < seeds; ++seed) {
    const MapContext map = pipeline.run(seed);
    for (const char* layer : {"road", "items", "tree"})
      mean[layer] += double(map.get<Tiles>(layer).used().count()) / seeds;
  }
  CHECK((mean["road"] >= 68 && mean["road"] <= 90));
  CHECK(std::abs(mean["items"] - 22.6) < 2.26);
  CHECK(std::abs(mean["tree"] - 14.0) < 1.4);
}

TEST_CASE("narrow and odd sizes, and those round a word's width, give right maps") {
  const auto size = GENERATE("61, 9", "62, 23", "63, 17", "64, 64", "65, 11", "66, 30", "126, 7",
                             "127, 13", "129, 31", "200, 3", "17, 15", "13, 90", "301, 77");
  INFO(size);
  CHECK(sweep(pipeline_of("battle_tank", {fmt::format("parameters.size=[{}]", size)}),
              battle_expected(), 150) == 0);
}

TEST_CASE("the road alone works on the thinnest maps") {
  const auto size = GENERATE("45, 1", "45, 2", "45, 3", "5, 40", "3, 30", "7, 7");
  INFO(size);
  const std::string yaml = fmt::format(
      "stages: [{{use: parameters, size: [{}]}}, {{use: grass}}, {{use: road_astar}}]", size);
  CHECK(sweep(pipeline_from(yaml), {.waypoints = 5}, 200) == 0);
}

TEST_CASE("crowded settings give right maps") {
  Expected expected = battle_expected();
  SECTION("a road through many waypoints") {
    expected.waypoints = 60;
    CHECK(sweep(pipeline_of("battle_tank", {"road.waypoints=60"}), expected, 300) == 0);
  }
  SECTION("stones on much of the ground") {
    CHECK(sweep(pipeline_of("battle_tank", {"stones.clusters=120", "trees.clusters=20"}), expected,
                300) == 0);
  }
  SECTION("towers all along the road") {
    expected.towers = 55;
    CHECK(sweep(pipeline_of("battle_tank", {"towers.count=55"}), expected, 300) == 0);
  }
}

TEST_CASE("random settings give a right map or an error") {
  Random random(2024);
  int errors = 0;
  constexpr int rounds = 300;
  for (int round = 0; round < rounds; ++round) {
    const Size size{random.between(2, 70), random.between(1, 30)};
    const Expected expected{.clean = random.chance(0.7),
                            .waypoints = random.between(0, 9),
                            .towers = random.between(0, 12),
                            .patrol_points = random.between(1, 6),
                            .tower_distance = random.between(0, 500),
                            .safe_radius = random.between(0, 4)};
    const std::vector<std::string> settings{
        fmt::format("parameters.size=[{}, {}]", size.width, size.height),
        fmt::format("road.clean={}", expected.clean),
        fmt::format("road.waypoints={}", *expected.waypoints),
        fmt::format("road.turn_cost={}", random.below(6)),
        fmt::format("towers.count={}", *expected.towers),
        fmt::format("patrol.points={}", *expected.patrol_points),
        fmt::format("towers.min_player_distance={}", expected.tower_distance),
        fmt::format("safe_area.radius={}", *expected.safe_radius),
        fmt::format("stones.clusters={}", random.below(size.width * size.height / 6 + 1)),
        fmt::format("stones.spread={}", random.below(11) / 10.0)};
    CAPTURE(settings);
    errors += sweep(pipeline_of("battle_tank", settings), expected, 4);
  }
  CHECK(errors < rounds);
}

TEST_CASE("the checker finds each kind of flaw") {
  MapContext map = pipeline_of("battle_tank").run(1);
  const auto layer = [&](std::string_view name) -> LayerData& {
    return map.layers()[map.find_layer(name) - map.layers().data()].data;
  };
  auto& walkable = std::get<Mask>(layer("walkable"));
  auto& road = std::get<Tiles>(layer("road"));
  auto& towers = std::get<Points>(layer("towers"));
  std::get<Mask>(layer("free")).fill(map.frame().bounds, false);
  std::string flaw;
  SECTION("an invisible wall") {
    walkable.clear({1, 9});
    flaw = "visibly blocked";
  }
  SECTION("stacked towers") {
    walkable.set(towers[1].cell);
    towers[1] = towers[0];
    flaw = "share a cell";
  }
  SECTION("a dead end") {
    road.set(
        road.get({44, 7}) == no_tile && road.get({43, 7}) == no_tile ? Cell{44, 7} : Cell{44, 9},
        1);
    flaw = "dead end";
  }
  SECTION("a block of road") {
    road.fill({0, 7, 2, 2}, 1);
    flaw = "2x2";
  }
  SECTION("a sealed pocket") {
    for (const Cell cell : {Cell{0, 20}, Cell{1, 21}}) {
      std::get<Tiles>(layer("items")).set(cell, 1);
      walkable.clear(cell);
    }
    flaw = "cut off";
  }
  CHECK_CONTAINS(broken_rule(map, battle_expected()), flaw);
}
