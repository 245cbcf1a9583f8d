// What load, prefab and wfc keep of a drawing: its stacks of tiles, and its colours.
#include <fmt/format.h>

#include <set>

#include "mapstage/config_file.hpp"
#include "mapstage/image.hpp"
#include "mapstage/map_art.hpp"
#include "mapstage/picture.hpp"
#include "mapstage/tileset_files.hpp"
#include "support/catch.hpp"
#include "support/maps.hpp"

namespace mapstage::test {
namespace {

/// A map of 4×2 cells. Each layer is a name and its cells.
Files tiled_files(const std::vector<std::pair<std::string, std::string>>& layers) {
  std::string xml =
      "<map orientation='orthogonal' width='4' height='2' tilewidth='8' tileheight='8'>"
      "<tileset firstgid='1' name='a' tilewidth='8' tileheight='8' tilecount='4' columns='4'>"
      "<image source='a.png' width='32' height='8'/></tileset>";
  for (const auto& [name, cells] : layers) {
    xml +=
        fmt::format("<layer name='{}' width='4' height='2'><data encoding='csv'>{}</data></layer>",
                    name, cells);
  }
  return {{"a.png", encode_png(Image({32, 8}))}, {"s.tmx", xml + "</map>"}};
}

/// A config whose last stage takes the drawing `file`.
std::string using_drawing(const std::string& stage, const std::string& file,
                          const std::string& more = "") {
  if (stage == "load") return fmt::format("stages: [{{use: load, file: {}, {}}}]", file, more);
  const std::string last =
      stage == "wfc"
          ? fmt::format("{{use: wfc, sample: {}, wrap: true, window: 2, keep_spawns: false, {}}}",
                        file, more)
          : fmt::format(
                "{{use: grass}}, {{use: free_cells}}, "
                "{{use: prefab, spacing: 6, pieces: [{{file: {}}}], {}}}",
                file, more);
  return "stages: [{use: parameters, size: [24, 16], cell_size: 8}, " + last + "]";
}

/// The tiles of each cell from the bottom up, with a ! if it is blocked. Plain grass is left out.
std::set<std::string> stacks_of(const MapContext& map) {
  std::set<std::string> stacks;
  for (int i = 0; i < map.frame().area().area(); ++i) {
    const Cell cell{i % map.frame().size.width, i / map.frame().size.width};
    std::string stack;
    for (const Layer* layer : map.layers_bottom_up()) {
      const auto* tiles = std::get_if<Tiles>(&layer->data);
      if (tiles && tiles->get(cell) != no_tile && layer->name != "grass")
        stack += (stack.empty() ? "" : " ") + tiles->tile_at(cell).name;
    }
    if (!stack.empty()) stacks.insert(stack + (map.get<Mask>("walkable").test(cell) ? "" : "!"));
  }
  return stacks;
}

TEST_CASE("a cell's whole stack of tiles is one symbol") {
  const std::string stage = GENERATE("wfc", "prefab");
  INFO(stage);
  const Files files = tiled_files(
      {{"Ground", "1,1,2,2,1,1,2,2"}, {"Moss", "0,0,0,0,0,3,0,0"}, {"Trees", "4,0,4,0,0,4,0,0"}});
  const auto stacks = [&](const std::string& more) {
    return stacks_of(pipeline_from(using_drawing(stage, "s.tmx", more), files).run(1));
  };
  CHECK(stacks("") == std::set<std::string>{"a#0", "a#1", "a#0 a#3", "a#1 a#3", "a#0 a#2 a#3"});
  CHECK_CONTAINS(error_of<GenerationError>([&] { stacks("revision: 1"); }), "only the top tile");
}

TEST_CASE("a stack blocks if a tile of it does, unless a way leads over that") {
  const std::string stage = GENERATE("wfc", "prefab");
  INFO(stage);
  const Files files = tiled_files({{"Ground", "1,2,2,1,1,2,2,1"}, {"Top", "0,3,4,0,0,3,0,0"}});
  const std::string legend = "legend: {'a#1': water, 'a#2': bridge}";
  CHECK(stacks_of(pipeline_from(using_drawing(stage, "s.tmx", legend), files).run(1)) ==
        std::set<std::string>{"a#0", "water!", "water bridge", "water a#3!"});
}

TEST_CASE("layers that never overlap are all ground") {
  const Files files = tiled_files({{"Sea", "1,1,0,0,1,1,0,0"}, {"Land", "0,0,2,2,0,0,2,2"}});
  const MapContext map = pipeline_from(using_drawing("wfc", "s.tmx"), files).run(1);
  CHECK(map.get<Tiles>("ground").used().count() == 24 * 16);
  CHECK(map.find_layer("Land") == nullptr);
}

std::vector<std::string> drawn_tilesets(const MapContext& map) {
  std::vector<std::string> names;
  for (const Value row : map.get<Records>("drawn")) {
    if (row.find("tileset")) names.push_back(row["tileset"].text());
  }
  return names;
}

TEST_CASE("a drawing's tileset is in the map once, wherever its stage runs") {
  const std::string size = GENERATE("[120, 90]", "endless");
  const std::string piece = "{use: prefab, spacing: 6, pieces: [{file: s.tmx}]}";
  const std::string sample = "{use: wfc, sample: s.tmx, wrap: true, window: 2, keep_spawns: false}";
  const auto in_sites = [](const std::string& stage) {
    return fmt::format(
        "{{use: scatter, regions: sites, size: [12, 12], spacing: 30}}, "
        "{{use: group, each: sites, stages: [{}]}}",
        stage);
  };
  for (const std::string& last : {piece, in_sites(piece), in_sites(sample)}) {
    INFO(size << ": " << last);
    const Pipeline pipeline = pipeline_from(
        fmt::format(
            "stages: [{{use: parameters, size: {}}}, {{use: grass}}, {{use: free_cells}}, {}]",
            size, last),
        tiled_files({{"Ground", "1,1,2,2,1,1,2,2"}}));
    // No site reaches into this window.
    const MapContext map =
        (pipeline.is_endless() ? pipeline.with_window({0, 0, 1, 1}) : pipeline).run(1);
    CHECK(drawn_tilesets(map) == std::vector<std::string>{"a"});
    CHECK(art_for(map, {builtin_tileset(), with_builtin_files()}).tileset->art("a#1") != nullptr);
  }
}

TEST_CASE("kept cells leave the art of a piece alone") {
  const std::string yaml =
      "keep: [{tile: water, cells: [1, 1]}]\n" + using_drawing("prefab", "s.tmx");
  const Files files = tiled_files({{"Ground", "1,1,2,2,1,1,2,2"}});
  CHECK(drawn_tilesets(pipeline_from(yaml, files).run(1)) == std::vector<std::string>{"a"});
}

TEST_CASE("the layer that holds the art cannot be renamed") {
  const std::string yaml = using_drawing("prefab", "s.tmx", "layers: {drawn: art}");
  const Files files = tiled_files({{"Ground", "1,1,2,2,1,1,2,2"}});
  CHECK_CONTAINS(error_of<ConfigError>([&] { pipeline_from(yaml, files); }), "do not rename it");
}

TEST_CASE("a map with drawn art and no spawns loads") {
  Files files = tiled_files({{"Ground", "1,1,2,2,1,1,2,2"}});
  const std::string yaml = replaced(using_drawing("prefab", "s.tmx"), "[24, 16]", "endless");
  const MapContext window = pipeline_from(yaml, files).with_window({0, 0, 20, 20}).run(1);
  files["w.json"] = write_map(window, "json").bytes;
  const MapContext map = pipeline_from(using_drawing("load", "w.json"), files).run(1);
  CHECK(drawn_tilesets(map) == std::vector<std::string>{"a"});
}

TEST_CASE("a drawing has the cells of its map, whatever the size of its tiles") {
  const std::string stage = GENERATE("wfc", "prefab", "load");
  const bool isometric = GENERATE(false, true);
  Files files = tiled_files({{"Ground", "1,1,2,2,1,1,2,2"}});
  files["s.tmx"] = replaced(files["s.tmx"], "tileheight='8'>", "tileheight='4'>");
  if (isometric) files["s.tmx"] = replaced(files["s.tmx"], "orthogonal", "isometric");
  const MapContext map = pipeline_from(using_drawing(stage, "s.tmx"), files).run(1);
  const Projection cells =
      art_for(map, {builtin_tileset(), with_builtin_files()}).tileset->projection();
  CHECK(cells.cell == Size{8, 4});
  CHECK(cells.isometric() == isometric);
}

TEST_CASE("hidden layers and collision shapes block, and do not show") {
  const std::string stage = GENERATE("wfc", "prefab");
  INFO(stage);
  Files files = tiled_files({{"Ground", "1,1,2,3,1,1,2,3"},
                             {"Sketch", "4,4,0,0,0,0,0,0"},
                             {"collision", "0,0,4,0,0,0,4,0"}});
  std::string& xml = files["s.tmx"];
  xml = replaced(replaced(xml, "'Sketch'", "'Sketch' visible='0'"), "'collision'",
                 "'collision' visible='0'");
  // The tile object is left out, so its collision must be too.
  xml = replaced(xml, "</map>",
                 "<objectgroup name='walls'><object x='24' y='0' width='8' height='16'/>"
                 "<object gid='4' x='0' y='8' width='8' height='8'/></objectgroup></map>");
  const auto stacks = [&](const std::string& more) {
    return stacks_of(pipeline_from(using_drawing(stage, "s.tmx", more), files).run(1));
  };
  CHECK(stacks("") == std::set<std::string>{"a#0", "a#1!", "a#2!"});
  CHECK_CONTAINS(error_of<GenerationError>([&] { stacks("revision: 1"); }), "hidden layers showed");
}

TEST_CASE("a tile that blocks on some cells only does so again when it is loaded") {
  const std::string format = GENERATE("json", "tmx", "tmj");
  const int column = GENERATE(0, 2);
  Files files = tiled_files({{"Ground", "1,1,1,1,1,1,1,1"}});
  const std::string wall = fmt::format("<object x='{}' y='0' width='8' height='8'/>", 8 * column);
  files["s.tmx"] = replaced(files["s.tmx"], "</map>",
                            "<objectgroup name='walls'>" + wall + "</objectgroup></map>");
  const MapContext map = pipeline_from(using_drawing("prefab", "s.tmx"), files).run(1);
  CHECK(stacks_of(map) == std::set<std::string>{"a#0", "a#0!"});

  const Written written = write_map(map, format);
  files["map." + format] = written.bytes;
  for (const Sidecar& sidecar : written.sidecars) files[sidecar.name] = sidecar.bytes;
  const MapContext loaded = pipeline_from(using_drawing("load", "map." + format), files).run(1);
  CHECK(loaded.get<Mask>("walkable") == map.get<Mask>("walkable"));
}

TEST_CASE("a piece adds its tileset to those of a loaded map") {
  Files files = tiled_files({{"Ground", "1,1,2,2,1,1,2,2"}});
  const auto tilesets = [&] {
    return drawn_tilesets(pipeline_from("stages: [{use: load, file: s.tmx}, "
                                        "{use: prefab, chance: 0, pieces: [{file: t.tmx}]}]",
                                        files)
                              .run(1));
  };
  files["t.tmx"] = files["s.tmx"];
  CHECK(tilesets() == std::vector<std::string>{"a"});

  files["b.png"] = encode_png(Image({32, 8}, {9, 9, 9, 255}));
  files["t.tmx"] = replaced(files["t.tmx"], "a.png", "b.png");
  CHECK_CONTAINS(error_of<ConfigError>(tilesets), "two different Tiled tilesets are called a");
  files["t.tmx"] = replaced(files["t.tmx"], "name='a'", "name='b'");
  CHECK(tilesets() == std::vector<std::string>{"a", "b"});
}

Files coloured_files() {
  Image image({4, 3}, {255, 255, 255, 255});
  image.at(1, 1) = {0, 0, 0, 255};
  image.at(2, 1) = {200, 30, 90, 255};
  return {{"s.png", encode_png(image)}};
}

TEST_CASE("a PNG with no legend keeps its colours") {
  const std::string stage = GENERATE("wfc", "prefab", "load");
  INFO(stage);
  const std::string yaml =
      "meanings: {'#000000': {blocks: true}}\n" + using_drawing(stage, "s.png");
  const MapContext map = pipeline_from(yaml, coloured_files()).run(1);
  const Image image = Renderer(builtin_tileset(), with_builtin_files()).render(map, {});
  const int side = image.width / map.frame().size.width;
  const Tiles& ground = map.get<Tiles>(stage == "load" ? "grass" : "ground");
  for (const auto& [name, colour] :
       {std::pair{"#000000", Rgba{0, 0, 0, 255}}, std::pair{"#c81e5a", Rgba{200, 30, 90, 255}}}) {
    const std::vector<Cell> cells = ground.cells_of(name).cells();
    REQUIRE(!cells.empty());
    for (const Cell cell : cells) {
      CHECK(image.at(cell.x * side, cell.y * side) == colour);
      CHECK(map.get<Mask>("walkable").test(cell) == (colour.r != 0));
    }
  }
}

TEST_CASE("a photograph is refused") {
  Image image({20, 20});
  for (int i = 0; i < 400; ++i)
    image.pixels[i] = {std::uint8_t(i / 20), std::uint8_t(i % 20), 0, 255};
  const Files files{{"s.png", encode_png(image)}};
  CHECK_CONTAINS(error_of([&] { pipeline_from(using_drawing("load", "s.png"), files); }),
                 "more colours than the limit of 256");
}

}  // namespace
}  // namespace mapstage::test
