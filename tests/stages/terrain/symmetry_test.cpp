// Symmetry for four players, and with roads.
#include <set>

#include "mapstage/rules.hpp"
#include "support/plain.hpp"

namespace mapstage::test {
namespace {

/// The cell's images, but for itself.
std::vector<Cell> images_of(Cell cell, Size size, std::string_view mode) {
  const Cell far{size.width - 1 - cell.x, size.height - 1 - cell.y};
  if (mode == "rotate") return {far};
  if (mode == "left_right") return {{far.x, cell.y}};
  if (mode == "top_bottom") return {{cell.x, far.y}};
  if (mode == "both_mirrors") return {{far.x, cell.y}, {cell.x, far.y}, far};
  return {{far.y, cell.x}, far, {cell.y, far.x}};
}

/// What a layer has on each cell, as a number.
Field numbers_of(const Layer& layer, Rect bounds) {
  Field field(bounds);
  const auto add = [&](Cell cell) { field.set(cell, field.get(cell) + 1); };
  std::visit(Overloaded{[&](const Tiles& tiles) {
                          for (const Cell cell : cells_in(bounds)) field.set(cell, tiles.get(cell));
                        },
                        [&](const Mask& mask) { mask.for_each(add); },
                        [&](const Field& own) { field = own; },
                        [&](const Points& points) {
                          for (const Point& point : points) add(point.cell);
                        },
                        [&](const Paths& paths) {
                          for (std::size_t i = 0; i < paths.size(); ++i)
                            std::ranges::for_each(paths[i], add);
                        },
                        [&](const Regions& regions) {
                          for (const Region& region : regions)
                            std::ranges::for_each(cells_in(region.rect), add);
                        },
                        [](const Records& /*records*/) {}},
             layer.data);
  return field;
}

void require_symmetric(const MapContext& map, std::string_view mode) {
  const Frame& frame = map.frame();
  INFO(mode << ", seed " << map.seed().text() << "\n" << picture(map));
  for (const Layer& layer : map.layers()) {
    if (layer.name.ends_with("_start")) continue;
    const Field field = numbers_of(layer, frame.bounds);
    INFO(layer.name);
    REQUIRE(std::ranges::all_of(cells_in(frame.area()), [&](Cell cell) {
      return std::ranges::all_of(images_of(cell, frame.size, mode),
                                 [&](Cell image) { return field.get(image) == field.get(cell); });
    }));
  }
  REQUIRE(pieces_of(walkable(map)).size() == 1);
}

/// Every point of `from` has a route, which keeps to open road and ends on a point of `to`.
void require_routes(const MapContext& map, const char* from, const char* to) {
  INFO("seed " << map.seed().text() << "\n" << picture(map));
  const Paths& routes = map.get<Paths>("route");
  std::set<std::pair<int, int>> starts;
  for (std::size_t index = 0; index < routes.size(); ++index) {
    const std::span<const Cell> route = routes[index];
    starts.emplace(route.front().x, route.front().y);
    REQUIRE(std::ranges::count(map.get<Points>(from), route.front(), &Point::cell) == 1);
    REQUIRE(std::ranges::count(map.get<Points>(to), route.back(), &Point::cell) == 1);
    REQUIRE(std::ranges::all_of(route, [&](Cell cell) {
      return tile(map, "road", cell) == "road" && walkable(map).test(cell);
    }));
    const auto jumps = [](Cell a, Cell b) { return manhattan(a, b) != 1; };
    REQUIRE(std::ranges::adjacent_find(route, jumps) == route.end());
  }
  REQUIRE(starts.size() == map.get<Points>(from).size());
}

}  // namespace

TEST_CASE("one player becomes four, whichever quarter it is in") {
  for (const std::string mode : {"both_mirrors", "quarter_turns"}) {
    for (int seed = 0; seed < 32; ++seed) {
      const int width = (seed < 8 ? 66 : 24) + seed / 4 % 2;
      const Size size{width, mode == "quarter_turns" ? width : 20 + seed / 8 % 2};
      const Cell start{seed % 2 == 0 ? 3 : width - 5, seed / 2 % 2 == 0 ? 4 : size.height - 3};
      MapContext map;
      run_checked(
          pipeline_from(fmt::format(
              "stages: [{{use: parameters, size: [{}, {}], enemy_start: [{}, {}], "
              "layers: {{enemy_start: players, player_start: camps}}}}, {{use: noise}}, "
              "{{use: {}}}, {{use: border}}, {{use: free_cells}}, "
              "{{use: scatter, tile: stone, points: stones}}, {{use: symmetry, mode: {}}}]",
              size.width, size.height, start.x, start.y, seed % 3 == 0 ? "bsp" : "cellular", mode)),
          seed, map);
      require_symmetric(map, mode);
      REQUIRE(map.get<Points>("players").size() == 4);
      REQUIRE(spawn(map, "players") == start);
    }
  }
}

TEST_CASE("a road that is laid first comes out symmetric, with a route for every enemy") {
  for (const char* mode : {"rotate", "left_right", "top_bottom", "both_mirrors", "quarter_turns"}) {
    for (int seed = 0; seed < 20; ++seed) {
      const std::string stages = fmt::format(
          "{{use: grass, layers: {{grass: ground}}}}, {{use: safe_area, radius: 1}}, "
          "{{use: road_{}, waypoints: {}}}, {{use: noise, scale: 8}}, {{use: biomes}}, "
          "{{use: river}}, {{use: connect}}, {{use: free_cells}}, {{use: items, clusters: 4}}, "
          "{{use: patrol}}, {{use: symmetry, mode: {}}}",
          seed % 4 < 2 ? "astar" : "network", 2 + seed % 3, mode);
      MapContext map;
      run_checked(staged({30 + seed % 2, 30 + seed % 2}, stages), seed, map);
      require_symmetric(map, mode);
      require_routes(map, "enemy_start", "player_start");
      REQUIRE(!map.get<Paths>("patrol").empty());
    }
  }
}

TEST_CASE("a route goes on to the player's new start") {
  const MapContext map =
      drawn({"E..P", "....", "...."}, "{use: road_astar, waypoints: 0}, {use: symmetry}").run(1);
  CHECK(map.get<Tiles>("road").used() == mask_from({"####", "#..#", "####"}));
  require_routes(map, "enemy_start", "player_start");
}

TEST_CASE("a wide road goes on as wide as it was") {
  const MapContext map = pipeline_from(R"(stages: [
      {use: load, rows: ['E======P', '========', '........', '........', '........', '........']},
      {use: road_astar, waypoints: 0, clean: false}, {use: symmetry}])")
                             .run(1);
  require_routes(map, "enemy_start", "player_start");
  const Mask& road = map.get<Tiles>("road").used();
  for (const Cell cell : road.cells()) {
    const auto fits = [&](Cell corner) { return all_set(road, {corner.x, corner.y, 2, 2}); };
    CHECK(std::ranges::any_of(cells_in({cell.x - 1, cell.y - 1, 2, 2}), fits));
  }
}

