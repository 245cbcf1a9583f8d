// Roads of several routes, wide roads and bridges.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "mapstage/rules.hpp"
#include "support/catch.hpp"
#include "support/maps.hpp"

using namespace mapstage;
using namespace mapstage::test;

namespace {

using Rows = std::vector<std::string>;

Pipeline drawn(const Rows& rows, const std::string& road, const std::string& later = "") {
  return pipeline_from(fmt::format(
      "stages: [{{use: load, legend: {{t: {{point: towns}}}}, rows: ['{}']}}, {{use: {}}}, {}]",
      fmt::join(rows, "', '"), road, later));
}

MapContext checked(const Pipeline& pipeline, int seed = 1) {
  MapContext map;
  run_checked(pipeline, seed, map);
  return map;
}

/// The drawing with = for road.
Rows with_road(Rows rows, const std::string& settings) {
  const MapContext map = checked(drawn(rows, "road_astar, waypoints: 0, " + settings));
  map.get<Tiles>("road").used().for_each([&](Cell cell) { rows[cell.y][cell.x] = '='; });
  return rows;
}

bool passes(std::span<const Cell> route, Cell cell) {
  return std::find(route.begin(), route.end(), cell) != route.end();
}

bool has_square(const Tiles& road, Cell corner, int side) {
  for (int i = 0; i < side * side; ++i) {
    if (road.get(corner + Cell{i % side, i / side}) == no_tile) return false;
  }
  return true;
}

bool is_in_square(const Tiles& road, Cell cell, int side) {
  for (int i = 0; i < side * side; ++i) {
    if (has_square(road, cell - Cell{i % side, i / side}, side)) return true;
  }
  return false;
}

/// The first thing that is wrong with the road on `rows`, found cell by cell.
std::string fault_of(const MapContext& map, const Rows& rows, int width) {
  const Tiles& road = map.get<Tiles>("road");
  const Mask& walkable = map.get<Mask>("walkable");
  const auto at = [](std::string_view what, Cell cell) {
    return fmt::format("{} at {}, {}", what, cell.x, cell.y);
  };
  for (Cell cell; cell.y < int(rows.size()); ++cell.y) {
    for (cell.x = 0; cell.x < int(rows[0].size()); ++cell.x) {
      const char was = rows[cell.y][cell.x];
      const bool is_road = road.get(cell) != no_tile;
      if (walkable.test(cell) != (was != '#' && (was != '~' || is_road)))
        return at("walkable is wrong", cell);
      if (is_road && was == '#') return at("road is in a wall", cell);
      if (is_road && !is_in_square(road, cell, width)) return at("road is narrow", cell);
      if (has_square(road, cell, width + 1)) return at("road bulges", cell);
    }
  }
  const Points& sources = map.get<Points>("enemy_start");
  const Paths& routes = map.get<Paths>("route");
  if (routes.size() != sources.size()) return "there is not a route for each source";
  for (std::size_t i = 0; i < routes.size(); ++i) {
    const std::span<const Cell> route = routes[i];
    if (route.front() != sources[i].cell) return at("a route starts", route.front());
    if (rows[route.back().y][route.back().x] != 'P') return at("a route ends", route.back());
    for (std::size_t k = 1; k < route.size(); ++k) {
      if (road.get(route[k]) == no_tile) return at("a route is off the road", route[k]);
      if (manhattan(route[k - 1], route[k]) != 1) return at("a route jumps", route[k]);
      if (rows[route[k].y][route[k].x] == '~' && route[k] - route[k - 1] != route[k + 1] - route[k])
        return at("a route turns on a bridge", route[k]);
    }
  }
  return "";
}

/// Entrances in the west and goals in the east. Between them are blocks of wall that leave room for
/// any of the widths, and a winding river.
Rows random_ground(Random& random, int sources, int targets, bool walls, bool river) {
  Rows rows(40, std::string(64, '.'));
  for (int block = 0; walls && block < 20; ++block) {
    const Rect wall{12 + block % 5 * 9, 3 + block / 5 * 9, random.between(0, 5),
                    random.between(1, 5)};
    for (int y = wall.y; y < wall.bottom(); ++y)
      rows[y].replace(wall.x, wall.width, wall.width, '#');
  }
  for (int y = 0, x = 34; river && y < 40; ++y, x = std::clamp(x + random.between(-1, 1), 28, 40))
    rows[y].replace(x, 3, "~~~");
  const auto place = [&](char spawn, int x, int band) {
    const int y = band * 10 + random.between(0, 3);
    rows[y][x + random.between(0, 2)] = spawn;
  };
  for (int i = 0; i < sources; ++i) place('E', 0, i);
  for (int i = 0; i < targets; ++i) place('P', 61, 1 + 2 * i);
  return rows;
}

const Rows three_entrances{"E...................", "....................", "....................",
                           "E..................P", "....................", "....................",
                           "E..................."};

}  // namespace

