#include <algorithm>

#include "mapstage/image.hpp"
#include "mapstage/tile_lookup.hpp"
#include "mapstage/tileset_files.hpp"
#include "support/catch.hpp"
#include "support/maps.hpp"

using namespace mapstage;

namespace {

/// Loads art/set.yaml, beside which lie a.png of 4 by 6 tiles of 16 pixels, and its first half as
/// cut.png.
Tileset load(const std::string& description) {
  return load_tileset("art/set.yaml", [&](const std::string& path, std::size_t /*limit*/) {
    const std::string png = encode_png(Image({64, 96}));
    if (path == "art/set.yaml" || path == "art/text.png") return description;
    if (path == "art/cut.png") return png.substr(0, 20);
    if (path != "art/a.png") throw ConfigError("cannot read " + path);
    return std::string(png);
  });
}

const std::string head = "tile_size: 16\natlases: [{image: a.png}]\ntiles:\n";

}  // namespace

TEST_CASE("a description gives tiles in each of its forms", "[tileset]") {
  const Tileset tileset = load(head + R"(
  tree: [2, 0]
  grass: {tiles: [[0, 0], {at: [1, 0], weight: 0.25, flip_h: true}], blocked_alternative: 2}
  road: {autotile: sides, sheet: [2, 1], joins: [bridge]}
  square: {like: road, autotile: none}
  ford: {like: road, shows: road}
  pine: {like: TREE, solid: true}
markers: {towers: [3, 5]}
)");
  CHECK(tileset.name == "set");
  CHECK(tileset.atlas(0)->image == "art/a.png");
  CHECK(tileset.atlas(0)->rows == 6);
  const std::vector<TileChoice>& grass = tileset.art("grass")->choices;
  REQUIRE(grass.size() == 4);
  CHECK(grass[3].blocked);
  CHECK(grass[3].weight == 0.25);
  CHECK(grass[3].tile == AtlasTile{0, 1, 0, AtlasTile::flip_h | 2});
  const TileChoice& third = tileset.art("road")->choices.at(2);
  CHECK(third.tile == AtlasTile{0, 0, 2, 0});
  CHECK(third.links == links::e);
  CHECK(tileset.art("square")->choices.size() == 1);
  CHECK(tileset.art("ford")->meaning == "road");
  CHECK(tileset.art("ford") != tileset.art("road"));
  CHECK(tileset.art("pine")->solid);
  CHECK(tileset.art("pine")->choices.at(0).tile == AtlasTile{0, 2, 0, 0});
  CHECK(tileset.tiles()[tileset.marker("towers")] == AtlasTile{0, 3, 5, 0});
  CHECK(tileset.tiles()[tileset.marker("trees")] == AtlasTile{0, 2, 0, 0});
}

TEST_CASE("margin and spacing decide the grid", "[tileset]") {
  const Tileset tileset = load(
      "atlases: [{image: a.png, tile_size: [14, 20], margin: 3, spacing: 2}]\ntiles: {a: [0, 0]}");
  CHECK(tileset.atlas(0)->columns == 3);
  CHECK(tileset.atlas(0)->rows == 4);
  CHECK(tileset.tile_size == Size{14, 20});
}

