// What stages promise about spawns, doors, drawn points and widths holds in the finished map.
#include "mapstage/rules.hpp"
#include "support/plain.hpp"
#include "support/right_map.hpp"

namespace mapstage::test {
namespace {

/// Makes the maps of the seeds from 1 on, which must be right.
void for_right_maps(const Pipeline& pipeline, int seeds,
                    const std::function<void(const MapContext&)>& check = {}) {
  for (int seed = 1; seed <= seeds; ++seed) {
    const MapContext map = pipeline.run(seed);
    INFO(picture(map));
    REQUIRE("<" + fault_of(map, promised_by(pipeline)) + ">" == "<>");
    if (check) check(map);
  }
}

std::string failure_of(const Pipeline& pipeline, int seed = 1) {
  return error_of<GenerationError>([&] { pipeline.run(seed); });
}

std::int64_t doors_in(const MapContext& map) {
  return map.get<Tiles>("ground").cells_of("door").count();
}

const std::string chest = R"({use: load, legend: {$: {point: chests}}, rows: [
    'E.........',
    '..........',
    '####......',
    '.$#......P',
    '..#.......']})";

const std::string meadow = R"({use: load, legend: {$: {point: chests}}, rows: [
    'E..^......^....^....',
    '.^...^..^...^...$.^.',
    '...^..^...^...^.....',
    '.^..^...^...^....^..',
    '..^...^..^....^.^...',
    '.^..$..^...^...^...P',
    '...^..^..^...^...^..']})";

}  // namespace

TEST_CASE("connect digs to a drawn point, however small its hollow") {
  const MapContext map = pipeline_from("stages: [" + chest + ", {use: connect}]").run(1);
  CHECK(picture(map) ==
        "seed 1\n"
        "E.........\n"
        "..........\n"
        ".###......\n"
        ".C#......P\n"
        "..#.......\n");
}

TEST_CASE("drawn points stay within reach under later terrain") {
  const std::string before = GENERATE("", "{use: symmetry, join: false}, ");
  const Pipeline pipeline =
      pipeline_from("stages: [" + meadow + ", " + before + "{use: cellular}, {use: connect}]");
  for_right_maps(pipeline, 50, [](const MapContext& map) {
    const Field steps = walk_from(spawn(map, "enemy_start"), walkable(map));
    REQUIRE(map.get<Points>("chests").size() == 2);
    for (const Point& point : map.get<Points>("chests")) CHECK(steps.get(point.cell) > 0);
  });
}

TEST_CASE("the images of drawn points are dug free too") {
  for_right_maps(pipeline_from("stages: [" + meadow +
                               ", {use: safe_area, radius: 0}, {use: symmetry, join: false}, "
                               "{use: cellular, fill: 0.6}]"),
                 50);
}

TEST_CASE("the way to a drawn point does not spoil a symmetry in silence") {
  const Pipeline pipeline = pipeline_from("stages: [" + meadow + ", {use: bsp}, {use: symmetry}]");
  for (int seed = 1; seed <= 20; ++seed) CHECK_CONTAINS(failure_of(pipeline, seed), "add connect");
  for_right_maps(
      pipeline_from("stages: [" + meadow + ", {use: bsp}, {use: connect}, {use: symmetry}]"), 20);
}

TEST_CASE("a default spawn moves out of a wall") {
  for_right_maps(staged({56, 36}, "{use: bsp}"), 50, [](const MapContext& map) {
    const Field steps = walk_from(spawn(map, "enemy_start"), walkable(map));
    CHECK(steps.get(spawn(map, "player_start")) > 1);
  });
}

TEST_CASE("a spawn that the user set never moves") {
  const std::string walled = "stages: [{use: parameters, player_start: [0, 0]}, {use: bsp}";
  CHECK_CONTAINS(failure_of(pipeline_from(walled + "]")),
                 "at (0, 0), player_start is not on walkable ground: add connect");
  for_right_maps(pipeline_from(walled + ", {use: connect}]"), 10, [](const MapContext& map) {
    CHECK(spawn(map, "player_start") == Cell{0, 0});
  });
}

TEST_CASE("a spawn that `spawns` does not move is not left in a wall") {
  const Pipeline pipeline =
      staged({56, 36}, "{use: bsp}, {use: spawns, layers: {player_start: p}}");
  CHECK_CONTAINS(failure_of(pipeline), "player_start is not on walkable ground");
}

TEST_CASE("things keep the arena's passages two cells wide") {
  const Pipeline arena = pipeline_of("arena");
  for (int seed = 1; seed <= 200; ++seed) {
    const MapContext map = arena.run(seed);
    INFO(picture(map));
    REQUIRE("<" + fault_of(map, {.width = 2, .symmetry = "rotate"}) + ">" == "<>");
  }
}

