#include <set>

#include "mapstage/image.hpp"
#include "mapstage/tileset_files.hpp"
#include "stages/wfc/drawing.hpp"
#include "support/catch.hpp"

namespace mapstage::test {
namespace {

/// Calls `visit(tile, side, other)` for each cell and its neighbours to the east and south.
template <class Visit>
void for_each_pair(const MapContext& map, Visit visit) {
  const Tiles& ground = map.get<Tiles>("ground");
  ground.used().for_each([&](Cell cell) {
    for (const std::size_t side : {1, 2}) {
      const Cell other = cell + steps[side];
      if (map.frame().area().contains(other))
        visit(ground.tile_at(cell), side, ground.tile_at(other));
    }
  });
}

/// "ab" for a beside b to its east, and "a/b" for a above b.
std::set<std::string> pairs_of(const MapContext& map) {
  std::set<std::string> pairs;
  for_each_pair(map, [&](const Tile& tile, std::size_t side, const Tile& other) {
    pairs.insert(tile.name.substr(0, 1) + (side == 2 ? "/" : "") + other.name.substr(0, 1));
  });
  return pairs;
}

/// `edges` gives each meaning's labels, a letter a side. A variant is that many quarter turns.
int mismatches(const MapContext& map, const std::map<std::string, std::string>& edges) {
  const auto label = [&](const Tile& tile, std::size_t side) {
    return edges.at(tile.name)[(side + 4 - std::size_t(tile.variant)) % 4];
  };
  int count = int(map.frame().area().area()) - int(map.get<Tiles>("ground").used().count());
  for_each_pair(map, [&](const Tile& tile, std::size_t side, const Tile& other) {
    count += int(label(tile, side) != label(other, side ^ 2));
  });
  return count;
}

TEST_CASE("tiles meet in all the listed ways and in no other") {
  const Pipeline pipeline = wfc_of({40, 40}, R"(tiles: {
      water: {beside: [water, Sand]}, sand: {east: [sand, grass], north: [sand, grass]},
      grass: {beside: [grass], south: [water]}})");
  std::set<std::string> pairs;
  for (std::uint64_t seed = 0; seed < 20; ++seed) pairs.merge(pairs_of(pipeline.run(seed)));
  CHECK(pairs == std::set<std::string>{"ww", "w/w", "ws", "sw", "w/s", "s/w", "ss", "s/s", "sg",
                                       "g/s", "gg", "g/g", "g/w"});
  const MapContext map = pipeline.run(1);
  Mask dry = map.get<Tiles>("ground").used();
  CHECK((dry -= map.get<Tiles>("ground").cells_of("water")) == map.get<Mask>("walkable"));
}

TEST_CASE("free tiles are as common as their weights") {
  const Rows map = initials(
      wfc_of({100, 100}, "tiles: {a: {weight: 3}, b: {}, c: {weight: 0}, d: {}}, weights: {d: 6}")
          .run(1));
  CHECK(std::abs(count_of(map, 'a') - 3000) < 200);
  CHECK(std::abs(count_of(map, 'b') - 1000) < 150);
  CHECK(count_of(map, 'c') == 0);
}

TEST_CASE("corners agree, also in mirrored copies") {
  const MapContext map = wfc_of({30, 30}, R"(symmetry: mirror, tiles: {
      a: {corners: [x, y, y, x], numbered: true}, b: {corners: [x, x, x, x]}})")
                             .run(2);
  // North-west, north-east, south-east, south-west.
  const auto corners = [](const Tile& tile) {
    return std::string(tile.name == "b" ? "xxxx" : tile.variant == 0 ? "xyyx" : "yxxy");
  };
  std::set<std::string> seen;
  for_each_pair(map, [&](const Tile& tile, std::size_t side, const Tile& other) {
    const std::string one = corners(tile);
    const std::string two = corners(other);
    seen.insert(one);
    REQUIRE(one[2] == two[side == 1 ? 3 : 1]);
    REQUIRE(one[side == 1 ? 1 : 3] == two[0]);
  });
  CHECK(seen.size() == 3);
}

TEST_CASE("the hard rule set is solved for every seed") {
  const std::map<std::string, std::string> edges{
      {"yard", "...."},    {"canal", "c.c."}, {"canal_bend", "cc.."}, {"rampart", "w.w."},
      {"bastion", "ww.."}, {"lane", "l.l."},  {"lane_bend", "ll.."},  {"fork", "lll."},
      {"ford", "clcl"},    {"gate", "wlwl"}};
  const Pipeline pipeline(load_config("tests/stages/wfc/hard_tiles.yaml"), registry());
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    const MapContext map = pipeline.run(seed);
    REQUIRE(map.get<Tiles>("ground").cells_of("gate").count() > 100);
    if (seed < 10) REQUIRE(mismatches(map, edges) == 0);
  }
}