TEST_CASE("a wrong description is refused by name and line", "[tileset]") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {head + "  grass: [4, 0]",
       "set.yaml:4:3: the tile [4, 0] of grass is outside its atlas art/a.png"},
      {head + "  wall: {autotile: blob, sheet: [0, 0]}", "of wall is outside its atlas"},
      {head + "  grass: {at: [0, 0], source: 9}", "source 9, but no atlas has that id"},
      {head + "  grass: {tile: [0, 0]}", "did you mean tiles?"},
      {head + "  grass: {solid: true}", "grass has no tile"},
      {head + "  grass:", "grass has no tile"},
      {head + "  grass: [0, 0]\n  Grass: [1, 0]", "Grass is given twice"},
      {head + "  road: {tiles: [{at: [0, 0], links: [n]}]}", "need `autotile`"},
      {head + "  road: [{at: [0, 0], links: [n]}]", "need `autotile`"},
      {head + "  road: {autotile: side, sheet: [0, 0]}", "did you mean sides?"},
      {head + "  road: {tiles: [0, 0], over: {water: ford}}", "road is to look like ford"},
      {head + "  road: {like: dirt}", "no art called dirt"},
      {"atlases: [{image: gone.png}]\ntiles: {a: [0, 0]}",
       "set.yaml:1:11: cannot read art/gone.png"},
      {"atlases: [{image: text.png}]\ntiles: {a: [0, 0]}", "text.png is not a PNG"},
      {"atlases: [{image: cut.png}]\ntiles: {a: [0, 0]}", "cut.png is a damaged or truncated PNG"},
      {"atlases: [{image: a.png, tile_size: 65}]\ntiles: {a: [0, 0]}", "too small for one tile"},
      {"atlases: [{source: 1}]\ntiles: {a: [0, 0]}", "needs an `image`"},
      {"", "has no art"},
  };
  for (const auto& each : cases)
    CHECK_CONTAINS(test::error_of([&] { load(each.first); }), each.second);
}

