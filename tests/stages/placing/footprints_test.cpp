// A thing of several cells is placed, erased and mirrored whole, whichever stage does it.
#include "mapstage/footprints.hpp"

#include "mapstage/rules.hpp"
#include "support/plain.hpp"
#include "support/right_map.hpp"

namespace mapstage::test {
namespace {

constexpr Size barn{3, 2};

Pipeline farm(const std::string& stages, const std::string& meanings = "") {
  return pipeline_from(
      fmt::format("{{meanings: {{barn: {{role: thing, blocks: true, size: [3, 2], glyph: B}},"
                  " camp: {{role: thing, size: [3, 2], glyph: C}}, {}}},"
                  " stages: [{{use: parameters, size: [25, 25]}}, {{use: grass}}, {}]}}",
                  meanings, stages));
}

/// The things of a meaning, found cell by cell. Fails the test if one is not whole.
std::vector<Rect> things(const MapContext& map, const char* name, Size size = barn) {
  INFO(picture(map));
  Mask left = map.get<Tiles>("items").cells_of(name);
  std::vector<Rect> found;
  for (const Cell corner : cells_in(map.frame().area())) {
    if (!left.test(corner)) continue;
    for (const Cell cell :
         cells_in(found.emplace_back(Rect{corner.x, corner.y, size.width, size.height}))) {
      REQUIRE(left.test(cell));
      left.clear(cell);
    }
  }
  return found;
}

MapContext checked(const Pipeline& pipeline, int seed) {
  MapContext map;
  run_checked(pipeline, seed, map);
  INFO(picture(map));
  REQUIRE(fault_of(map, promised_by(pipeline)).empty());
  return map;
}

/// Each thing has one point, on its top left cell.
void check_points(const std::vector<Rect>& rects, const Points& points) {
  REQUIRE(points.size() == rects.size());
  for (const Rect rect : rects)
    CHECK(std::ranges::count(points, Cell{rect.x, rect.y}, &Point::cell) == 1);
}

std::string crowd_of(const char* tile) {
  return fmt::format("{{use: free_cells}}, {{use: scatter, tile: {}, spacing: 1, points: spots}}",
                     tile);
}

/// The checked maps of some seeds. `later` must remove some of the things that `earlier` places.
std::vector<MapContext> maps_after(const std::string& earlier, const std::string& later,
                                   const char* tile) {
  INFO(later);
  const Pipeline first = farm(earlier);
  const Pipeline both = farm(earlier + ", " + later);
  std::vector<MapContext> maps;
  bool some_went = false;
  for (int seed = 1; seed <= 20; ++seed) {
    const std::vector<Rect> left = things(maps.emplace_back(checked(both, seed)), tile);
    for (const Rect rect : things(first.run(seed), tile))
      some_went |= std::ranges::count(left, rect) == 0;
  }
  CHECK(some_went);
  return maps;
}

}  // namespace

TEST_CASE("footprints that touch are told apart, and strays are left", "[footprints]") {
  Mask cells = mask_from({"..##..#",  //
                          "######.",  //
                          "##..###",  //
                          ".....##"});
  CHECK(take_footprints(cells, {2, 2}) ==
        std::vector<Rect>{{2, 0, 2, 2}, {0, 1, 2, 2}, {4, 1, 2, 2}});
  CHECK(cells == mask_from({"......#", ".......", "......#", ".....##"}));
}

TEST_CASE("a large thing that a later stage meets goes whole, with its point", "[footprints]") {
  const auto [tile, stage] = GENERATE(
      table<const char*, const char*>({{"barn", "{use: symmetry}"},
                                       {"barn", "{use: symmetry, mode: left_right}"},
                                       {"barn", "{use: symmetry, mode: both_mirrors, width: 2}"},
                                       {"camp", "{use: road_astar, width: 3}"}}));
  for (const MapContext& map : maps_after(crowd_of(tile), stage, tile))
    check_points(things(map, tile), map.get<Points>("spots"));
}

TEST_CASE("terrain takes the place of large things as a whole", "[footprints]") {
  const auto [tile, stage] = GENERATE(table<const char*, const char*>(
      {{"barn", "{use: connect, width: 3}"},
       {"barn", "{use: cellular, mode: dig}"},
       {"camp", "{use: cellular}, {use: connect}"},
       {"camp", "{use: biomes, biomes: [{tile: water, where: 'x == 7 and y > 4 and y < 20'}]}"}}));
  const std::string village = fmt::format(
      "{{use: wfc, window: 2, legend: {{X: {}}}, rows: ['.....', '.XXX.', '.XXX.', '.....']}}",
      tile);
  maps_after(village, stage, tile);
}

TEST_CASE("a large thing that reaches out of a part is no part of it", "[footprints]") {
  const std::string village = "{use: wfc, window: 2, rows: ['.....', '.BBB.', '.BBB.', '.....']}";
  maps_after(village, "{use: cellular, mode: dig, within: 'x % 5 != 0 or y < 12'}", "barn");
}

TEST_CASE("a large thing that a road leads to stays", "[footprints]") {
  const Pipeline pipeline = farm(
      "{use: free_cells}, {use: scatter, tile: camp, count: 3, spacing: 8, points: spots},"
      " {use: road_network, from: spots, to: spots}");
  for (int seed = 1; seed <= 10; ++seed) {
    MapContext map;
    run_checked(pipeline, seed, map);
    CHECK(things(map, "camp").size() == 3);
  }
}

TEST_CASE("items of several cells make clusters, within their selection", "[footprints]") {
  const MapContext map = checked(
      farm("{use: free_cells}, {use: items, tile: camp, clusters: 3, spread: 1, where: 'x < 12'}"),
      1);
  CHECK(things(map, "camp").size() > 3);
  for (const Rect rect : things(map, "camp")) CHECK(rect.right() <= 12);
}

TEST_CASE("a prefab is never turned so that a large thing lies on its side", "[footprints]") {
  const std::string prefab = "{use: free_cells}, {use: prefab, count: 6, spacing: 1, pieces: ";
  CHECK(things(checked(farm(prefab + "[{rows: [BBB^, BBB.]}]}"), 1), "barn").size() == 6);
  CHECK_CONTAINS(error_of([&] { farm(prefab + "[{rows: [.BB, .BB]}]}"); }),
                 "barn covers 3×2 cells (meanings.barn.size), but at (1, 0)");
}

TEST_CASE("wfc draws only whole things", "[footprints]") {
  const Pipeline pipeline =
      farm("{use: wfc, window: 2, rows: ['.....', '.BBB.', '.BBB.', '.....']}, {use: connect}");
  for (int seed = 1; seed <= 10; ++seed) CHECK(!things(checked(pipeline, seed), "barn").empty());
  CHECK_CONTAINS(error_of([] { farm("{use: wfc, window: 2, rows: ['...', '.B.', '...']}"); }),
                 "meanings.barn.size");
}

TEST_CASE("towers follow their meaning", "[footprints]") {
  const std::string stages = "{use: road_astar}, {use: free_cells}, {use: towers, count: 5}";
  const MapContext large = checked(farm(stages, "tower: {size: [2, 3]}"), 1);
  const std::vector<Rect> towers = things(large, "tower", {2, 3});
  CHECK(towers.size() == 5);
  check_points(towers, large.get<Points>("towers"));
  CHECK(walkable(large).count() == 25 * 25 - 5 * 6);
  const auto is_by_road = [&](Cell cell) {
    return large.get<Tiles>("road").used().sides(cell) != 0;
  };
  for (const Rect rect : towers) CHECK(std::ranges::any_of(cells_in(rect), is_by_road));

  const MapContext open = checked(farm(stages, "tower: {blocks: false}"), 1);
  CHECK(open.get<Points>("towers").size() == 5);
  CHECK(walkable(open).count() == 25 * 25);
}

TEST_CASE("a stage that works cell by cell refuses a large thing", "[footprints]") {
  const std::string stage =
      GENERATE("{use: paint, tile: barn}", "{use: biomes, biomes: [{tile: barn}]}",
               "{use: cellular, wall: barn}", "{use: road_astar, tile: camp}",
               "{use: connect, dig: {wall: camp}}", "{use: border, tile: barn}");
  CHECK_CONTAINS(error_of([&] { farm(stage); }), "covers 3×2 cells (meanings.");
}

TEST_CASE("a large thing needs a layer of things, and no quarter turn", "[footprints]") {
  CHECK_CONTAINS(
      error_of([] { farm("{use: free_cells}, {use: scatter, tile: barn, layer: grass}"); }),
      "needs a layer of things");
  const Pipeline turned = farm(crowd_of("barn") + ", {use: symmetry, mode: quarter_turns}");
  CHECK_CONTAINS(error_of<GenerationError>([&] { turned.run(1); }), "barn covers 3×2 cells");
}

TEST_CASE("the rules find a part of a large thing", "[footprints]") {
  const Pipeline pipeline = farm("{use: free_cells}, {use: scatter, tile: camp, count: 1}");
  MapContext map = pipeline.run(1);
  CHECK(obeys_rules(pipeline, map));
  const Rect camp = things(map, "camp").at(0);
  std::get<Tiles>(map.layers().back().data).clear({camp.x + 1, camp.y});
  CHECK(!obeys_rules(pipeline, map));
}

}  // namespace mapstage::test