TEST_CASE("sparse random tiles, which lead into dead ends, are repaired") {
  Random random(GENERATE(1, 2, 3, 4));
  std::map<std::string, std::string> edges;
  std::string tiles;
  for (int tile = 0; tile < 52; ++tile) {
    std::string& labels = edges["t" + std::to_string(tile)];
    tiles += "t" + std::to_string(tile) + ": {edges: [";
    for (int side = 0; side < 4; ++side) {
      labels += char('a' + random.below(6));
      tiles += labels.back() + std::string(side < 3 ? ", " : "]}, ");
    }
  }
  const Pipeline pipeline = wfc_of({64, 64}, "tiles: {" + tiles + "}");
  const MapContext map = pipeline.run(1);
  CHECK(mismatches(map, edges) == 0);
  CHECK(hash_map(map) == hash_map(pipeline.run(1)));
}

TEST_CASE("impossible rules are refused with the cell and the tiles") {
  CHECK_CONTAINS(
      error_of([] {
        wfc_of({9, 9}, "tiles: {roof: {east: [roof], south: [cellar]}, cellar: {east: [cellar]}}");
      }),
      "can only be cellar");
  const std::string error = error_of<GenerationError>([] {
    pipeline_from(R"(stages: [{use: parameters, size: [9, 9]},
        {use: wfc, edge: water, tiles: {water: {beside: [water]}, grass: {beside: [grass]}}}])")
        .run(1);
  });
  CHECK_CONTAINS(error, "can only be water, and (");
  CHECK_CONTAINS(error, "only grass, but no rule lets them meet");
}

// Each tile has a partner on every side, but going east and then south never agrees with going
// south and then east.
const std::string hopeless =
    "tiles: {a: {east: [b], south: [b]}, b: {east: [c], south: [a]}, c: {east: [a], south: [c]}}";

TEST_CASE("the search gives up within its bound") {
  const std::string error = error_of<GenerationError>([] {
    wfc_of({64, 64}, hopeless + ", effort: 1").run(1);
  });
  CHECK_CONTAINS(error, "gave up where (");
  CHECK_CONTAINS(error, "raise effort");
}

TEST_CASE("a long search can be cancelled") {
  int asked = 0;
  Hooks hooks;
  hooks.cancelled = [&] { return ++asked > 1000; };
  MapContext map;
  CHECK_THROWS_AS(wfc_of({64, 64}, hopeless + ", effort: 10000").run(1, map, hooks), Cancelled);
}

TEST_CASE("keep holds earlier tiles, and the rest is made to fit them") {
  const MapContext map = pipeline_from(R"(stages:
  - {use: parameters, size: [30, 20]}
  - {use: wfc, id: specks, tiles: {snow: {weight: 0.02}, grass: {}}, layer: ground}
  - {use: wfc, keep: [snow], tiles: {snow: {weight: 0.001, beside: [snow, hill]},
                                     hill: {weight: 0.01, beside: [hill, grass]}, grass: {beside: [grass]}}}
)")
                             .run(1);
  CHECK(count_of(initials(map), 's') > 5);
  for (const char* pair : {"sg", "gs", "s/g", "g/s"}) CHECK(pairs_of(map).count(pair) == 0);
}

