// Stages in orders that no shipped config has.
#include <fmt/format.h>

#include "mapstage/json.hpp"
#include "support/right_map.hpp"
#include "support/sweep.hpp"

using namespace mapstage;
using namespace mapstage::test;

namespace {

const std::string wfc =
    "{use: wfc, rows: ['..........', '..........', '..~~..^...', '..~~....o.', '..........', "
    "'..........']}";

Pipeline after_finished_map(const std::string& stages, const std::string& load = "") {
  const Files files{{"m.json", write_map(pipeline_of("classic").run(1), "json").bytes}};
  return pipeline_from("stages: [{use: load, file: m.json" + load + "}, " + stages + "]", files);
}

void check_nothing_is_buried(const MapContext& map) {
  for (Mask cells : {map.get<Tiles>("tree").used(), map.get<Mask>("free")})
    CHECK((cells -= map.get<Mask>("walkable")).count() == 0);
}

}  // namespace

TEST_CASE("regions that a road leads to may not be added to") {
  CHECK_CONTAINS(error_of([] {
                   pipeline_from(R"(stages: [{use: parameters}, {use: bsp}, {use: spawns},
                       {use: road_astar, from: rooms, to: rooms, waypoints: 0}, {use: bsp}])");
                 }),
                 "it changes rooms");
}

TEST_CASE("a new road drops what belonged to a loaded map's old one") {
  const Pipeline pipeline = after_finished_map("use: road_astar");
  CHECK(sweep(pipeline, {.waypoints = 5, .towers = 0}, 20) == 0);
  CHECK(pipeline.run(2).get<Records>("waves").empty());
}

TEST_CASE("moving a loaded map's spawns needs a new road") {
  const auto problem = [](const char* stages, const char* load = "") {
    return error_of([&] { after_finished_map(stages, load); });
  };
  CHECK_CONTAINS(problem("use: spawns"), "stage spawns: the map already has the layer route");
  CHECK(problem("use: symmetry") == "no error");
  CHECK_CONTAINS(problem("use: patrol", ", player_start: [44, 9]"), "derived from player_start");
  CHECK(problem("use: road_astar", ", player_start: [44, 9]") == "no error");
}

TEST_CASE("a safe area holds no thing") {
  const MapContext map = after_finished_map("{use: safe_area, radius: 12}").run(1);
  for (Mask cells :
       {map.get<Tiles>("tree").used(), map.get<Tiles>("items").used(), map.get<Mask>("free")}) {
    CHECK((cells &= map.get<Mask>("safe")).count() == 0);
  }
  CHECK_CONTAINS(
      error_of([] { pipeline_from("stages: [use: parameters, " + wfc + ", use: safe_area]"); }),
      "move this stage before wfc");
}

TEST_CASE("walls remove the things that they come on") {
  check_nothing_is_buried(after_finished_map("use: cellular").run(1));
  for (const std::string terrain : {"use: cellular", "use: bsp", "use: noise, use: biomes"}) {
    const Pipeline pipeline =
        pipeline_from(fmt::format("stages: [use: parameters, {}, {}, use: connect]", wfc, terrain));
    for (int seed = 0; seed < 5; ++seed) check_nothing_is_buried(pipeline.run(seed));
  }
}

TEST_CASE("road clears a plant only where it has no other way") {
  const auto drawn = [](const std::string& rows) {
    return write_map(pipeline_from("stages: [{use: load, rows: [" + rows +
                                   "]}, {use: road_astar, waypoints: 0}]")
                         .run(1),
                     "ascii")
        .bytes;
  };
  CHECK(drawn("'.^#..', 'E.^.P', '..#^.'") == ".^#..\nE===P\n..#^.\n");
  CHECK(drawn("'.....', 'E.^.P'") == "=====\nE.^.P\n");
  CHECK(sweep(pipeline_from("extends: arena\nstages: [use: road_astar]"), {.waypoints = 5}, 100) ==
        0);
}

