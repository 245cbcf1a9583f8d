#include "mapstage/tile_lookup.hpp"
#include "support/catch.hpp"
#include "support/maps.hpp"

using namespace mapstage;

namespace {

using Rows = std::vector<std::string>;

/// Meanings are single letters, of which r is a road. '.' is empty.
MapContext map_of(const Rows& ground, const Rows& above = {}) {
  auto meanings = std::make_shared<Meanings>();
  meanings->add({.name = "r", .role = Role::way});
  meanings->add({.name = "h", .role = Role::thing, .size = {3, 2}});
  const Size size{int(ground[0].size()), int(ground.size())};
  MapContext map(Frame{size, 64, {0, 0, size.width, size.height}}, {}, meanings);
  for (const Rows* rows : {&ground, &above}) {
    const bool is_ground = rows == &ground;
    auto& layer = std::get<Tiles>(map.add({.name = is_ground ? "ground" : "above",
                                           .kind = Kind::tiles,
                                           .role = is_ground ? Role::ground : Role::way})
                                      .data);
    for (std::size_t y = 0; y < rows->size(); ++y) {
      for (std::size_t x = 0; x < (*rows)[y].size(); ++x) {
        if ((*rows)[y][x] != '.') layer.set({int(x), int(y)}, layer.id((*rows)[y].substr(x, 1)));
      }
    }
  }
  return map;
}

/// A tile's place spells the letters at its north-west, north-east, south-west and south-east.
AtlasTile spelt(std::string_view at) {
  return {0, std::uint16_t(at[0] << 8 | at[1]), std::uint16_t(at[2] << 8 | at[3])};
}

std::string spelling(AtlasTile tile) {
  if (tile == AtlasTile{}) return "....";
  return {char(tile.x >> 8), char(tile.x & 255), char(tile.y >> 8), char(tile.y & 255)};
}

/// A corner set with the transitions of each pair, in which '.' is no terrain.
Tileset corner_set(const std::string& terrains, const Rows& pairs, bool diagonals = true) {
  Tileset tileset;
  tileset.add(Atlas{});
  TerrainSet set;
  for (const char name : terrains) set.terrains.push_back({{name}, name == 'w', name == 'r'});
  for (const std::string& pair : pairs) {
    for (int bits = 0; bits < 16; ++bits) {
      if (!diagonals && (bits == 6 || bits == 9)) continue;
      std::string at;
      for (int corner = 0; corner < 4; ++corner) at += pair[std::size_t(bits >> corner & 1)];
      const auto id = [&](std::size_t corner) {
        return std::uint8_t(terrains.find(at[corner]) + 1);
      };
      set.tiles.push_back(
          {.tile = spelt(at), .terrains = {0, id(1), 0, id(3), 0, id(2), 0, id(0)}});
    }
  }
  tileset.add(set);
  return tileset;
}

void use_dual_grid(Tileset& tileset) {
  for (const std::string& key : tileset.keys()) {
    TileArt art = *tileset.art(key);
    art.dual_grid = true;
    tileset.add(art);
  }
}

/// What is seen, with two by two letters for each cell.
Rows seen(const Tileset& tileset, const MapContext& map) {
  const Size size = map.frame().size;
  Rows rows(std::size_t(2 * size.height), std::string(std::size_t(2 * size.width), '.'));
  for (const Layer& layer : map.layers()) {
    for (const TileLookup& plane : planes_of(tileset, map, std::get<Tiles>(layer.data))) {
      for (int place = 0; !plane.hidden() && place < 4 * plane.bounds().area(); ++place) {
        const Cell cell{place / 4 % plane.bounds().width, place / 4 / plane.bounds().width};
        const char letter = spelling(tileset.tiles()[plane.at(cell)])[std::size_t(place % 4)];
        const Cell at{2 * cell.x + place % 2 - int(plane.shifted()),
                      2 * cell.y + place / 2 % 2 - int(plane.shifted())};
        if (letter != '.' && Rect{0, 0, 2 * size.width, 2 * size.height}.contains(at))
          rows[std::size_t(at.y)][std::size_t(at.x)] = letter;
      }
    }
  }
  return rows;
}

/// How many pairs of letters differ where two tiles touch.
int seams(const Rows& rows, std::size_t first) {
  int found = 0;
  for (std::size_t y = 0; y + 1 < rows.size(); ++y) {
    for (std::size_t x = 0; x + 1 < rows[y].size(); ++x) {
      found += x % 2 == first && rows[y][x] != rows[y][x + 1];
      found += y % 2 == first && rows[y][x] != rows[y + 1][x];
    }
  }
  return found;
}

Rows patches(Random& random, const std::string& letters, Size size, char background) {
  Rows rows(std::size_t(size.height), std::string(std::size_t(size.width), background));
  for (int patch = 0; patch < size.width * size.height / 12; ++patch) {
    const Rect rect = Rect{random.below(size.width), random.below(size.height),
                           random.between(1, 7), random.between(1, 7)}
                          .clipped({0, 0, size.width, size.height});
    const char letter = letters[random.below(letters.size())];
    for (int y = rect.y; y < rect.bottom(); ++y)
      std::fill_n(rows[std::size_t(y)].begin() + rect.x, rect.width, letter);
  }
  return rows;
}

std::vector<std::string> suffixes(const Tileset& tileset, const MapContext& map) {
  std::vector<std::string> found;
  for (const TileLookup& plane : planes_of(tileset, map, map.get<Tiles>("ground")))
    found.push_back(plane.suffix());
  return found;
}

}  // namespace