TEST_CASE("a Wang set's tiles meet by their colours") {
  std::string tiles;
  // Tile n has water at the corners of its bits, from the north-east on. Two diagonals are missing.
  for (int n = 0; n < 16; ++n) {
    if (n == 5 || n == 10) continue;
    tiles += "<wangtile tileid='" + std::to_string(n) + "' wangid='";
    for (int corner = 0; corner < 4; ++corner) {
      tiles += std::string((n >> corner & 1) != 0 ? "0,2" : "0,1") + (corner < 3 ? "," : "'/>");
    }
  }
  const Files files{
      {"shore.png", encode_png(Image({128, 8}))},
      {"shore.tsx",
       "<tileset name='shore' tilewidth='8' tileheight='8' tilecount='16' columns='16'>"
       "<image source='shore.png' width='128' height='8'/><wangsets>"
       "<wangset name='Shore' type='corner'><wangcolor name='grass'/>"
       "<wangcolor name='water'/>" +
           tiles + "</wangset></wangsets></tileset>"}};
  const MapContext map = wfc_of({40, 30}, "wang: shore.tsx, edge: water", files).run(1);
  const auto number = [](const Tile& tile) {
    return std::stoi(tile.name.substr(tile.name.find_first_of("0123456789")));
  };
  std::set<int> seen;
  for_each_pair(map, [&](const Tile& tile, std::size_t side, const Tile& other) {
    const auto wet = [&](const Tile& of, int corner) { return number(of) >> corner & 1; };
    seen.insert(number(tile));
    REQUIRE(wet(tile, 1) == wet(other, side == 1 ? 2 : 0));
    REQUIRE(wet(tile, side == 1 ? 0 : 2) == wet(other, 3));
  });
  CHECK(seen.size() == 14);
  CHECK(number(map.get<Tiles>("ground").tile_at({0, 0})) == 15);
  CHECK(!map.get<Mask>("walkable").test({0, 0}));

  // Through a description, the tiles are the meanings of their terrains.
  Files described = files;
  described["art.yaml"] = "tsx: shore.tsx";
  const MapContext described_map = wfc_of({40, 30}, "wang: art.yaml", described).run(1);
  const Mask water = described_map.get<Tiles>("ground").cells_of("water");
  const Mask grass = described_map.get<Tiles>("ground").cells_of("grass");
  CHECK(water.count() + grass.count() == 40 * 30);
  CHECK(std::min(water.count(), grass.count()) > 50);
  CHECK(described_map.get<Mask>("walkable") == grass);
}

TEST_CASE("autotiled art gives only the shapes that it has tiles for") {
  // A road that runs east and west, and its two ends.
  const Files files{
      {"art.png", encode_png(Image({24, 8}))},
      {"art.tsx",
       "<tileset name='art' tilewidth='8' tileheight='8' tilecount='3' columns='3'>"
       "<image source='art.png' width='24' height='8'/><wangsets>"
       "<wangset name='Lane' type='edge'><wangcolor name='dirt'/>"
       "<wangtile tileid='0' wangid='0,0,1,0,0,0,0,0'/>"
       "<wangtile tileid='1' wangid='0,0,1,0,0,0,1,0'/>"
       "<wangtile tileid='2' wangid='0,0,0,0,0,0,1,0'/></wangset></wangsets></tileset>"},
      {"art.yaml", "tsx: art.tsx"}};
  const MapContext map =
      pipeline_from("stages: [{use: parameters}, {use: grass}, {use: wfc, wang: art.yaml}]", files)
          .run(1);
  const Mask lanes = map.get<Tiles>("grass").cells_of("dirt");
  CHECK(lanes.count() > 20);
  lanes.for_each([&](Cell cell) { CHECK_FALSE(lanes.test(cell + Cell{0, 1})); });
}

TEST_CASE("terrains that cannot be had are refused with the cause") {
  const auto error = [](const std::string& settings) {
    return error_of([&] { wfc_of({9, 9}, settings); });
  };
  CHECK(error("wang: builtin, wang_set: Deep Water") == "no error");
  CHECK_CONTAINS(error("wang: builtin"), "name one to lay over the ground");
  CHECK_CONTAINS(error("wang: builtin, wang_set: rod"), "did you mean road?");
  CHECK_CONTAINS(error("wang: tiles.tres"), "only the Godot add-on reads a TileSet");
  for (const char* file : {"a.tscn", "A.SCN", "'a.tscn#Rooms/Hall'", "'uid://b12'"})
    CHECK_CONTAINS(error(std::string("sample: ") + file), "only the Godot add-on reads scenes");
  CHECK_CONTAINS(error("sample: tiles.tres"), "is no drawing");
  CHECK_CONTAINS(error_of([] { pipeline_from("stages: [{use: load, file: a.tscn}]"); }),
                 "only the Godot add-on reads scenes");
  CHECK_CONTAINS(error_of([] { load_tileset("x.tres", reader_of({})); }),
                 "a Godot TileSet is read only as the tile_set");
}

TEST_CASE("wrong tiles are refused with the cause") {
  const auto error = [](const std::string& settings) {
    return error_of([&] { wfc_of({9, 9}, settings); });
  };
  CHECK_CONTAINS(error("tiles: {grass: {beside: [gras]}}"), "did you mean grass");
  CHECK_CONTAINS(error("tiles: {grass: {edges: [a, b]}}"), "edges needs four labels");
  CHECK_CONTAINS(error("tiles: {grass: {}, Grass: {}}"), "given twice");
  CHECK_CONTAINS(error("tiles: {}"), "no tile has a weight above 0");
  CHECK_CONTAINS(error("tiles: {grass: {}}, rows: [...]"), "exactly one");
}

}  // namespace
}  // namespace mapstage::test
