// The stages that take selections, tables and ranges.
#include <fmt/format.h>

#include <set>

#include "mapstage/rules.hpp"
#include "support/catch.hpp"
#include "support/maps.hpp"

using namespace mapstage;
using namespace mapstage::test;

namespace {

Pipeline extending(const std::string& base, const std::string& stages) {
  return pipeline_from("extends: " + base + "\nstages: [" + stages + "]");
}

/// The map after the stages, which must keep the rules.
std::string painted(const std::string& rows, const std::string& stages) {
  MapContext map;
  run_checked(pipeline_from("stages: [{use: load, rows: [" + rows + "]}, {use: free_cells}, " +
                            stages + "]"),
              1, map);
  return picture(map).substr(std::string_view("seed 1\n").size());
}

Mask cells_of(const Points& points, Rect bounds) {
  Mask cells(bounds);
  for (const Point& point : points) cells.set(point.cell);
  return cells;
}

}  // namespace

TEST_CASE("painted ground goes below things, and opens what it covers") {
  CHECK(painted("'E.o~~.P', '.^.~~..'", "{use: paint, tile: dirt, where: x > 0 and x < 4}") ==
        "E,o,~.P\n.^,,~..\n");
}

TEST_CASE("a painted wall spares spawns, takes the place of things, and divides only if it may") {
  const std::string rows = "'E..^..P', '.......', '.......'";
  CHECK(painted(rows, "{use: paint, tile: water, where: y == 0}") == "E~~~~~P\n.......\n.......\n");
  CHECK(painted(rows, "{use: paint, tile: water, where: x == 3}") == "E..~..P\n...~...\n.......\n");
  CHECK(painted(rows, "{use: paint, tile: water, where: x == 3, divides: true}") ==
        "E..~..P\n...~...\n...~...\n");
  CHECK(painted("'E.....', 'P#####'", "{use: paint, tile: wall}") == "E#####\nP#####\n");
  CHECK(painted("'E.####', 'P.####'", "{use: paint, tile: dirt, where: x == 2 or x == 4}") ==
        "E.,###\nP.,###\n");
}

TEST_CASE("paint can lay the first ground, and what it opens is free") {
  const MapContext map = pipeline_from(R"(stages: [{use: parameters, size: [8, 3]},
      {use: paint, tile: grass}, {id: wall, use: paint, tile: wall, where: y == 0},
      {use: free_cells}, {id: gap, use: paint, tile: dirt, where: y == 0 and x < 2}])")
                             .run(1);
  CHECK(map.get<Mask>("walkable").count() == 18);
  CHECK(map.get<Mask>("free").count() == 16);
}

TEST_CASE("a painted thing takes its cell, even before the free cells are marked") {
  for (const std::string marking : {"", "{use: free_cells},"}) {
    const MapContext map = pipeline_from(
                               "stages: [{use: parameters, size: [8, 3]}, {use: grass}, "
                               "{use: paint, tile: flower, where: y == 0}, " +
                               marking + "{use: scatter, tile: chest, spacing: 1}]")
                               .run(1);
    CHECK(map.get<Tiles>("tree").used().count() == 8);
    CHECK(map.get<Tiles>("items").used().count() == 14);
  }
}

TEST_CASE("any paint keeps the rules on any finished map") {
  const std::array tiles{"dirt", "water", "wall", "bridge", "road", "flower", "stone", "door"};
  const std::array selections{"true", "chance(0.3)", "not walkable and chance(0.7)", "x % 9 < 3",
                              "near(chance(0.01), 2)"};
  Random random(2);
  for (const std::string& base : builtin_configs()) {
    for (int round = 0; round < 25; ++round) {
      std::string stages;
      for (int i = 0; i < 3; ++i) {
        const char* tile = tiles[random.below(tiles.size())];
        stages += fmt::format("{{id: p{}, use: paint, tile: {}, where: '{}'}}, ", i, tile,
                              selections[random.below(selections.size())]);
      }
      INFO(base << " with seed " << round << ": " << stages);
      MapContext map;
      CHECK(error_of<GenerationError>([&] { run_checked(extending(base, stages), round, map); }) ==
            "no error");
    }
  }
}

TEST_CASE("paint opens no wide place that only a prefab's narrow door leads to") {
  const Pipeline pipeline = extending("arena", "{id: b, use: paint, where: chance(0.4)}");
  MapContext map;
  for (std::uint64_t seed = 1; seed <= 1000; ++seed)
    REQUIRE(error_of<GenerationError>([&] { pipeline.run(seed, map); }) == "no error");
}