TEST_CASE("each pair of terrains has its own transition", "[tileset]") {
  const Tileset tileset = corner_set("gsw", {"gs", "gw", "sw"});
  CHECK(seen(tileset, map_of({"ggsswwgg"}))[0] == "gggggsssswwggggg");
}

TEST_CASE("a pair with no transition goes through the terrains between", "[tileset]") {
  CHECK(seen(corner_set("wsg", {"ws", "sg"}), map_of({"wwgg"}))[0] == "wwwssggg");
  CHECK(seen(corner_set("dwsg", {"dw", "ws", "sg"}), map_of({"dddggg"}))[0] == "dddwwssggggg");
}

TEST_CASE("a road one cell wide is whole and has edges, up to the last column", "[tileset]") {
  const Tileset tileset = corner_set("gr", {"gr"});
  const MapContext map = map_of({"gggg", "gggg", "gggg"}, {"....", ".rrr", "...."});
  CHECK(seen(tileset, map) ==
        Rows{"gggggggg", "grrrrrrr", "grrrrrrr", "grrrrrrr", "grrrrrrr", "gggggggg"});
  CHECK(TileLookup(tileset, map, map.get<Tiles>("above")).count() == 3);
}

TEST_CASE("a thin strip of ground does not vanish", "[tileset]") {
  CHECK(seen(corner_set("gw", {"gw"}), map_of({"ggwgg", "ggwgg"}))[1] == "gggwwwwggg");
}

TEST_CASE("terrains with clear edges are laid over each other, the later on top", "[tileset]") {
  Tileset tileset = corner_set("sg", {".s", ".g"});
  tileset.add(TileArt{"w", {{spelt("wwww")}}});
  const MapContext map = map_of({"wwssggww"});
  CHECK(seen(tileset, map)[0] == "wwwwwssssggwwwww");
  CHECK(suffixes(tileset, map) == Rows{"_under_2", "_under", "", "_edges"});
}

TEST_CASE("meanings that have the same tiles are layered as one", "[tileset]") {
  for (const bool dual : {false, true}) {
    Tileset tileset = corner_set("sg", {".s", ".g"});
    for (const char* name : {"s", "g", "b"}) {
      TileArt art = *tileset.art(*name == 'g' ? "g" : "s");
      art.meaning = name;
      art.dual_grid = dual;
      if (dual) art.terrain = 0;
      tileset.add(art);
    }
    const MapContext map = map_of({"bbssggbb"});
    CHECK(seen(tileset, map)[0] == (dual ? "ssssssssggggssss" : "sssssssssggsssss"));
    if (dual) CHECK(suffixes(tileset, map) == Rows{"", "_dual_b", "_dual_g"});
  }
}

