#include <fmt/format.h>

#include <algorithm>

#include "mapstage/drawing.hpp"
#include "mapstage/image.hpp"
#include "mapstage/names.hpp"
#include "mapstage/tileset_files.hpp"
#include "support/catch.hpp"
#include "support/checker.hpp"
#include "support/maps.hpp"

using namespace mapstage;
using namespace mapstage::test;

namespace {

MapContext loaded(const std::string& keys, const Files& files = {}) {
  return pipeline_from("stages:\n  - {use: load, " + keys + "}", files).run(1);
}

std::string load_error(const std::string& keys, const Files& files = {}) {
  return error_of([&] { loaded(keys, files); });
}

Pipeline battle_on(const std::string& keys, const Files& files) {
  return pipeline_from(
      "extends: battle_tank\nstages:\n  - {id: grass, remove: true}\n"
      "  - {id: parameters, use: load, " +
          keys + "}",
      files);
}

Cell first(const MapContext& map, std::string_view layer) {
  return map.get<Points>(layer).at(0).cell;
}

/// A map's main file under `name`, and the files beside it.
Files written(const MapContext& map, const std::string& name) {
  Written out;
  registry().format_for_path(name).prepare({})({map, name}, out);
  Files files{{name, out.bytes}};
  for (const Sidecar& sidecar : out.sidecars) files[sidecar.name] = sidecar.bytes;
  return files;
}

/// Three tiles of 2 pixels in a row: all sand, all sea, and a coast with sea at its top left.
Files wang_files(std::string_view transformations) {
  return {{"sheet.png", encode_png(Image({10, 4}, {1, 2, 3, 255}))},
          {"art.tsx", fmt::format(R"(
    <tileset name="art" tilewidth="2" tileheight="2" margin="1" spacing="1">{}
     <image source="sheet.png"/>
     <tile id="0" probability="0.5" class="Beach"/>
     <wangsets><wangset name="Shore" type="corner">
      <wangcolor name="Sand" probability="1"/><wangcolor name="Water" probability="0.5"/>
      <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/>
      <wangtile tileid="1" wangid="0,2,0,2,0,2,0,2"/>
      <wangtile tileid="2" wangid="0,1,0,1,0,1,0,2"/>
     </wangset></wangsets>
    </tileset>)",
                                  transformations)}};
}

WangSet wang_set(const Files& files, std::string_view name = {}) {
  const Format& tsx = *find_named(registry().formats(), "tsx");
  return std::get<WangSet>(tsx.read({"art.tsx", inputs_of(reader_of(files)), {}, name}));
}

}  // namespace

TEST_CASE("a text grid gives ground, things, spawns and walkable") {
  const MapContext map = loaded("file: a.txt", {{"a.txt", "E.#~\no^=P\n"}});
  CHECK(map.frame().size == Size{4, 2});
  CHECK(map.get<Mask>("walkable") == mask_from({"##..", ".###"}));
  CHECK(map.get<Tiles>("grass").cells_of("grass") == mask_from({"##..", "####"}));
  CHECK(map.get<Tiles>("grass").tile_at({3, 0}).name == "water");
  CHECK(map.get<Tiles>("items").tile_at({0, 1}).name == "stone");
  CHECK(map.get<Tiles>("tree").tile_at({1, 1}).name == "tree");
  CHECK(map.get<Tiles>("road").tile_at({2, 1}).name == "road");
  CHECK(first(map, "enemy_start") == Cell{0, 0});
  CHECK(first(map, "player_start") == Cell{3, 1});
}

TEST_CASE("a text grid means the same however it was saved") {
  const std::uint64_t clean = hash_map(loaded("rows: ['E.#', '#.P']"));
  const std::string text = GENERATE(as<std::string>{}, "E.#\n#.P",
                                    "\xef\xbb\xbf"
                                    "E.#\r\n#.P\r\n",
                                    "E.#\r#.P\r", "\nE.#  \n#.P\t\n\n",
                                    std::string("\xff\xfe"
                                                "E\0.\0#\0\n\0#\0.\0P\0",
                                                16));
  CHECK(hash_map(loaded("file: a.txt", {{"a.txt", text}})) == clean);
}

TEST_CASE("a legend gives any character a meaning") {
  const MapContext map = loaded(R"(rows: ["墙aA.", "$  ."], ground: sand, legend: {墙: lava,
      a: {tile: mud, cost: 5}, A: {tile: statue, variant: 2, layer: art, blocks: true},
      $: {point: loot}})");
  CHECK(map.get<Tiles>("grass").tile_at({0, 0}).name == "lava");
  CHECK(map.get<Tiles>("grass").cells_of("sand") == mask_from({"..#.", "###."}));
  CHECK(map.get<Tiles>("art").tile_at({2, 0}) == Tile{"statue", 2, true});
  CHECK(map.get<Mask>("walkable") == mask_from({"##.#", "####"}));
  CHECK(map.get<Field>("cost").get({1, 0}) == 5);
  CHECK(first(map, "loot") == Cell{0, 1});
}