TEST_CASE("where confines every stage that chooses cells") {
  const Pipeline pipeline = pipeline_from(R"(stages:
  - {use: parameters, size: [60, 30]}
  - {use: noise}
  - {use: biomes, biomes: [{tile: sand, where: y >= 20}, {tile: grass}]}
  - {use: spawns, where: sand}
  - {id: road, use: road_astar, waypoints: 0}
  - {use: free_cells}
  - {use: mask, layer: wanted, where: sand and x >= 30}
  - {use: towers, count: 3, min_player_distance: 0, where: wanted}
  - {use: patrol, where: x >= 30}
  - {use: items, clusters: 4, spread: 1, where: wanted}
  - {use: prefab, where: wanted, spacing: 4, pieces: [{rows: ['...', '.^.']}]}
  - {use: scatter, where: wanted})");
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const MapContext map = pipeline.run(seed);
    INFO(picture(map));
    const Rect bounds = map.frame().bounds;
    CHECK(map.get<Tiles>("ground").cells_of("sand").count() == 600);
    for (const char* spawn : {"enemy_start", "player_start"})
      CHECK(map.get<Points>(spawn)[0].cell.y >= 20);
    for (const Cell stop : map.get<Paths>("patrol")[0]) CHECK(stop.x >= 30);
    Mask placed = cells_of(map.get<Points>("towers"), bounds);
    for (const char* layer : {"items", "tree"}) placed |= map.get<Tiles>(layer).used();
    for (const Region& prefab : map.get<Regions>("prefabs")) placed.fill(prefab.rect);
    CHECK(placed.count() > 30);
    CHECK((placed -= map.get<Mask>("wanted")).count() == 0);
  }
  CHECK_CONTAINS(
      error_of<GenerationError>([] { extending("caves", "{id: spawns, where: x < 0}").run(1); }),
      "where leaves too few cells");
}

TEST_CASE("the short forms give the maps of the expressions that they stand for") {
  const auto hash = [](const std::string& base, const std::string& stage) {
    return hash_map(extending(base, stage).run(4));
  };
  CHECK(hash("island", "{use: scatter, on: [grass, hill], near: {forest: 3}, away: {road: 2}}") ==
        hash("island",
             "{use: scatter, where: '(grass or hill) and near(forest, 3) and not near(road, 2)'}"));
  const std::string biomes = "{id: more, use: biomes, after: biomes, biomes: [{tile: dirt, ";
  CHECK(hash("island", biomes + "min: {height: 300}, max: {moisture: 500}}]}") ==
        hash("island", biomes + "where: height >= 300 and moisture <= 500}]}"));

  const MapContext map = pipeline_from(R"(stages: [{use: parameters, size: [12, 6]}, {use: grass},
      {use: wfc, window: 2, rows: [':::', ':::', ':::'], keep: x < 4},
      {use: mask, where: sand and x < 4 or grass and x > 5 and x < 10}])")
                             .run(1);
  INFO(picture(map));
  CHECK(map.get<Mask>("mask").count() == 0);
}

TEST_CASE("a table draws its rows by weight, where they may go") {
  const MapContext map = pipeline_from(R"(
params: {depth: 1}
stages:
  - {use: parameters, size: [200, 100]}
  - {use: grass}
  - {use: free_cells}
  - use: scatter
    points: enemies
    tile: none
    spacing: 2
    where: y < 80
    table:
      - {weight: 3, properties: {kind: bat, health: 2, flies: true}}
      - {weight: depth, properties: {kind: ogre}, tile: barrel, where: x >= 100}
      - {weight: depth - 1, properties: {kind: dragon}})")
                             .run(1);
  int east = 0;
  int ogres = 0;
  for (const Point& enemy : map.get<Points>("enemies")) {
    const Value properties = enemy.properties;
    const bool is_ogre = properties["kind"].text() == "ogre";
    REQUIRE(enemy.cell.y < 80);
    REQUIRE(map.get<Tiles>("items").used().test(enemy.cell) == is_ogre);
    REQUIRE((is_ogre
                 ? enemy.cell.x >= 100
                 : properties["health"].get<std::int64_t>() && properties["flies"].get<bool>()));
    east += enemy.cell.x >= 100 ? 1 : 0;
    ogres += is_ogre ? 1 : 0;
  }
  CHECK(std::abs(double(ogres) / east - 0.25) < 0.04);

  const auto error = [](const std::string& table) {
    return error_of([&] { extending("caves", "{use: scatter, table: " + table + "}"); });
  };
  CHECK_CONTAINS(error("[{weight: 0}]"), "a weight above 0");
  CHECK_CONTAINS(error("[{properties: {a: 1}}]"), "name a layer in points");
}

TEST_CASE("a range draws a count for each seed, and a range of one draws nothing") {
  const Pipeline pipeline = extending(
      "battle_tank", "{id: towers, count: [3, 6]}, {use: scatter, points: loot, count: [0, 2]}");
  std::set<std::size_t> towers;
  std::set<std::size_t> loot;
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    towers.insert(pipeline.run(seed).get<Points>("towers").size());
    loot.insert(pipeline.run(seed).get<Points>("loot").size());
  }
  CHECK(towers == std::set<std::size_t>{3, 4, 5, 6});
  CHECK(loot == std::set<std::size_t>{0, 1, 2});
  CHECK(hash_map(pipeline_of("battle_tank", {"towers.count=[8, 8]"}).run(1)) ==
        hash_map(pipeline_of("battle_tank").run(1)));
  CHECK_CONTAINS(error_of([] { pipeline_of("battle_tank", {"towers.count=[6, 3]"}); }),
                 "the lower number first");
}
