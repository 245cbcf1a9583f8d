#include "mapstage/tile_lookup.hpp"

#include "support/catch.hpp"
#include "support/maps.hpp"

using namespace mapstage;

namespace {

MapContext blank(Size size, int margin = 0) {
  return MapContext(Frame{size, 64, Rect{0, 0, size.width, size.height}.grown(margin)});
}

/// A layer whose meanings are single letters; '.' is empty.
void draw(MapContext& map, const std::string& name, const std::vector<std::string>& rows) {
  Tiles& layer = map.add<Tiles>(name);
  for (std::size_t y = 0; y < rows.size(); ++y) {
    for (std::size_t x = 0; x < rows[y].size(); ++x) {
      if (rows[y][x] != '.') layer.set({int(x), int(y)}, layer.id(rows[y].substr(x, 1)));
    }
  }
}

Tileset with_atlas() {
  Tileset tileset;
  tileset.name = "mine";
  tileset.add(Atlas{});
  return tileset;
}

AtlasTile tile(int x, int y = 0) { return {0, std::uint16_t(x), std::uint16_t(y), 0}; }

/// Each tile's x is its links, and its y the meaning's letter.
TileArt linked(const std::string& meaning, Autotile mode, const std::vector<Links>& sheet) {
  TileArt art{meaning, {}, mode};
  for (const Links each : sheet) art.choices.push_back({tile(each, meaning[0]), each});
  return art;
}

AtlasTile chosen(const Tileset& tileset, const MapContext& map, Cell cell,
                 std::string_view layer = "layer") {
  return tileset.tiles()[TileLookup(tileset, map, map.get<Tiles>(layer)).at(cell)];
}

}  // namespace

TEST_CASE("complete sets have 16, 16 and 47 tiles", "[tileset]") {
  CHECK(sheet_links(Autotile::sides).size() == 16);
  CHECK(sheet_links(Autotile::corners).size() == 16);
  CHECK(sheet_links(Autotile::blob).size() == 47);
}