TEST_CASE("a Moving AI map has its own characters") {
  const std::string header = "type octile\nheight 2\nwidth 4\nmap\n";
  const MapContext map = loaded("file: a.map", {{"a.map", header + ".GS.\n@OTW\n"}});
  CHECK(map.get<Mask>("walkable") == mask_from({"####", "...."}));
  CHECK_CONTAINS(load_error("file: a.map", {{"a.map", header + "....\n"}}), "cut short");
  CHECK_CONTAINS(load_error("file: a.map", {{"a.map", header + "....\n..."}}), "a.map:6");
}

TEST_CASE("a PNG has a cell for each pixel") {
  Image image({4, 1}, {255, 255, 255, 255});
  image.at(1, 0) = {0, 0, 0, 255};
  image.at(2, 0) = {255, 0, 170, 255};
  const Files files{{"a.png", encode_png(image)}};
  const MapContext map = loaded("file: a.png, legend: {'#F0A': sand}", files);
  CHECK(map.get<Mask>("walkable") == mask_from({"#.##"}));
  CHECK(map.get<Tiles>("grass").tile_at({2, 0}).name == "sand");
  CHECK_CONTAINS(load_error("file: a.png, legend: {'#123': sand}", files),
                 "(2, 0) has the colour #ff00aa");
}

TEST_CASE("a PNG means the same however it was saved") {
  const std::string kind = GENERATE("palette", "grey", "bits", "deep", "interlaced", "linear");
  const auto grid_of = [](const std::string& name) {
    Symbol grey = symbol_for(registry().meanings(), "sand");
    grey.key = "#808080";
    return read_grid("tests/fuzz/seeds/png/" + name + ".png", inputs_of(read_disk_file), {grey});
  };
  const Grid grid = grid_of(kind);
  INFO(kind);
  CHECK(grid.size == Size{6, 4});
  CHECK(grid.at({2, 1}).tile.name == "wall");
  CHECK(grid.at({5, 3}).tile.name == (kind == "palette" || kind == "bits" ? "grass" : "sand"));
}

TEST_CASE("spawns that are left out lie far apart on ground that joins them") {
  const std::string rows = "rows: ['.#....#.', '.#....#.', '##....##']";
  const MapContext map = loaded(rows);
  CHECK(first(map, "enemy_start") == Cell{2, 1});
  CHECK(first(map, "player_start") == Cell{5, 1});
  CHECK(first(loaded(rows + ", player_start: [7, 1]"), "enemy_start") == Cell{7, 0});
}

TEST_CASE("a wrong drawing gets one message with the cause") {
  CHECK_CONTAINS(load_error("ground: sand"), "file is missing");
  CHECK_CONTAINS(load_error("file: a.txt", {{"a.txt", "..\n.?"}}), "a.txt:2:2");
  CHECK_CONTAINS(load_error("file: a.txt", {{"a.txt", "..\n.\t."}}), "equally long");
  CHECK_CONTAINS(load_error("file: a.txt", {{"a.txt", "\n"}}), "empty");
  CHECK_CONTAINS(load_error("file: a.txt", {{"a.txt", std::string(16385, '.')}}), "limit");
  CHECK_CONTAINS(load_error("rows: ['..', '.?']"), "row 2: the legend has no ?");
  CHECK_CONTAINS(load_error("rows: ['##']"), "no open ground");
  CHECK_CONTAINS(load_error("rows: ['..'], enemy_start: [2, 0]"), "outside the map");
  CHECK_CONTAINS(load_error("rows: ['.a'], legend: {a: {point: walkable}}"), "another name");
  const std::string missing = error_of([] { battle_on("file: gone.txt", {}); });
  CHECK(contains(missing, "gone.txt"));
  CHECK(std::count(missing.begin(), missing.end(), '\n') == 0);
}

TEST_CASE("the battle stages make a right map on a drawing") {
  std::string text;
  for (int y = 0; y < 22; ++y) {
    for (int x = 0; x < 45; ++x)
      text += x == 20 && y > 6 ? '#' : x % 7 == 5 && y % 3 == 0 ? '^' : '.';
    text += '\n';
  }
  const Pipeline pipeline = battle_on("file: a.txt", {{"a.txt", text}});
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    const MapContext map = pipeline.run(seed);
    INFO(picture(map));
    CHECK(broken_rule(map, battle_expected()).empty());
    CHECK(map.get<Tiles>("grass").cells_of("wall").count() == 15);
  }
}