TEST_CASE("a Tiled tileset serves by itself, or under other names", "[tileset]") {
  const FileReader files = test::reader_of(
      {{"a.png", encode_png(Image({32, 16}))},
       {"set.yaml", "tsx: a.tsx\ntiles: {stone: {like: rock}}"},
       {"a.tsx", R"(<tileset name="a" tilewidth="16" tileheight="16" tilecount="2" columns="2">
  <image source="a.png" width="32" height="16"/><tile id="1" type="Rock"/></tileset>)"}});
  const Tileset alone = load_tileset("a.tsx", files);
  CHECK(alone.tile_size == Size{16, 16});
  CHECK(alone.art("rock")->choices.at(0).tile == AtlasTile{0, 1, 0, 0});
  CHECK(load_tileset("set.yaml", files).art("stone")->choices.at(0).tile.x == 1);
}

TEST_CASE("a description replaces art of the same name in any letter case", "[tileset]") {
  const FileReader files = test::reader_of(
      {{"a.png", encode_png(Image({32, 16}))},
       {"set.yaml", "tsx: a.tsx\ntiles: {Rock: [0, 0], Ford: {like: rock, shows: road}}"},
       {"a.tsx", R"(<tileset tilewidth="16" tileheight="16">
  <image source="a.png"/><tile id="1" type="Rock"/></tileset>)"}});
  const Tileset tileset = load_tileset("set.yaml", files);
  CHECK(tileset.art("rock")->choices.at(0).tile.x == 0);
  REQUIRE(tileset.art("ford"));
  CHECK(tileset.art("ford")->meaning == "road");
}

TEST_CASE("a built-in description goes by its name, unless a file has that", "[tileset]") {
  const FileReader files = test::reader_of({{"mine/battle_tank",
                                             "name: mine\ngodot: a\n"
                                             "atlases: [{}]\nfallback: [0, 0]"}});
  CHECK(load_tileset("battle_tank", files).name == "battle_tank");
  CHECK(load_tileset("levels/Battle_Tank", files).name == "battle_tank");
  CHECK(load_tileset("mine/battle_tank", files).name == "mine");
  CHECK_CONTAINS(test::error_of([&] { load_tileset("batle_tank", files); }),
                 "did you mean battle_tank?");
}

TEST_CASE("a small description cannot ask for huge tables", "[tileset]") {
  std::string description = head + "  first: {autotile: blob, variants: [[0, 0]";
  for (int variant = 1; variant < 256; ++variant) description += ", [0, 0]";
  description += "]}\n";
  for (int copy = 0; copy < 5000; ++copy)
    description += "  m" + std::to_string(copy) + ": {like: first}\n";
  CHECK_CONTAINS(test::error_of([&] { load(description); }), "past the limit of");
}

TEST_CASE("the built-in art has every meaning of the shipped configs, in complete sets",
          "[tileset]") {
  for (const char* meaning :
       {"deep_water", "water",  "sand",       "grass",       "forest",   "hill",  "mountain",
        "snow",       "dirt",   "cave_floor", "cave_wall",   "floor",    "wall",  "door",
        "bridge",     "bush",   "flower",     "crystal",     "mushroom", "chest", "barrel",
        "torch",      "pillar", "house",      "plaza",       "fence",    "field", "well",
        "road",       "stone",  "tree",       "border_tree", "tower",    "river", "swamp",
        "lava",       "slot",   "base",       "gold",        "ore",      "ruins", "stairs"}) {
    INFO(meaning);
    const TileArt* art = builtin_tileset()->art(meaning);
    REQUIRE(art);
    if (art->autotile == Autotile::none) continue;
    for (const Links wanted : sheet_links(art->autotile)) {
      CHECK(std::any_of(art->choices.begin(), art->choices.end(),
                        [&](const TileChoice& choice) { return choice.links == wanted; }));
    }
  }
}

TEST_CASE("the Battle Tank description has the game's ids", "[tileset]") {
  const Tileset tileset = load_tileset("builtin://tilesets/battle_tank.yaml", with_builtin_files());
  CHECK(tileset.art("grass")->choices.at(1).tile == AtlasTile{0, 0, 1, 0});
  CHECK(tileset.art("grass")->choices.at(1).blocked);
  CHECK(tileset.art("road")->choices.size() == 11);
  CHECK(tileset.art("border_tree")->choices.at(0).tile.source == 5);
  CHECK(tileset.art("tree")->choices.at(0).tile.source == 6);
  CHECK(tileset.art("stone")->choices.at(2).tile == AtlasTile{10, 2, 0, 0});
}

TEST_CASE("art can be like art that is itself like another", "[tileset]") {
  const Tileset tileset = load(head + R"(
  lawn: {autotile: corners, dual_grid: true, block: [0, 0]}
  grass: {like: lawn, autotile: none}
  forest: {like: grass}
)");
  CHECK(tileset.art("lawn")->choices.at(3).links == (links::sw | links::se));
  REQUIRE(tileset.art("forest")->choices.size() == 1);
  CHECK(tileset.art("forest")->choices[0].tile == AtlasTile{0, 2, 1, 0});
  CHECK(!tileset.art("forest")->dual_grid);
}

TEST_CASE("a meaning can be nothing, and a layer can have its own tileset", "[tileset]") {
  const Tileset tileset = load(head + R"(
  rock: [1, 0]
  air: nothing
layers:
  walls: {tile_size: 32, atlases: [{image: a.png}], tiles: {rock: [1, 2]}}
)");
  MapContext map(Frame{{2, 1}, 64, {0, 0, 2, 1}});
  for (const char* name : {"floor", "walls"}) {
    Tiles& layer = map.add<Tiles>(name);
    layer.set({0, 0}, layer.id("rock"));
    layer.set({1, 0}, layer.id("air"));
    const TileLookup lookup(tileset, map, layer);
    CHECK(lookup.at({1, 0}) == 0);
    CHECK(lookup.count() == 1);
    const bool own = std::string_view(name) == "walls";
    CHECK(tileset.tiles()[lookup.at({0, 0})] == (own ? AtlasTile{1, 1, 2} : AtlasTile{0, 1, 0}));
    CHECK(lookup.sources() == std::vector{own ? 1 : 0});
  }
}

TEST_CASE("mistakes in layering and in large tiles are named", "[tileset]") {
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"  a: {tiles: [0, 0], lies_on: b}", "no art called b to lie on"},
      {"  a: {tiles: [0, 0], lies_on: a}", "lies on itself"},
      {"  a: {tiles: [0, 0], dual_grid: true}", "a dual grid needs `autotile: corners`"},
      {"  a: {autotile: blob, block: [0, 0]}", "a block needs `autotile: corners`"},
      {"  a: {at: [3, 0], span: [2, 1]}", "past its atlas's last tile"},
      {"  a: [0, 0]\nlayers: {walls: set.yaml}", "cannot have `layers` itself"}};
  for (const auto& mistake : mistakes)
    CHECK_CONTAINS(test::error_of([&] { load(head + mistake.first); }), mistake.second);
}

TEST_CASE("Wang sets that share a colour are one set of terrains", "[tileset]") {
  const std::string tsx = R"(<tileset name="a" tilewidth="16" tileheight="16">
 <grid orientation="isometric" width="16" height="8"/><image source="a.png"/>
 <transformations rotate="1"/><wangsets>
  <wangset name="shore"><wangcolor name="Water"/><wangcolor name="Grass"/>
   <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/><wangtile tileid="1" wangid="0,2,0,2,0,1,0,1"/>
  </wangset>
  <wangset name="path"><wangcolor name="Grass"/><wangcolor name="Dirt"/>
   <wangtile tileid="2" wangid="0,1,0,1,0,1,0,1"/><wangtile tileid="3" wangid="0,2,0,2,0,1,0,1"/>
  </wangset></wangsets></tileset>)";
  const Tileset tileset = load_tileset("a.tsx", [&](const std::string& path, std::size_t) {
    return path == "a.tsx" ? tsx : encode_png(Image({64, 96}));
  });
  REQUIRE(tileset.terrain_groups().size() == 1);
  CHECK(tileset.terrain_groups()[0].root == tileset.art("grass")->terrain);
  CHECK(tileset.art("water")->choices.size() == 5);
  CHECK(tileset.projection() == Projection{Orientation::isometric, {16, 8}});
}

TEST_CASE("a Tiled tileset's transparent colour makes its terrain see-through", "[tileset]") {
  for (const std::string colour : {"ff00ff", "000000"}) {
    const std::string tsx = R"(<tileset name="a" tilewidth="16" tileheight="16">
 <wangsets><wangset name="shore"><wangcolor name="Water"/>
  <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/><wangtile tileid="1" wangid="0,1,0,1,0,0,0,0"/>
 </wangset></wangsets><image source="a.png" trans=")" +
                            colour + R"("/></tileset>)";
    const Tileset tileset = load_tileset("a.tsx", [&](const std::string& path, std::size_t) {
      return path == "a.tsx" ? tsx : encode_png(Image({64, 96}, {255, 0, 255, 255}));
    });
    CHECK(tileset.art("water")->see_through == (colour == "ff00ff"));
  }
}

