#include "mapstage/rules.hpp"
#include "mapstage/walks.hpp"
#include "support/catch.hpp"
#include "support/maps.hpp"

using namespace mapstage;
using namespace mapstage::test;

namespace {

MapContext made(const std::string& parameters, const std::string& later, int seed = 1) {
  MapContext map;
  run_checked(pipeline_from("stages: [{use: parameters, size: [41, 41], " + parameters +
                            "}, {use: grass}, " + later + "]"),
              seed, map);
  return map;
}

std::vector<Cell> cells(const MapContext& map, std::string_view layer) {
  std::vector<Cell> all;
  for (const Point& point : map.get<Points>(layer)) all.push_back(point.cell);
  return all;
}

}  // namespace

TEST_CASE("parameters takes a list of spawns, in any unit") {
  const MapContext map =
      made("enemy_start: [[1, 2], {pixel: [64, 640]}, {percent: [50, 100]}]", "{use: road_astar}");
  CHECK(cells(map, "enemy_start") == std::vector<Cell>{{1, 2}, {1, 10}, {20, 40}});
  CHECK_CONTAINS(error_of([] { made("enemy_start: [[1, 2], [1, 2]]", ""); }),
                 "two places of enemy_start are both at (1, 2)");
}

TEST_CASE("a map may have no spawns") {
  const MapContext map = made("enemy_start: [], player_start: []",
                              "{use: spawns}, {use: safe_area}, {use: road_maze}");
  CHECK(cells(map, "enemy_start").empty());
  CHECK(map.get<Paths>("route").empty());
  CHECK(map.get<Tiles>("road").used().count() == 0);
  CHECK_CONTAINS(error_of<GenerationError>([] { made("player_start: []", "{use: road_maze}"); }),
                 "player_start is empty");
}

TEST_CASE("spawns of any layer go far apart, and each gets a safe area") {
  for (int seed = 0; seed < 20; ++seed) {
    const MapContext map = made("enemy_start: [], player_start: []",
                                "{use: spawns, count: {players: 4}}, {use: safe_area}", seed);
    const std::vector<Cell> players = cells(map, "players");
    REQUIRE(players.size() == 4);
    for (const Cell one : players) {
      CHECK(map.get<Mask>("safe").test(one + Cell{1, 1}));
      for (const Cell other : players) CHECK((one == other || manhattan(one, other) >= 38));
    }
  }
}

TEST_CASE("a rule moves every point of its layer") {
  const MapContext map = made("enemy_start: [[0, 0], [0, 20]]", "{use: spawns, enemy: nearest}");
  CHECK(cells(map, "enemy_start") == std::vector<Cell>{{1, 1}, {1, 20}});
}

TEST_CASE("each of many spawns goes to the last cell that a search from the others finds") {
  const std::string terrain = GENERATE("", "{use: cellular}, {use: connect}, ");
  const MapContext map = made("enemy_start: [], player_start: []",
                              terrain + "{use: spawns, clearance: 0, count: {players: 40}}");
  const Mask& ground = map.get<Mask>("walkable");
  const std::vector<Cell> players = cells(map, "players");
  REQUIRE(players.size() == 40);
  for (std::size_t i = 1; i < players.size(); ++i) {
    Cell last;
    breadth_first(ground, std::span(players).first(i),
                  [&](Mask::Bit bit, int /*distance*/) { last = ground.cell_of(bit); });
    CHECK(players[i] == last);
  }
}

TEST_CASE("spawns never share a room") {
  const std::string rule = GENERATE("far", "largest", "first", "random", "start");
  const MapContext map =
      made("enemy_start: [], player_start: []",
           "{use: bsp}, {use: spawns, enemy: " + rule + "_room, count: {enemy_start: 4}}");
  const std::vector<Cell> enemies = cells(map, "enemy_start");
  const auto has_one = [&](const Region& room) {
    return std::ranges::count_if(enemies, [&](Cell cell) { return room.rect.contains(cell); }) == 1;
  };
  CHECK(std::ranges::count_if(map.get<Regions>("rooms"), has_one) == 4);
}
