#include <algorithm>
#include <set>

#include "support/plain.hpp"

namespace mapstage::test {
namespace {

const std::string meadow = "{use: grass}, {use: free_cells}, ";
const std::string cave = "{use: cellular, fill: 0.47}, {use: connect}, {use: free_cells}, ";

int distance_to(Cell cell, const std::vector<Cell>& others) {
  int least = 1 << 20;
  for (const Cell other : others)
    least = std::min(least, std::max(std::abs(cell.x - other.x), std::abs(cell.y - other.y)));
  return least;
}

/// What each stamped piece has on the layer `items`, by the first letters of its tiles.
std::multiset<std::string> stamps(const MapContext& map) {
  std::multiset<std::string> all;
  for (const Region& region : map.get<Regions>("prefabs")) {
    std::string text;
    for (const Cell cell : cells_in(region.rect)) {
      text += (tile(map, "items", cell) + ".").front();
      if (cell.x == region.rect.right() - 1) text += '/';
    }
    all.insert(text);
  }
  return all;
}

}  // namespace

TEST_CASE("scatter keeps its spacing, and leaves no room for another") {
  for (const double spacing : {1.0, 1.5, 3.0, 7.3, 70.0}) {
    const MapContext map =
        staged({270, spacing < 4 ? 6 : 40},
               meadow + fmt::format("{{use: scatter, spacing: {}}}, {{use: border}}", spacing))
            .run(1);
    const std::vector<Cell> trees = map.get<Tiles>("tree").used().cells();
    const auto near = [&](Cell cell) {
      return std::count_if(trees.begin(), trees.end(), [&](Cell tree) {
        return double(squared_distance(cell, tree)) < spacing * spacing;
      });
    };
    for (const Cell tree : trees) REQUIRE(near(tree) == 1);
    for (const Cell cell : map.get<Mask>("free").cells()) REQUIRE(near(cell) > 0);
  }
}

TEST_CASE("scatter uses exactly the cells that its limits allow") {
  const MapContext map = staged({70, 40}, R"(
      {use: noise}, {use: biomes, biomes: [{tile: water, max: {height: 400}},
                                           {tile: sand, max: {height: 480}}, {tile: grass}]},
      {use: connect}, {use: free_cells},
      {use: scatter, spacing: 1, on: [Grass], near: {water: 5}, away: {player_start: 20},
       clearance: 2, points: trees})")
                             .run(3);
  const std::vector<Cell> water = map.get<Tiles>("ground").cells_of("water").cells();
  const Mask& trees = map.get<Tiles>("tree").used();
  for (const Cell cell : cells_in(map.frame().area())) {
    REQUIRE(trees.test(cell) ==
            (tile(map, "ground", cell) == "grass" && cell != spawn(map, "enemy_start") &&
             all_set(walkable(map), Rect{cell.x, cell.y, 1, 1}.grown(2)) &&
             distance_to(cell, {spawn(map, "player_start")}) > 20 &&
             distance_to(cell, water) <= 5));
  }
  CHECK(trees.count() > 20);
  CHECK(map.get<Points>("trees").size() == trees.count());
}

TEST_CASE("scatter's count is exact, and its chance thins") {
  const auto trees = [](const std::string& settings) {
    return staged({100, 100}, meadow + "{use: scatter, " + settings + "}")
        .run(1)
        .get<Tiles>("tree")
        .used()
        .count();
  };
  CHECK(trees("count: 37") == 37);
  CHECK(std::abs(double(trees("chance: 0.5")) / double(trees("chance: 1")) - 0.5) < 0.08);
  CHECK_CONTAINS(error_of<GenerationError>([&] { trees("count: 5000"); }), "room for only");
  CHECK_CONTAINS(error_of([&] { trees("on: [gras]"); }), "did you mean grass");
}

TEST_CASE("blocking things cut nothing off, however crowded") {
  const Pipeline pipeline = staged({50, 30}, cave + R"(
      {use: prefab, spacing: 1, pieces: [{rows: ['ooooo']}, {rows: ['ooo', 'o. ', 'ooo']}]},
      {use: scatter, tile: stone, spacing: 1})");
  for (int seed = 0; seed < 30; ++seed) require_right(pipeline.run(seed));
}

TEST_CASE("prefab stamps whole pieces in each of the allowed poses") {
  const auto poses = [](const std::string& settings) {
    const MapContext map =
        staged({80, 60},
               cave + "{use: prefab, spacing: 5, legend: {c: chest}, pieces: [{" + settings +
                   ", file: hook.txt}]}",
               {{"hook.txt", "\xef\xbb\xbf \r\n ooc  \r\n o..\r\n"}})
            .run(1);
    require_right(map);
    const std::multiset<std::string> all = stamps(map);
    CHECK(map.get<Tiles>("items").used().count() == 4 * all.size());
    return std::set(all.begin(), all.end());
  };
  CHECK(poses("rotate: false") == std::set<std::string>{"ssc/s../"});
  CHECK(poses("rotate: false, mirror: true") == std::set<std::string>{"ssc/s../", "css/..s/"});
  CHECK(poses("rotate: true") ==
        std::set<std::string>{"ssc/s../", "ss/.s/.c/", "..s/css/", "c./s./ss/"});
  CHECK(poses("mirror: true").size() == 8);
}

TEST_CASE("prefab follows its weights, and keeps dotted cells clear") {
  const MapContext map = staged({150, 150}, meadow + R"(
      {use: prefab, spacing: 6, pieces: [{rows: ['.o.'], rotate: false, weight: 3},
                                         {rows: ['.x.'], rotate: false}]},
      {use: scatter, tile: barrel, spacing: 1})")
                             .run(1);
  const std::multiset<std::string> all = stamps(map);
  CHECK(all.count(".s./") + all.count(".f./") == all.size());
  CHECK(std::abs(double(all.count(".s./")) / double(all.size()) - 0.75) < 0.08);
}

TEST_CASE("prefab refuses pieces that could never be right") {
  const auto error = [](const std::string& settings) {
    return error_of([&] { staged({20, 20}, meadow + "{use: prefab, " + settings + "}"); });
  };
  CHECK_CONTAINS(error("pieces: [{rows: ['###', '#.#', '###']}]"), "open a gap");
  CHECK_CONTAINS(error("pieces: [{rows: ['a'], legend: {a: {blocks: true}}}]"), "invisible");
  CHECK_CONTAINS(error("pieces: [{rows: ['a'], legend: {a: null}}]"), "no tile in it");
  CHECK_CONTAINS(error("pieces: [{weight: 2}]"), "needs a file or rows");
  CHECK_CONTAINS(error("pieces: [{file: gone.txt}]"), "gone.txt");
  CHECK_CONTAINS(error("pieces: []"), "at least one");
}

TEST_CASE("a piece that is larger than its spacing lands where it did in version 0.1.0") {
  std::string hall = std::string(32, '#') + "\n";
  for (int row = 0; row < 30; ++row) hall += "#" + std::string(30, '.') + "#\n";
  hall += std::string(16, '#') + "." + std::string(15, '#') + "\n";
  const Pipeline pipeline = staged(
      {1000, 1000}, meadow + "{use: prefab, pieces: [{file: hall.txt}]}", {{"hall.txt", hall}});
  CHECK(hash_map(pipeline.run(1)) == 0x6b71a7fe984988e9);
}

}  // namespace mapstage::test