TEST_CASE("road can use a passage that is dug after loading") {
  const MapContext map = pipeline_from(R"(stages:
    - {use: load, rows: ['E.#..', '^.#.P']}
    - {use: connect, min_area: 0}
    - {use: road_astar, waypoints: 0}
    - {use: free_cells})")
                             .run(1);
  CHECK(map.get<Paths>("route")[0].back() == Cell{4, 1});
  CHECK(!map.get<Mask>("free").test({0, 1}));
  CHECK(map.get<Mask>("free").test({2, 0}) + map.get<Mask>("free").test({2, 1}) == 0);
}

TEST_CASE("one of our JSON maps loads whole") {
  const MapContext map = pipeline_of("battle_tank").run(3);
  CHECK(hash_map(loaded("file: a.json", written(map, "a.json"))) == hash_map(map));
}

TEST_CASE("the battle stages make a right map on a finished one") {
  const std::string name = GENERATE("a.json", "a.tmx", "a.tmj");
  const MapContext before = pipeline_of("battle_tank").run(3);
  const Pipeline pipeline = battle_on("file: " + name, written(before, name));
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const MapContext map = pipeline.run(seed);
    INFO(name << " seed " << seed << '\n' << picture(map));
    INFO(broken_rule(map, battle_expected()));
    CHECK(broken_rule(map, battle_expected()).empty());
    Mask lost = before.get<Tiles>("items").used();
    lost -= map.get<Tiles>("items").used();
    CHECK(lost.count() == 0);
  }
}

TEST_CASE("only the layers that a later stage makes give way") {
  const MapContext before = pipeline_of("battle_tank").run(3);
  const std::string name = GENERATE("a.json", "a.tmx");
  const MapContext map =
      pipeline_from(
          fmt::format("stages: [{{use: load, file: {}}}, {{use: towers, count: 3}}]", name),
          written(before, name))
          .run(9);
  Expected expected = battle_expected();
  expected.towers = 3;
  if (name == "a.tmx") expected.safe_radius.reset();
  INFO(broken_rule(map, expected));
  CHECK(broken_rule(map, expected).empty());
  CHECK(map.get<Tiles>("road").used() == before.get<Tiles>("road").used());
}

TEST_CASE("a layer of a map is a grid") {
  const MapContext map = loaded("rows: ['.o', '#.'], enemy_start: [0, 0], player_start: [1, 1]");
  const std::string name = GENERATE("a.json", "a.tmx");
  const FileReader files = reader_of(written(map, name));
  CHECK(read_grid(name, inputs_of(files)).at({1, 0}).tile.name == "stone");
  CHECK(read_grid(name, inputs_of(files)).at({0, 1}).blocks);
  CHECK(read_grid(name, inputs_of(files), {}, "Grass").at({1, 0}).tile.name == "grass");
  CHECK(read_grid(name, inputs_of(files), {}, "items").at({0, 0}).tile.name.empty());
  CHECK_CONTAINS(error_of([&] { read_grid(name, inputs_of(files), {}, "item"); }),
                 "did you mean items");
}

TEST_CASE("a Tiled tileset gives art for its colours and classes") {
  const Tileset tileset = load_tileset("art.tsx", reader_of(wang_files("")));
  const Atlas& atlas = tileset.atlases().at(0);
  CHECK(std::array{atlas.margin, atlas.spacing, atlas.columns, atlas.rows} ==
        std::array{1, 1, 3, 1});
  CHECK(tileset.art("beach")->choices.at(0).weight == 0.5);
  const TileArt& water = *tileset.art("water");
  CHECK(water.autotile == Autotile::corners);
  CHECK(water.solid);
  CHECK(tileset.art("sand")->terrain != 0);
  CHECK(tileset.art("sand")->group == tileset.art("water")->group);
  CHECK(!water.runs_into("sand"));
  REQUIRE(water.choices.size() == 2);
  CHECK(water.choices[1].tile == AtlasTile{0, 2, 0});
  CHECK(water.choices[1].links == links::nw);
}

TEST_CASE("a Wang set has the turns that its tileset allows") {
  const auto coasts = [](std::string_view transformations) {
    std::string found;
    for (const WangTile& tile : wang_set(wang_files(transformations)).tiles) {
      if (tile.id == 2)
        found += fmt::format(
            "{} {};", tile.symbol.tile.name,
            std::find(tile.colours.begin(), tile.colours.end(), 2) - tile.colours.begin());
    }
    return found;
  };
  CHECK(coasts("") == "art#2 7;");
  CHECK(coasts("<transformations hflip='1'/>") == "art#2 7;art#2h 1;");
  CHECK(coasts("<transformations rotate='1'/>") == "art#2 7;art#2hv 3;art#2hd 1;art#2vd 5;");
  CHECK_CONTAINS(error_of([] { wang_set(wang_files(""), "shor"); }), "Shore");
}