TEST_CASE("a tile with a class that lies outside a cropped image is passed over", "[tileset]") {
  const std::string tsx = R"(<tileset name="a" tilewidth="16" tileheight="16">
 <image source="a.png"/><tile id="23" type="grass"/><tile id="24" type="wall"/></tileset>)";
  const Tileset tileset = load_tileset("a.tsx", [&](const std::string& path, std::size_t) {
    return path == "a.tsx" ? tsx : encode_png(Image({64, 96}));
  });
  CHECK(tileset.keys() == std::vector<std::string>{"grass"});
}

TEST_CASE("every terrain of a Tiled tileset has a name, and stays when that is taken",
          "[tileset]") {
  const std::string tsx = R"(<tileset name="a" tilewidth="16" tileheight="16">
 <image source="a.png"/><wangsets>
  <wangset name="Night"><wangcolor name="Deep Water"/><wangcolor name="Grass"/>
   <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/><wangtile tileid="1" wangid="0,2,0,2,0,2,0,2"/>
  </wangset>
  <wangset name="Day"><wangcolor name="Deep Water"/><wangcolor name="Grass"/>
   <wangtile tileid="2" wangid="0,1,0,1,0,1,0,1"/><wangtile tileid="3" wangid="0,2,0,2,0,2,0,2"/>
  </wangset></wangsets></tileset>)";
  const Tileset tileset = load_tileset("a.yaml", [&](const std::string& path, std::size_t) {
    if (path == "a.yaml") return std::string("{tsx: a.tsx, tiles: {grass: {like: Night Grass}}}");
    return path == "a.tsx" ? tsx : encode_png(Image({64, 96}));
  });
  CHECK(tileset.keys() ==
        std::vector<std::string>{"deep water", "grass", "night deep water", "night grass"});
  CHECK(tileset.art("deep_water")->choices.front().tile.x == 2);
  CHECK(tileset.art("deep_water")->solid);
  CHECK(tileset.art("grass")->group == tileset.art("night_grass")->group);
  CHECK(std::ranges::any_of(tileset.arts(),
                            [](const TileArt& art) { return art.choices.front().tile.x == 3; }));
}