TEST_CASE("art that lies on other art shows that art's edges", "[tileset]") {
  Tileset tileset = corner_set("", {});
  TileArt grass{.meaning = "g", .autotile = Autotile::sides, .joins = {"w"}, .joins_all_but = true};
  grass.choices = {{spelt("gggg")}, {spelt("sgsg"), links::e}};
  tileset.add(grass);
  tileset.add(TileArt{.meaning = "m",
                      .choices = {{spelt("...."), 0}},
                      .autotile = Autotile::sides,
                      .see_through = true,
                      .lies_on = "g"});
  tileset.add(TileArt{"w", {{spelt("wwww")}}});
  CHECK(seen(tileset, map_of({"www", "wmg", "www"}))[2].substr(0, 4) == "wwsg");
}

TEST_CASE("on a dual grid, every cell shows its own terrain", "[tileset]") {
  Random random(3);
  for (const Rows& pairs : {Rows{".g", ".s", ".w"}, Rows{"gs", ".w"}}) {
    Tileset tileset = corner_set("gsw", pairs);
    use_dual_grid(tileset);
    tileset.add(TileArt{"p", {{spelt("pppp")}}});
    const Rows cells = patches(random, pairs.size() == 3 ? "gswp" : "gsw", {70, 20}, 'g');
    const Rows shown = seen(tileset, map_of(cells));
    int wrong = 0;
    for (std::size_t y = 0; y < shown.size(); ++y) {
      for (std::size_t x = 0; x < shown[y].size(); ++x) wrong += shown[y][x] != cells[y / 2][x / 2];
    }
    CHECK(wrong == 0);
  }
}

TEST_CASE("any map is drawn with no seam, however its tiles are asked for", "[tileset]") {
  Random random(1);
  for (int round = 0; round < 8; ++round) {
    const bool dual = round % 2 == 1;
    Tileset tileset = corner_set("dwsgr", {"dw", "ws", "sg", "gr"}, round < 6);
    if (dual) use_dual_grid(tileset);
    const Size size{round < 2 ? 150 : 40, round < 2 ? 120 : 30};
    const MapContext map = map_of(patches(random, "dwsgr", size, 'g'));
    INFO("round " << round);
    CHECK(seams(seen(tileset, map), dual ? 0 : 1) == 0);

    const Tiles& layer = map.get<Tiles>("ground");
    const std::vector<TileLookup> planes = planes_of(tileset, map, layer);
    int wrong = 0;
    for (std::size_t index = 0; index < planes.size(); ++index) {
      const Rect bounds = planes[index].bounds();
      std::vector<TileIndex> row(std::size_t(bounds.width));
      std::vector<TileIndex> thirds(row.size() / 3);
      std::size_t count = 0;
      for (int y = 0; y < bounds.height; ++y) {
        planes[index].row(y, row);
        planes[index].row({1, y}, thirds, 3);
        for (std::size_t x = 0; x < thirds.size(); ++x) wrong += thirds[x] != row[3 * x + 1];
        count += row.size() - std::size_t(std::count(row.begin(), row.end(), 0));
        const int x = random.below(bounds.width);
        wrong += planes_of(tileset, map, layer)[index].at({x, y}) != row[std::size_t(x)];
      }
      CHECK(count == planes[index].count());
    }
    CHECK(wrong == 0);
  }
}

TEST_CASE("a road in a layer of its own leaves no seam in the ground beside it", "[tileset]") {
  Random random(4);
  for (const Rows& pairs : {Rows{"gs"}, Rows{"gs", "sw"}}) {
    Tileset tileset = corner_set("gsw", pairs);
    TileArt road = *tileset.art("s");
    road.meaning = "r";
    tileset.add(road);
    const Rows ground = patches(random, pairs.size() == 1 ? "gs" : "gsw", {90, 60}, 'g');
    CHECK(seams(seen(tileset, map_of(ground, patches(random, "....r", {90, 60}, '.'))), 1) == 0);
  }
}