TEST_CASE("every generator lays right roads of any width for any spawns on any ground") {
  const std::string generator =
      GENERATE("road_astar", "road_maze", "road_network", "road_spline", "road_walk");
  const int width = GENERATE(1, 2, 3);
  const int sources = GENERATE(1, 2, 4);
  Random random(7, std::uint64_t(width * 10 + sources));
  for (int round = 0; round < 24; ++round) {
    const bool river = (round & 2) != 0;
    const Rows rows = random_ground(random, sources, 1 + round % 3 / 2, (round & 1) != 0, river);
    const std::string road =
        fmt::format("{}, width: {}, lanes: {}, bridge: [{}]", generator, width,
                    (round & 4) != 0 ? "apart" : "merge", river ? "water" : "");
    CAPTURE(road, sources, round);
    const MapContext map = checked(drawn(rows, road), round);
    if (const std::string fault = fault_of(map, rows, width); !fault.empty())
      FAIL(fault << "\n" << picture(map));
  }
}

TEST_CASE("lanes merge, or keep apart") {
  CHECK(with_road(three_entrances, "lanes: merge") ==
        Rows{"======..............", ".....=..............", ".....=..............",
             "====================", ".....=..............", ".....=..............",
             "======.............."});
  CHECK(with_road(three_entrances, "lanes: apart") ==
        Rows{"====================", "...................=", "...................=",
             "====================", "...................=", "...................=",
             "===================="});
}

TEST_CASE("a source goes to the target with the shortest walk") {
  CHECK(with_road({"P#E....P", ".######.", "........"}, "width: 1") ==
        Rows{"P#======", ".######.", "........"});
}

TEST_CASE("a road bridges only what it may, and only where that saves a detour") {
  const Rows pond{".........", "E..~~~..P", "...~~~..."};
  const Rows round = with_road(pond, "bridge: [water]");
  CHECK(round[1].substr(3, 3) == "~~~");
  CHECK(with_road(pond, "bridge: [water], bridge_cost: 0")[1] == "=========");

  const Rows river{"..~~~~...", "E.~~~~..P", "..~~~~...", "...~....."};
  CHECK(with_road(river, "bridge: [water]")[3].substr(2, 3) == "===");
  CHECK_CONTAINS(error_of<GenerationError>([&] { with_road(river, "width: 2"); }),
                 "no open way 2 cells wide");
}

TEST_CASE("a wide road goes round things, and says where it does not fit") {
  CHECK(with_road({"E..^...P", "........", "........"}, "width: 2")[0][3] == '^');
  CHECK_CONTAINS(error_of<GenerationError>([] {
                   with_road({"E....P", "#....."}, "width: 2");
                 }),
                 "does not fit round enemy_start at (0, 0)");
}

