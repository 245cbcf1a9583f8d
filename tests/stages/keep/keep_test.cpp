// Kept cells stay, and the stages work round them. $KEPT_SEEDS says how many seeds to sweep.
#include <cstdlib>

#include "mapstage/promises.hpp"
#include "mapstage/roles.hpp"
#include "mapstage/rules.hpp"
#include "mapstage/warnings.hpp"
#include "stages/keep/kept.hpp"
#include "support/catch.hpp"
#include "support/right_map.hpp"

namespace mapstage::test {
namespace {

const std::vector<std::string> configs{"arena",    "battle_tank",   "caves",   "classic",
                                       "crypt",    "dungeon",       "island",  "overworld",
                                       "skirmish", "tower_defence", "wfc_town"};

int seed_count() {
  const char* given = std::getenv("KEPT_SEEDS");
  return given ? std::stoi(given) : 12;
}

Pipeline keeping(std::string_view config, const std::string& list) {
  return pipeline_of(config, {"keep=" + list});
}

/// A lock may hold a door without either of its walls, so doors in `lock` need no frame.
MapContext right_map(const Pipeline& pipeline, std::uint64_t seed, Rect lock = {}) {
  MapContext map;
  run_checked(pipeline, seed, map);
  INFO(picture(map));
  Promised promised = promised_by(pipeline);
  const std::vector<Cell> loose = loose_doors(map).cells();
  if (!loose.empty() && std::ranges::all_of(loose, [&](Cell door) { return lock.contains(door); }))
    promised.framed_doors = false;
  CHECK(fault_of(map, promised) == no_fault);
  return map;
}

/// Empty if the kept cells leave no right map.
std::optional<MapContext> right_map_if_any(const Pipeline& pipeline, std::uint64_t seed,
                                           Rect lock = {}) {
  const std::string error = error_of<GenerationError>([&] { pipeline.run(seed); });
  if (error == "no error") return right_map(pipeline, seed, lock);
  CHECK_CONTAINS(error, "with the kept cells");
  if (std::getenv("KEPT_SEEDS")) WARN(error);
  return std::nullopt;
}

Rect random_rect(Random& random, Size size) {
  const int width = random.between(2, size.width / 4);
  const int height = random.between(2, size.height / 4);
  return {random.between(0, size.width - width), random.between(0, size.height - height), width,
          height};
}

bool is_on_road(const MapContext& map, Cell cell) {
  Mask road(map.frame().bounds);
  road.flood(cells_of(map, Role::way), cells_of(map, *map.find_layer("route")));
  return road.test(cell);
}

std::string failure_of(std::string_view config, const std::string& list) {
  return error_of<GenerationError>([&] { keeping(config, list).run(1); });
}

}  // namespace

TEST_CASE("painted cells stay on every built-in config", "[keep]") {
  for (const std::string& config : configs) {
    const MapContext plain = pipeline_of(config).run(1);
    int made = 0;
    for (int seed = 1; seed <= seed_count(); ++seed) {
      Random random(std::uint64_t(seed), hash_text(config));
      const auto list = random_painting(random, plain.frame().size, plain.meanings());
      INFO(config << " --seed " << seed << " --set \"keep=" << yaml_of(list) << '"');
      const auto map = right_map_if_any(keeping(config, yaml_of(list)), std::uint64_t(seed));
      if (!map) continue;
      ++made;
      CHECK(lost_paint(*map, list).empty());
      for (const Kept& kept : list) {
        if (kept.tile == "road" && map->find_layer("route"))
          CHECK(is_on_road(*map, kept.cells.middle()));
      }
    }
    INFO(config);
    CHECK(made >= seed_count() * 2 / 3);
  }
}

TEST_CASE("a lock changes nothing on its own seed, and stays on another", "[keep]") {
  for (const std::string& config : configs) {
    const Pipeline plain = pipeline_of(config);
    int made = 0;
    for (int seed = 1; seed <= seed_count(); ++seed) {
      Random random(std::uint64_t(seed), hash_text(config));
      const MapContext first = plain.run(std::uint64_t(seed));
      const Rect rect = random_rect(random, first.frame().size);
      const std::string list = yaml_of(locked(first, rect));
      INFO(config << " --seed " << seed + 1000 << " --set \"keep=" << list << '"');
      const Pipeline pipeline = keeping(config, list);
      CHECK(hash_map(pipeline.run(std::uint64_t(seed))) == hash_map(first));
      const auto map = right_map_if_any(pipeline, std::uint64_t(seed) + 1000, rect);
      if (!map) continue;
      ++made;
      CHECK(yaml_of(locked(*map, rect)) == list);
    }
    INFO(config);
    CHECK(made >= seed_count() * 2 / 3);
  }
}

TEST_CASE("a lock that paint elsewhere leaves alone changes nothing more", "[keep]") {
  std::vector<Kept> list{{{140, 0, 4, 2}, "wall"}};
  const MapContext painted = keeping("overworld", yaml_of(list)).run(3);
  const MapContext plain = pipeline_of("overworld").run(3);
  const Rect rect{50, 30, 40, 30};
  REQUIRE(yaml_of(locked(painted, rect)) == yaml_of(locked(plain, rect)));
  std::ranges::copy(locked(plain, rect), std::back_inserter(list));
  CHECK(hash_map(keeping("overworld", yaml_of(list)).run(3)) == hash_map(painted));
}

TEST_CASE("every road goes round a painted lake, and joins a painted road", "[keep]") {
  for (const char* generator :
       {"road_astar", "road_walk", "road_spline", "road_maze", "road_network"}) {
    const std::vector<Kept> list{{{18, 0, 6, 17}, "water"}, {{30, 20, 9, 1}, "road"}};
    const Pipeline pipeline = pipeline_of(
        "battle_tank", {"keep=" + yaml_of(list), fmt::format("road.use={}", generator)});
    for (std::uint64_t seed = 1; seed <= 10; ++seed) {
      INFO(generator << " " << seed);
      const MapContext map = right_map(pipeline, seed);
      CHECK(lost_paint(map, list).empty());
      CHECK(is_on_road(map, {34, 20}));
    }
  }
}

TEST_CASE("a road that may bridge water does not bridge a kept lake", "[keep]") {
  const std::vector<Kept> list{{{20, 0, 1, 20}, "water"}};
  const MapContext map =
      right_map(pipeline_of("battle_tank", {"keep=" + yaml_of(list), "road.bridge=[water]"}), 1);
  CHECK(lost_paint(map, list).empty());
}

TEST_CASE("a symmetric map gives kept cells their images", "[keep]") {
  const MapContext map = right_map(keeping("arena", "[{tile: pool, cells: [[30, 5, 3, 2]]}]"), 1);
  CHECK(lost_paint(map, {{{30, 5, 3, 2}, "pool"}, {{16, 24, 3, 2}, "pool"}}).empty());
  const MapContext merged = right_map(
      keeping("arena", "[{tile: sand, cells: [30, 5]}, {tile: tree, cells: [18, 25]}]"), 1);
  CHECK(shown_at(merged, {30, 5}) == std::vector<std::string>{"sand", "tree"});
  CHECK_CONTAINS(
      failure_of("arena", "[{tile: pool, cells: [30, 5]}, {tile: sand, cells: [18, 25]}]"),
      "the map is not symmetric");
}

TEST_CASE("the inside of a painted outline is filled where the ground is one piece", "[keep]") {
  const std::string ring = "{tile: water, cells: '30,20,7,1 30,26,7,1 30,20,1,7 36,20,1,7'}";
  const MapContext map = right_map(keeping("island", "[" + ring + "]"), 1);
  CHECK_FALSE(map.mask(Role::walkable)->test({33, 23}));
  CHECK_CONTAINS(failure_of("island", "[" + ring + ", {tile: sand, cells: [33, 23]}]"),
                 "ground is shut in");
}

TEST_CASE("a kept door with one kept wall gets the other", "[keep]") {
  const MapContext map = right_map(
      keeping("dungeon", "[{tile: wall, cells: [20, 10]}, {tile: door, cells: [21, 10]}]"), 1);
  CHECK(lost_paint(map, {{{21, 10, 1, 1}, "door"}, {{22, 10, 1, 1}, "wall"}}).empty());
}

TEST_CASE("a kept thing takes the place of a door", "[keep]") {
  const std::string yaml =
      "keep: [{tile: tree, cells: [2, 1]}]\n"
      "stages: [{use: load, rows: ['..#..', 'E.D.P', '..#..']}]";
  CHECK(door_cells(right_map(pipeline_from(yaml), 1)).count() == 0);
}

TEST_CASE("a spawn leaves a kept cell unless the config has set it", "[keep]") {
  const MapContext map =
      right_map(keeping("battle_tank", "[{tile: water, cells: [0, 6, 4, 5]}]"), 1);
  CHECK_FALSE(Rect{0, 6, 4, 5}.contains(map.get<Points>("enemy_start").front().cell));
  CHECK_CONTAINS(failure_of("classic", "[{tile: water, cells: [0, 6, 4, 5]}]"),
                 "enemy_start at (1, 8) is on a kept cell");
}

TEST_CASE("a road crosses a kept river only where a road is kept on it", "[keep]") {
  const std::string river = "{tile: water, cells: [20, 0, 2, 22]}";
  CHECK_CONTAINS(failure_of("battle_tank", "[" + river + "]"),
                 "with the kept cells, no road can join enemy_start and player_start: leave a gap");
  const MapContext map =
      right_map(keeping("battle_tank", "[" + river + ", {tile: road, cells: [20, 5, 2, 1]}]"), 1);
  CHECK(std::ranges::count(map.get<Paths>("route")[0], Cell{20, 5}) == 1);
}

TEST_CASE("a kept point has its properties, whatever else is put on its cell", "[keep]") {
  const auto levels_at = [](const MapContext& map, const std::string& layer, Cell cell) {
    std::vector<std::string> levels;
    for (const Point& point : map.get<Points>(layer)) {
      if (point.cell == cell) levels.push_back(Value(point.properties)["level"].text());
    }
    return levels;
  };
  const auto entry = [](const std::string& layer, int level, Cell cell) {
    return fmt::format("{{point: {}, properties: {{level: {}}}, cells: [{}, {}]}}", layer, level,
                       cell.x, cell.y);
  };
  const std::vector<std::string> three{"3"};

  const Cell tower = pipeline_of("battle_tank").run(1).get<Points>("towers").front().cell;
  const Pipeline built = keeping("battle_tank", "[" + entry("towers", 3, tower) + "]");
  CHECK(levels_at(right_map(built, 1), "towers", tower) == three);

  const Pipeline twice = keeping(
      "battle_tank", "[" + entry("loot", 2, {5, 2}) + ", " + entry("loot", 3, {5, 2}) + "]");
  CHECK(levels_at(right_map(twice, 1), "loot", {5, 2}) == three);

  for (const std::string code : {"007", "12345678901234567891"}) {
    const Pipeline coded = keeping(
        "battle_tank", "[{point: loot, properties: {level: '" + code + "'}, cells: [5, 2]}]");
    CHECK(levels_at(right_map(coded, 1), "loot", {5, 2}) == std::vector{code});
  }
  const Pipeline listed =
      keeping("battle_tank", "[{point: loot, properties: {level: [1, {up: 2}]}, cells: [5, 2]}]");
  CHECK(levels_at(right_map(listed, 1), "loot", {5, 2}) ==
        std::vector<std::string>{"[1, {up: 2}]"});
  const Value properties = right_map(listed, 1).get<Points>("loot").at(0).properties;
  CHECK(properties["level"].items().at(1)["up"].get<std::int64_t>() != nullptr);

  const MapContext drawn =
      right_map(pipeline_from("keep: [" + entry("loot", 3, {2, 0}) +
                              "]\nstages: [{use: load, rows: ['..c..', 'E...P'], "
                              "legend: {c: {tile: chest, point: loot, blocks: true}}}]"),
                1);
  CHECK(levels_at(drawn, "loot", {2, 0}) == three);
}

TEST_CASE("a large thing is kept by its top left cell or by all", "[keep]") {
  const auto made = [](const std::string& cells) {
    return right_map(
        pipeline_of("caves", {"meanings.barn={role: thing, blocks: true, size: [3, 2]}",
                              "keep=[{tile: barn, point: barns, properties: {hay: 3}, "
                              "cells: " +
                                  cells + "}]"}),
        1);
  };
  const MapContext map = made("[[10, 10], [13, 10]]");
  CHECK(lost_paint(map, {{{11, 10, 2, 2}, "barn"}, {{14, 10, 2, 2}, "barn"}}).empty());
  REQUIRE(map.get<Points>("barns").size() == 2);
  CHECK(map.get<Points>("barns")[1].properties.at(0).value.text() == "3");
  CHECK(hash_map(made("[10, 10, 6, 2]")) == hash_map(map));
}

TEST_CASE("every spelling of the same cells gives the same map", "[keep]") {
  const auto hash = [](const std::string& cells) {
    return hash_map(keeping("caves", "[{tile: pool, cells: " + cells + "}]").run(1));
  };
  for (const char* cells :
       {"[[3, 4], [5, 6], [6, 6]]", "' 3,4  5, 6 ,2,1\n'", "[[3.0, '4'], [5, 6, 2, 1]]"})
    CHECK(hash(cells) == hash("[[3, 4], [5, 6, 2, 1]]"));
  CHECK(hash("[[900, 4]]") == hash_map(pipeline_of("caves").run(1)));
  CHECK(keeping("caves", "[]").steps().size() == pipeline_of("caves").steps().size());

  const Pipeline pipeline = keeping("caves", "[{tile: pool, cells: [3, 4, 9, 9]}]");
  CHECK(hash_map(pipeline_from(pipeline.resolved().text()).run(1)) == hash_map(pipeline.run(1)));
}

TEST_CASE("a map that was made round kept cells serves another pipeline", "[keep]") {
  MapContext map;
  keeping("caves", "[{tile: pool, cells: [20, 10, 20, 20]}]").run(1, map);
  pipeline_of("caves").run(1, map);
  CHECK(hash_map(map) == hash_map(pipeline_of("caves").run(1)));
}

TEST_CASE("what is likely a slip in kept cells gets a warning", "[keep]") {
  const auto warnings = [](const std::string& list) {
    return fmt::format("{}", fmt::join(warnings_of(keeping("caves", list), registry(), {}), ";"));
  };
  CHECK_CONTAINS(warnings("[{tile: watre, cells: [1, 2]}]"), "did you mean water?");
  CHECK_CONTAINS(warnings("[{tile: water, cells: [60, 2, 9, 1]}]"), "outside the playing area");
  CHECK_CONTAINS(warnings("[{tile: water, layer: gruond, cells: [1, 2]}]"), "did you mean ground?");
  CHECK(warnings("[{point: merchants, cells: [1, 2]}]").empty());
  CHECK(warnings("[{tile: lava, blocks: true, cells: [1, 2]}]").empty());
}

TEST_CASE("a wrong list of kept cells is refused", "[keep]") {
  for (const auto& [list, message] : std::vector<std::pair<std::string, std::string>>{
           {"water", "expected a list"},
           {"{tile: water, cells: [[1, 2]]}", "expected a list of entries"},
           {"[{tile: none, layer: grass, cells: [1, 2]}]", "grass holds neither"},
           {"[{tile: water}]", "cells"},
           {"[{cells: [1, 2]}]", "say what the cells hold"},
           {"[{tile: water, cells: [[1, 2, 3]]}]", "expected a cell as [x, y]"},
           {"[{tile: water, cells: [[1, 2, 0, 4]]}]", "expected a cell as [x, y]"},
           {"[{tile: water, cells: '1,2 3,x'}]", "3,x"},
           {"[{tile: water, layer: walkable, cells: [1, 2]}]", "walkable cannot be kept"},
           {"[{tile: water, layer: Grass, cells: [1, 2]}]", "did you mean grass?"},
           {"[{point: enemy_start, cells: [1, 2]}]", "is a spawn"},
           {"[{point: loot, tile: wall, cells: [1, 2]}]", "in ground that blocks"}}) {
    CHECK_CONTAINS(error_of([&, &text = list] { keeping("battle_tank", text); }), message);
  }
  CHECK_CONTAINS(error_of([] { keeping("endless", "[{tile: water, cells: [1, 2]}]"); }),
                 "an endless world cannot work round kept cells");
  CHECK_CONTAINS(
      error_of([] { pipeline_from("stages: [{use: parameters}, {use: keep}, {use: grass}]"); }),
      "top-level key keep");
}

}  // namespace mapstage::test