TEST_CASE("a thin beach keeps grass from the water", "[tileset]") {
  Random random(6);
  // Which terrain lies on which follows from their order, and from x, which gives one more partner.
  for (const char* bottom : {"gx", "sx", "wx"}) {
    for (const char* order : {"gswx", "sgwx"}) {
      Rows cells = patches(random, "ggw", {80, 50}, 'g');
      const auto is_water = [&](int x, int y) {
        return Rect{0, 0, 80, 50}.contains({x, y}) && cells[std::size_t(y)][std::size_t(x)] == 'w';
      };
      for (int place = 0; place < 9 * 80 * 50; ++place) {
        const Cell cell{place / 9 % 80, place / 9 / 80};
        char& letter = cells[std::size_t(cell.y)][std::size_t(cell.x)];
        if (letter == 'g' && is_water(cell.x + place % 3 - 1, cell.y + place / 3 % 3 - 1))
          letter = 's';
      }
      INFO(order << " on " << bottom);
      CHECK(seams(seen(corner_set(order, {"gs", "gw", "sw", bottom}), map_of(cells)), 1) == 0);
    }
  }
  const MapContext map = map_of({"swwwww", "gswwww", "ggswww", "gggsww", "ggggsw", "gggggs"});
  CHECK(seams(seen(corner_set("gsw", {"gs", "gw", "sw"}), map), 1) == 0);
  CHECK(seams(seen(corner_set("gswx", {"gs", "gw", "sw", "wx"}), map), 1) == 0);
  CHECK(seams(seen(corner_set("gwsx", {"gs", "gw", "sw", "gx", "wx"}), map), 1) == 0);
}

TEST_CASE("any set of tiles gives each cell a tile, and the same one every time", "[tileset]") {
  Random random(5);
  for (int round = 0; round < 150; ++round) {
    Tileset tileset = corner_set("", {});
    tileset.set_fallback({"", {{spelt("????")}}});
    for (const std::string_view names : {"gsr", "wd"}) {
      TerrainSet set{Autotile(1 + random.below(3))};
      for (const char name : names) set.terrains.push_back({{name}, name == 'w', name == 'r'});
      const auto any = [&] { return std::uint8_t(random.below(names.size() + 1)); };
      for (int left = random.below(30); left > 0; --left) {
        const std::array some{any(), any(), any()};
        TileChoice& tile = set.tiles.emplace_back(TileChoice{{0, std::uint16_t(left), 0}});
        for (std::uint8_t& terrain : tile.terrains) terrain = some[random.below(2 + left % 2)];
        tile.centre = round % 2 == 0 ? 0 : some[0];
      }
      tileset.add(set);
    }
    for (const std::string& key : tileset.keys()) {
      TileArt art = *tileset.art(key);
      art.dual_grid = art.autotile == Autotile::corners && random.below(3) == 0;
      if (random.below(6) == 0) art.joins = {"p"};
      if (random.below(6) == 0) art.lies_on = "g";
      tileset.add(art);
    }
    const Size size{random.between(1, 70), random.between(1, 12)};
    const MapContext map =
        map_of(patches(random, "gsrwdp.", size, 'g'), patches(random, "...rw", size, '.'));
    for (const Layer& each : map.layers()) {
      const auto& layer = std::get<Tiles>(each.data);
      int wrong = 0;
      for (const TileLookup& plane : planes_of(tileset, map, layer)) {
        std::vector<TileIndex> row(std::size_t(plane.bounds().width));
        for (int y = plane.bounds().height - 1; y >= 0; --y) {
          const int x = random.below(plane.bounds().width);
          const TileIndex alone = plane.at({x, y});
          plane.row(y, row);
          wrong += alone != row[std::size_t(x)];
          wrong += y == 0 && alone != plane.unshared().at({x, y});
          wrong += plane.is_main() && (alone != 0) != layer.used().test({x, y});
        }
      }
      INFO("round " << round);
      CHECK(wrong == 0);
    }
  }
}