TEST_CASE("four players need a square map to turn, and a spawn off the middle") {
  CHECK_CONTAINS(error_of([] {
                   drawn({"E..", "..P"}, "{use: symmetry, mode: quarter_turns}");
                 }),
                 "use both_mirrors");
  CHECK_CONTAINS(error_of<GenerationError>([] {
                   drawn({".E.", "..P"}, "{use: symmetry, mode: both_mirrors}").run(1);
                 }),
                 "is its own image");
}

TEST_CASE("skirmish gives four players the same keep, resources and lane at any size") {
  for (const auto& [size, mode, seeds] : {std::tuple{"[73, 49]", "both_mirrors", 30},
                                          {"[200, 120]", "both_mirrors", 2},
                                          {"[48, 40]", "both_mirrors", 20},
                                          {"[61, 61]", "quarter_turns", 10}}) {
    const Pipeline pipeline = pipeline_of("skirmish", {fmt::format("parameters.size={}", size),
                                                       fmt::format("symmetry.mode={}", mode)});
    for (int seed = 0; seed < seeds; ++seed) {
      const MapContext map = pipeline.run(seed);
      require_symmetric(map, mode);
      require_routes(map, "players", "towns");
      REQUIRE(map.get<Points>("players").size() == 4);
      REQUIRE(map.get<Points>("bases").size() == 4);
      REQUIRE(map.get<Points>("gold").size() >= 16);
    }
  }
}

}  // namespace mapstage::test