TEST_CASE("every route passes the places of through in their order") {
  const MapContext map = checked(drawn({"E.......t.......", "................", "................",
                                        "...............P", "................", "E...........t..."},
                                       "road_spline, through: towns, tile: dirt"));
  const Paths& routes = map.get<Paths>("route");
  REQUIRE(routes.size() == 2);
  for (const std::span<const Cell> route : {routes[0], routes[1]}) {
    const auto first = std::find(route.begin(), route.end(), Cell{8, 0});
    CHECK(passes({first, route.end()}, {12, 5}));
  }
  CHECK(map.get<Tiles>("road").tile_at({8, 0}).name == "dirt");
}

TEST_CASE("the points or regions of one layer are joined into a network") {
  const std::string generator = GENERATE("road_astar", "road_network", "road_walk");
  const Pipeline towns = pipeline_from(fmt::format(R"(stages:
    - {{use: parameters, size: [80, 60], enemy_start: [], player_start: []}}
    - {{use: grass}}
    - {{use: free_cells}}
    - {{use: scatter, tile: none, points: towns, count: 9, spacing: 12}}
    - {{use: {}, from: towns, to: towns, width: 2, waypoints: 1}})",
                                                   generator));
  const Pipeline rooms = pipeline_from(fmt::format(R"(stages:
    - {{use: parameters, size: [80, 60], enemy_start: [], player_start: []}}
    - {{use: bsp}}
    - {{use: {}, from: rooms, to: rooms}})",
                                                   generator));
  for (int seed = 0; seed < 20; ++seed) {
    for (const Pipeline* pipeline : {&towns, &rooms}) {
      const MapContext map = checked(*pipeline, seed);
      const std::size_t places =
          pipeline == &towns ? map.get<Points>("towns").size() : map.get<Regions>("rooms").size();
      CHECK((pipeline == &rooms || places == 9));
      CHECK(map.get<Paths>("route").size() == places - 1);
      const Mask& road = map.get<Tiles>("road").used();
      CHECK(Mask(road.bounds()).flood(road, road) == 1);
    }
  }
}

TEST_CASE("mistakes in the ends of a road are found with the config") {
  const Rows rows{"E..t..P"};
  const auto error = [&](const std::string& road, const std::string& later = "") {
    return error_of([&] { drawn(rows, "road_astar, " + road, later); });
  };
  CHECK_CONTAINS(error("from: town"), "did you mean towns");
  CHECK_CONTAINS(error("to: walkable"), "no earlier stage makes a layer of points or regions");
  CHECK_CONTAINS(error("from: towns, to: towns, through: enemy_start"), "a network has no order");
  CHECK_CONTAINS(error("through: towns", "{use: scatter, points: towns}"), "route is derived");
}

TEST_CASE("the rules notice a source with no route") {
  const Pipeline pipeline = drawn(three_entrances, "road_astar, waypoints: 0");
  MapContext map = checked(pipeline);
  for (Layer& layer : map.layers()) {
    if (layer.name == "enemy_start") std::get<Points>(layer.data).push_back({{9, 3}});
  }
  CHECK_FALSE(obeys_rules(pipeline, map));
}

TEST_CASE("patrols and waves take the routes in turn, and towers avoid every player") {
  const MapContext map = checked(
      drawn({"E..........P", "............", "............", "............", "E..........P"},
            "road_astar, waypoints: 0",
            "{use: free_cells}, {use: patrol, routes: 4}, {use: waves}, {use: towers, count: 4}"));
  const Paths& patrols = map.get<Paths>("patrol");
  for (std::size_t i = 0; i < 4; ++i) {
    for (const Cell stop : patrols[i]) CHECK(passes(map.get<Paths>("route")[i % 2], stop));
  }
  int enemy = 0;
  for (const Properties& row : map.get<Records>("waves"))
    CHECK(Value(row)["route"].text() == std::to_string(enemy++ % 2));
  for (const Point& tower : map.get<Points>("towers")) CHECK(tower.cell.x <= 4);
}

TEST_CASE("a tour gets out of a dead end in a large cave") {
  const Pipeline caves =
      pipeline_of("caves", {"parameters.size=[1000,1000]", "road.waypoints=200"});
  CHECK(caves.run(5).get<Points>("waypoints").size() == 200);
}