TEST_CASE("the main plane has a tile of each cell's own art", "[tileset]") {
  Random random(2);
  const Tileset tileset = corner_set("gswr", {"gs", "sw", "gw", "gr"});
  const MapContext map = map_of(patches(random, "gswr", {60, 40}, 'g'));
  const Tiles& layer = map.get<Tiles>("ground");
  const TileLookup main(tileset, map, layer);
  int foreign = 0;
  layer.used().for_each([&](Cell cell) {
    const std::vector<TileChoice>& own = tileset.art(layer.tile_at(cell).name)->choices;
    foreign += std::none_of(own.begin(), own.end(), [&](const TileChoice& choice) {
      return choice.tile == tileset.tiles()[main.at(cell)];
    });
  });
  CHECK(foreign == 0);
}

TEST_CASE("in a set of sides, a road takes the tile for the ground that it crosses", "[tileset]") {
  Tileset tileset = corner_set("", {});
  tileset.add(TerrainSet{Autotile::sides,
                         {{"r", false, true}, {"g"}, {"s"}},
                         {{.tile = spelt("gggg"), .terrains = {2, 0, 2, 0, 2, 0, 2, 0}},
                          {.tile = spelt("ssss"), .terrains = {3, 0, 3, 0, 3, 0, 3, 0}},
                          {.tile = spelt("sgsg"), .terrains = {3, 0, 2, 0, 3, 0, 3, 0}},
                          {.tile = spelt("ggrr"), .terrains = {2, 0, 1, 0, 2, 0, 1, 0}},
                          {.tile = spelt("ssrr"), .terrains = {3, 0, 1, 0, 3, 0, 1, 0}}}});
  const MapContext map = map_of({"gggsss", "gggsss", "gggsss"}, {"......", "rrrrrr", "......"});
  const TileLookup road(tileset, map, map.get<Tiles>("above"));
  CHECK(spelling(tileset.tiles()[road.at({1, 1})]) == "ggrr");
  CHECK(spelling(tileset.tiles()[road.at({4, 1})]) == "ssrr");
}

TEST_CASE("a large tile is drawn once for each footprint, even where they touch", "[tileset]") {
  Tileset tileset;
  tileset.tile_size = {16, 16};
  tileset.add(Atlas{.tile_size = {16, 16}, .spacing = 1, .offset = {0, 2}});
  tileset.set_shape({0, 0, 0}, {{3, 3}, {-1, 0}});
  tileset.add(TileArt{"h", {{{0, 0, 0}}}});
  const MapContext map = map_of({"hhh...", "hhhhhh", ".hhhhh"}, {"hhhhhh", "hhhhhh", "......"});
  const TileLookup houses(tileset, map, map.get<Tiles>("above"));
  CHECK(houses.count() == 2);
  CHECK(houses.at({0, 1}) != 0);
  CHECK(houses.at({3, 1}) != 0);
  CHECK(TileLookup(tileset, map, map.get<Tiles>("ground")).at({3, 2}) != 0);
  CHECK(tileset.drawn_rect({0, 0, 0}, {3, 1}) == Rect{47, -16, 50, 50});

  tileset.add(TileArt{"h", {{{0, 5, 5}}}});
  CHECK(TileLookup(tileset, map, map.get<Tiles>("above")).count() == 12);
}

TEST_CASE("isometric cells are where Godot has them", "[tileset]") {
  const Projection view{Orientation::isometric, {64, 32}};
  CHECK(view.centre({0, 0}) == Pixel{32, 16});
  CHECK(view.centre({2, 1}) == Pixel{64, 64});
  CHECK(view.box(Rect{0, 0, 3, 2}) == Rect{-32, 0, 160, 80});
  CHECK(view.cell_at({2, 2}) == Cell{-1, 0});
  CHECK(view.cell_at({64, 50}) == Cell{2, 1});
  CHECK(view.shift() == Position{0, -16});
}

TEST_CASE("every meaning of a map that has no tile is named at once", "[tileset]") {
  const Tileset tileset = corner_set("gs", {"gs"});
  const MapContext map = map_of({"gab"}, {"c.a"});
  CHECK_CONTAINS(test::error_of([&] { planes_of(tileset, map, map.get<Tiles>("ground")); }),
                 "no tile for a, b, c:");
}