TEST_CASE("things give way on whichever layer they are") {
  const std::string corridor = "{use: load, rows: ['####', 'E..P', '####']}, use: free_cells";
  const MapContext placed =
      pipeline_from("stages: [" + corridor +
                    ", {use: scatter, tile: fern, layer: ferns, points: spots, spacing: 1},"
                    "{use: road_astar, waypoints: 0}]")
          .run(1);
  CHECK(placed.get<Tiles>("road").used().count() == 4);
  CHECK(placed.get<Tiles>("ferns").used().count() == 0);
  CHECK(placed.get<Points>("spots").empty());

  const MapContext drawn =
      pipeline_from(
          "stages: [{use: load, rows: [EbP, b##], legend: {b: {tile: bush, layer: shrubs}}},"
          "{use: road_astar, waypoints: 0}]")
          .run(1);
  CHECK(drawn.get<Tiles>("shrubs").used().cells() == std::vector<Cell>{{0, 1}});

  const MapContext grown =
      pipeline_from(
          "stages: [use: parameters, {use: wfc, window: 2, wrap: true, rows: [f.., ..., ...],"
          "legend: {f: {tile: fern, layer: ferns}}}, use: cellular]")
          .run(1);
  Mask buried = grown.get<Tiles>("ferns").used();
  CHECK(buried.count() > 0);
  CHECK((buried -= grown.get<Mask>("walkable")).count() == 0);
}

TEST_CASE("placing comes after terrain, safe areas and free_cells, on a drawing too") {
  for (const std::string later : {"free_cells", "connect", "cellular", "safe_area"}) {
    CHECK_CONTAINS(
        error_of([&] {
          pipeline_from(
              "stages: [{use: load, rows: ['E.^..', '....P']}, use: scatter, use: " + later + "]");
        }),
        "move this stage before scatter");
  }
}

TEST_CASE("a tower is dug away whole, and fills no hollow") {
  const auto connected = [](const std::string& row) {
    return pipeline_from("stages: [{use: load, rows: ['" + row +
                         "'], legend: {T: {point: towers, blocks: true}}}, use: connect]")
        .run(1);
  };
  CHECK(connected("E.T.P").get<Points>("towers").empty());
  CHECK(connected("E..PT.").get<Mask>("walkable").count() == 6);
}

TEST_CASE("a prefab cannot repeat a spawn, or add to a finished road") {
  for (const std::string row : {"x=x", "xEx"}) {
    CHECK_CONTAINS(
        error_of([&] {
          pipeline_from("extends: battle_tank\nstages: [{use: prefab, pieces: [{rows: ['" + row +
                        "']}]}]");
        }),
        "draw ground in its place");
  }
}

TEST_CASE("the resolved config of every built-in one makes the same map") {
  for (const std::string& name : builtin_configs()) {
    const Pipeline pipeline = pipeline_of(name);
    const std::string stored = to_json(pipeline.resolved());
    CHECK(hash_map(pipeline_from(stored).run(3)) == hash_map(pipeline.run(3)));
  }
}

TEST_CASE("no stage leaves a thing on a spawn, or opens the cell of a tower") {
  const std::string stages = GENERATE(
      "{use: grass}, {use: noise}, {use: biomes, layer: tree, biomes: [{tile: tree}]}",
      ("{use: plan_random, rooms: 2}, {use: rooms, templates: [{rows: ['^^^', '^^^', '^^.']}]},"
       "{use: spawns}"),
      "{use: grass}, {use: paint, tile: tree}, {use: plan_random, rooms: 3}, {use: rooms}",
      ("{use: paint, where: x < 3}, {use: road_astar}, {use: free_cells}, {use: towers, count: 2},"
       "{use: wfc, within: x > 3, window: 2, rows: ['...', '...']}"));
  const Pipeline pipeline = pipeline_from("stages: [{use: parameters}, " + stages + "]");
  for (int seed = 0; seed < 3; ++seed) CHECK(fault_of(pipeline.run(seed)) == no_fault);
}