TEST_CASE("symmetry keeps its own width as well as a wider one that was promised") {
  const Pipeline pipeline = pipeline_from(R"(stages:
    - {id: s0, use: parameters, size: [36, 34], enemy_start: [3, 3]}
    - {id: s5, use: cellular}
    - {id: s7, use: connect, width: 4}
    - {id: s10, use: symmetry, width: 3})");
  const MapContext map = pipeline.run(59760);
  INFO(picture(map));
  for (const int width : {3, 4})
    CHECK(fault_of(map, {.width = width, .symmetry = "rotate"}).empty());
}

TEST_CASE("no tower stands on a door") {
  for_right_maps(pipeline_of("dungeon", {"bsp.corridor_width=2"}), 60, [](const MapContext& map) {
    REQUIRE(map.get<Points>("towers").size() == 4);
    for (const Point& tower : map.get<Points>("towers"))
      CHECK(tile(map, "ground", tower.cell) != "door");
  });
}

TEST_CASE("no door is put under a thing") {
  std::int64_t doors = 0;
  for_right_maps(pipeline_from("stages: [" + meadow +
                               ", {use: bsp, room_size: [2, 3], doors: 1}, {use: connect}]"),
                 50, [&](const MapContext& map) { doors += doors_in(map); });
  CHECK(doors > 50);
}

TEST_CASE("wfc puts no thing on a door") {
  std::int64_t doors = 0;
  const std::string woods = "{use: wfc, window: 2, wrap: true, rows: ['^.', '..']}";
  for_right_maps(staged({32, 24}, "{use: bsp, doors: 1}, " + woods), 20,
                 [&](const MapContext& map) { doors += doors_in(map); });
  CHECK(doors > 0);
}

TEST_CASE("a thing on a spawn is no fault while a later stage may still move the spawn") {
  const std::string drawing =
      GENERATE("rows: [.^.., ...., ....]", "rows: [...., ...., ...o], player_start: [3, 2]");
  const Pipeline pipeline =
      pipeline_from("stages: [{use: load, enemy_start: [1, 0], " + drawing + "}, {use: symmetry}]");
  MapContext map;
  run_checked(pipeline, 1, map);
  CHECK(picture(map) ==
        "seed 1\n"
        ".E..\n"
        "....\n"
        "..P.\n");
}

TEST_CASE("a door goes if the way to a drawn point is dug through its frame") {
  for_right_maps(pipeline_from("stages: [" + meadow +
                               ", {use: bsp, room_size: [2, 3], doors: 1}, {use: spawns}]"),
                 200);
}

TEST_CASE("a tile that is also the floor is no door") {
  for_right_maps(
      pipeline_from("stages: [" + meadow + ", {use: bsp, floor: mud, door: mud}, {use: connect}]"),
      10, [](const MapContext& map) { CHECK(map.get<Tiles>("tree").used().count() > 0); });
}

TEST_CASE("a door that loses its frame goes, and the others stay") {
  const std::string widened = "{use: bsp, doors: 1}, {use: connect, width: 2}";
  std::int64_t before = 0;
  std::int64_t after = 0;
  for_right_maps(staged({56, 36}, widened), 20, [&](const MapContext& map) {
    before += doors_in(staged({56, 36}, "{use: bsp, doors: 1}").run(map.seed()));
    after += doors_in(map);
  });
  CHECK(after > 0);
  CHECK(after < before);
  for_right_maps(
      pipeline_from("{extends: dungeon, stages: [{use: connect, width: 2, after: bsp}]}"), 20);
}

TEST_CASE("a pin of revision 1 keeps the maps that were right, and refuses the corrected ones") {
  const auto dungeon = [](int revision) {
    return pipeline_of("dungeon",
                       {"bsp.corridor_width=2", fmt::format("towers.revision={}", revision)});
  };
  const Pipeline pinned = dungeon(1);
  const Pipeline present = dungeon(2);
  int refused = 0;
  for (int seed = 1; seed <= 200; ++seed) {
    if (const std::string error = failure_of(pinned, seed); error != "no error") {
      CHECK_CONTAINS(error, "towers: the config pins an earlier revision, in which a thing stood");
      ++refused;
    } else {
      CHECK(hash_map(pinned.run(seed)) == hash_map(present.run(seed)));
    }
  }
  // Version 0.1.0 put a tower on a door in just so many.
  CHECK(refused == 59);
  CHECK_CONTAINS(error_of([&] { dungeon(3); }), "revision");
}

}  // namespace mapstage::test