TEST_CASE("rows agree with a plain reading of each cell's neighbours", "[tileset]") {
  Tileset tileset = with_atlas();
  TileArt blob = linked("a", Autotile::blob, sheet_links(Autotile::blob));
  blob.joins = {"b"};
  tileset.add(blob);
  tileset.add(linked("b", Autotile::sides, sheet_links(Autotile::sides)));
  tileset.add(linked("c", Autotile::corners, sheet_links(Autotile::corners)));
  const std::array<Cell, 8> around{
      {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};

  Random random(1);
  for (const int width : {1, 5, 61, 62, 63, 64, 65, 126, 200}) {
    MapContext map = blank({width, 12}, width % 2);
    const Rect bounds = map.frame().bounds;
    Tiles& layer = map.add<Tiles>("layer");
    const std::array ids{no_tile, layer.id("a"), layer.id("a", 1), layer.id("b"), layer.id("c")};
    for (int patch = 0; patch < width; ++patch) {
      const Rect rect{random.between(-3, width), random.between(-3, 12), random.between(1, 9),
                      random.between(1, 6)};
      layer.fill(rect.clipped(bounds), ids[random.below(ids.size())]);
    }

    const auto expected = [&](Cell cell) {
      const std::string& name = layer.tile_at(cell).name;
      if (name.empty()) return AtlasTile{};
      const auto joined = [&](std::size_t way) {
        const Cell next = cell + around[way % 8];
        const std::string& other = layer.tile_at(next).name;
        if (other.empty()) return name != "b" && !map.frame().area().contains(next);
        return other == name || (name == "a" && other == "b");
      };
      int sum = 0;
      for (std::size_t way = 0; way < 8; ++way) {
        const bool shown =
            way % 2 == 0 ? name != "c" : name != "b" && joined(way - 1) && joined(way + 1);
        if (shown && joined(way)) sum += 1 << way;
      }
      return tile(name == "c" && sum == 0 ? links::corners : sum, name[0]);
    };

    const TileLookup lookup(tileset, map, layer);
    int wrong = 0;
    for (int y = bounds.y; y < bounds.bottom(); ++y) {
      for (const int step : {1, 3, 70}) {
        const int skipped = y % 2 == 0 ? 0 : random.below(bounds.width);
        std::vector<TileIndex> row(std::size_t((bounds.width - skipped + step - 1) / step), 999);
        lookup.row({bounds.x + skipped, y}, row, step);
        for (std::size_t i = 0; i < row.size(); ++i)
          wrong += tileset.tiles().at(row[i]) != expected({bounds.x + skipped + int(i) * step, y});
      }
    }
    INFO("width " << width);
    CHECK(wrong == 0);
  }
}

TEST_CASE("a missing connection gets the nearest tile", "[tileset]") {
  using namespace links;
  Tileset tileset = with_atlas();
  tileset.add(linked("r", Autotile::sides, {n | e, s | w, n | s, e | w, sides}));
  MapContext map = blank({7, 3});
  draw(map, "layer", {"rrr.r.r", ".r..r..", "......."});
  CHECK(chosen(tileset, map, {0, 0}).x == (e | w));
  CHECK(chosen(tileset, map, {4, 1}).x == (n | s));
  CHECK(chosen(tileset, map, {1, 0}).x == sides);
  CHECK(chosen(tileset, map, {6, 0}) != AtlasTile{});
}

TEST_CASE("where a layer is empty, the others are joined", "[tileset]") {
  Tileset tileset = with_atlas();
  TileArt road = linked("r", Autotile::sides, sheet_links(Autotile::sides));
  road.joins = {"p"};
  tileset.add(road);
  TileArt grass = linked("g", Autotile::sides, sheet_links(Autotile::sides));
  grass.joins = {"s"};
  grass.joins_all_but = true;
  tileset.add(grass);
  tileset.add(TileArt{"p", {{tile(0)}}});
  tileset.add(TileArt{"s", {{tile(0)}}});
  MapContext map = blank({3, 3});
  draw(map, "ground", {"sss", "sgp", "sss"});
  draw(map, "layer", {"...", ".r.", "..."});
  CHECK(chosen(tileset, map, {1, 1}).x == links::e);
  CHECK(chosen(tileset, map, {1, 1}, "ground").x == links::e);
}

TEST_CASE("ground has an edge against what covers it", "[tileset]") {
  Tileset tileset = with_atlas();
  TileArt grass = linked("g", Autotile::sides, sheet_links(Autotile::sides));
  grass.joins = {"w"};
  grass.joins_all_but = true;
  tileset.add(grass);
  MapContext map = blank({3, 3});
  draw(map, "below", {"www", "www", "www"});
  draw(map, "layer", {"ggg", "ggg", "ggg"});
  draw(map, "above", {".t.", "..w", "..."});
  CHECK(chosen(tileset, map, {1, 1}).x == (links::n | links::s | links::w));
}

TEST_CASE("with one_look, each rectangle has one of the looks", "[tileset]") {
  Tileset tileset = with_atlas();
  tileset.add(TileArt{.meaning = "h", .choices = {{tile(0)}, {tile(1)}}, .one_look = true});
  MapContext map = blank({200, 3});
  Tiles& layer = map.add<Tiles>("layer");
  int second = 0;
  for (int x = 0; x < 200; x += 5) {
    layer.fill({x, 0, 4, 3}, layer.id("h"));
    const AtlasTile look = chosen(tileset, map, {x, 0});
    second += look.x;
    for (const Cell offset : {Cell{3, 0}, Cell{0, 2}, Cell{2, 1}})
      CHECK(chosen(tileset, map, Cell{x, 0} + offset) == look);
  }
  CHECK(second > 10);
  CHECK(second < 30);
}

TEST_CASE("over some ground, a meaning takes other art and keeps its links", "[tileset]") {
  Tileset tileset = with_atlas();
  TileArt road = linked("r", Autotile::sides, sheet_links(Autotile::sides));
  road.over = {{"w", "b"}};
  tileset.add(road);
  tileset.add(linked("b", Autotile::sides, sheet_links(Autotile::sides)));
  MapContext map = blank({3, 1});
  draw(map, "below", {"gwg"});
  draw(map, "layer", {"rrr"});
  draw(map, "above", {"www"});
  CHECK(chosen(tileset, map, {0, 0}) == tile(links::e, 'r'));
  CHECK(chosen(tileset, map, {1, 0}) == tile(links::e | links::w, 'b'));
}

TEST_CASE("blocked ground follows walkable", "[tileset]") {
  Tileset tileset = with_atlas();
  tileset.add(TileArt{"g", {{tile(0)}, {.tile = tile(1), .blocked = true}}});
  MapContext map = blank({2, 1});
  draw(map, "layer", {"gg"});
  CHECK(chosen(tileset, map, {1, 0}) == tile(0));
  map.add<Mask>("walkable").set({0, 0});
  CHECK(chosen(tileset, map, {0, 0}) == tile(0));
  CHECK(chosen(tileset, map, {1, 0}) == tile(1));
}

TEST_CASE("weights decide how often a tile appears", "[tileset]") {
  Tileset tileset = with_atlas();
  tileset.add(TileArt{"g",
                      {{.tile = tile(0), .weight = 9},
                       {.tile = tile(1), .weight = 1},
                       {.tile = tile(2), .weight = 0}}});
  MapContext map = blank({200, 200});
  Tiles& layer = map.add<Tiles>("layer");
  layer.fill(layer.bounds(), layer.id("g"));
  const TileLookup lookup(tileset, map, layer);
  std::array<int, 3> counts{};
  layer.used().for_each([&](Cell cell) { ++counts.at(tileset.tiles()[lookup.at(cell)].x); });
  CHECK(counts[1] > 3700);
  CHECK(counts[1] < 4300);
  CHECK(counts[2] == 0);
}

TEST_CASE("a map's variant picks its own tile", "[tileset]") {
  Tileset tileset = with_atlas();
  tileset.add(TileArt{"Stone", {{.tile = tile(7), .variant = 0}, {.tile = tile(8), .variant = 1}}});
  MapContext map = blank({3, 1});
  Tiles& layer = map.add<Tiles>("layer");
  for (int x = 0; x < 3; ++x) layer.set({x, 0}, layer.id("stone", x));
  CHECK(chosen(tileset, map, {0, 0}) == tile(7));
  CHECK(chosen(tileset, map, {1, 0}) == tile(8));
  CHECK(chosen(tileset, map, {2, 0}) == tile(7));
}

TEST_CASE("a meaning with no tile is named, unless it is unused or there is a fallback",
          "[tileset]") {
  Tileset tileset = with_atlas();
  MapContext map = blank({1, 1});
  Tiles& layer = map.add<Tiles>("layer");
  const TileId lava = layer.id("lava");
  CHECK(chosen(tileset, map, {0, 0}) == AtlasTile{});
  layer.set({0, 0}, lava);
  CHECK_CONTAINS(test::error_of([&] {
                   chosen(tileset, map, {0, 0});
                 }),
                 "the tileset mine has no tile for lava");
  tileset.set_fallback({"", {{tile(3)}}});
  CHECK(chosen(tileset, map, {0, 0}) == tile(3));
}

TEST_CASE("meanings that share the fallback join only their own kind", "[tileset]") {
  Tileset tileset = with_atlas();
  tileset.set_fallback(linked("f", Autotile::sides, sheet_links(Autotile::sides)));
  MapContext map = blank({3, 1});
  Tiles& layer = map.add<Tiles>("layer");
  layer.set({0, 0}, layer.id("a", 1));
  layer.set({1, 0}, layer.id("a"));
  layer.set({2, 0}, layer.id("b"));
  CHECK(chosen(tileset, map, {1, 0}).x == links::w);
}

TEST_CASE("a blob road is wide only on its own layer, and ends at the map's edge", "[tileset]") {
  auto meanings = std::make_shared<Meanings>();
  meanings->add({.name = "r", .role = Role::way});
  MapContext map(blank({4, 3}).frame(), {}, meanings);
  draw(map, "below", {"....", "..pp", "..pp"});
  draw(map, "layer", {"rr..", "rr..", ".r.."});
  Tileset tileset = with_atlas();
  TileArt road = linked("r", Autotile::blob, sheet_links(Autotile::blob));
  road.joins = {"p"};
  tileset.add(road);
  CHECK(chosen(tileset, map, {0, 0}).x == (links::e | links::se | links::s));
  CHECK(chosen(tileset, map, {1, 2}).x == (links::n | links::e));
}
