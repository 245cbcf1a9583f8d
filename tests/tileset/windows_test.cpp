// A cell of an endless world has the same tile in every window.
#include "mapstage/image.hpp"
#include "mapstage/surroundings.hpp"
#include "mapstage/tile_lookup.hpp"
#include "mapstage/tileset_files.hpp"
#include "mapstage/world.hpp"
#include "support/catch.hpp"
#include "support/maps.hpp"

using namespace mapstage;

namespace {

const std::string sheets = R"(tile_size: 16
atlases: [{image: a.png}, {source: 1, image: a.png, tile_size: [48, 32]}]
fallback: [[0, 8], [1, 8]]
tiles:
  barn: {source: 1, tiles: [[0, 0], [1, 0]], one_look: true}
  field: {tiles: [[2, 8], [3, 8], [4, 8]], one_look: true}
)";

Tileset described(const std::string& tiles) {
  return load_tileset("set.yaml", test::reader_of({{"set.yaml", sheets + tiles},
                                                   {"a.png", encode_png(Image({192, 192}))}}));
}

/// Terrains in a chain, so that those which meet without a transition change cells far around.
Tileset chained() {
  Tileset tileset = described("");
  TerrainSet set{.terrains = {{"deep_water"}, {"water"}, {"sand"}, {"grass"}, {"mountain"}}};
  for (int pair = 0; pair < 4; ++pair) {
    for (int bits = 0; bits < 16; ++bits) {
      const auto at = [&](int corner) { return std::uint8_t(pair + 1 + (bits >> corner & 1)); };
      const int place = 16 * pair + bits;
      set.tiles.push_back({.tile = {0, std::uint16_t(place % 12), std::uint16_t(place / 12)},
                           .terrains = {0, at(1), 0, at(3), 0, at(2), 0, at(0)}});
    }
  }
  tileset.add(set);
  return tileset;
}

/// Checks every plane of every layer of `part`, and returns how many tiles they have.
std::size_t check_part(const Tileset& tileset, const MapContext& part, const MapContext& whole) {
  std::size_t tiles = 0;
  for (const Layer& layer : part.layers()) {
    if (layer.kind() != Kind::tiles) continue;
    const auto planes = planes_of(tileset, part, std::get<Tiles>(layer.data));
    const auto wanted = planes_of(tileset, whole, whole.get<Tiles>(layer.name));
    REQUIRE(planes.size() == wanted.size());
    for (std::size_t i = 0; i < planes.size(); ++i) {
      const Rect bounds = planes[i].bounds();
      INFO(layer.name << planes[i].suffix() << " from " << bounds.x << ", " << bounds.y);
      REQUIRE(planes[i].suffix() == wanted[i].suffix());
      REQUIRE(bounds.width == part.frame().size.width + int(planes[i].shifted()));
      std::vector<TileIndex> row(std::size_t(bounds.width));
      std::vector<TileIndex> same(row.size());
      std::size_t count = 0;
      for (int y = bounds.y; y < bounds.bottom(); ++y) {
        planes[i].row(y, row);
        wanted[i].row({bounds.x, y}, same);
        REQUIRE(row == same);
        count += row.size() - std::size_t(std::count(row.begin(), row.end(), 0));
      }
      CHECK(planes[i].count() == count);
      tiles += count;
    }
  }
  return tiles;
}

/// The window of a world that has only these barns.
MapContext barns_in(Rect window, const std::vector<Cell>& barns) {
  auto meanings = std::make_shared<Meanings>();
  meanings->add({.name = "barn", .role = Role::thing, .size = {3, 2}});
  const auto map_of = [&](Rect bounds) {
    MapContext map(Frame{}.window(bounds), {}, meanings);
    Tiles& tiles = map.add<Tiles>("barns");
    const TileId id = tiles.id("barn");
    for (const Cell barn : barns) tiles.fill({barn.x, barn.y, 3, 2}, id);
    return map;
  };
  MapContext map = map_of(window);
  map.set_surroundings(std::make_shared<MapContext>(map_of(window.grown(19))));
  return map;
}

}  // namespace

TEST_CASE("a cell has the same tiles in every window", "[tileset][windows]") {
  const std::string corners =
      "  sand: {autotile: corners, dual_grid: true, block: [0, 0]}\n"
      "  grass: {autotile: corners, dual_grid: true, block: [4, 0]}\n";
  const std::map<std::string, Tileset> tilesets{
      {"builtin", *builtin_tileset()},
      {"isometric", load_tileset("isometric", with_builtin_files())},
      {"dual", described(corners)},
      {"chained", chained()}};
  const Pipeline pipeline = test::pipeline_of("tests/support/small_world.yaml");
  Random random(15, 1);
  for (const Cell first : {Cell{-70, -60}, Cell{max_coordinate - 140, -max_coordinate},
                           Cell{-max_coordinate, max_coordinate - 120}}) {
    const World world(pipeline, Seed(std::uint64_t(random.below(1000))));
    const MapContext whole = world.window({first.x, first.y, 140, 120});
    for (int round = 0; round < 25; ++round) {
      const Size size{random.between(1, 70), random.between(1, 40)};
      const MapContext part =
          world.window({first.x + random.between(0, 140 - size.width),
                        first.y + random.between(0, 120 - size.height), size.width, size.height});
      for (const auto& [name, tileset] : tilesets) {
        INFO(name);
        CHECK(check_part(tileset, part, whole) >= std::size_t(size.width * size.height));
      }
    }
  }
}

TEST_CASE("large things that touch keep their tiles, wherever a window cuts them",
          "[tileset][windows]") {
  // A row and a column that run far out of sight, and a staggered row that does so at both ends.
  std::vector<Cell> barns;
  for (int i = 0; i < 40; ++i)
    barns.insert(barns.end(), {{20 - 3 * i, 0}, {30, 20 - 2 * i}, {3 * i - 50, 26 + i % 2}});
  const Tileset tileset = described("");
  for (int shift = 0; shift < 6; ++shift) {
    const Rect window{shift, -shift, 36, 36};
    const MapContext map = barns_in(window, barns);
    const TileLookup lookup(tileset, map, map.get<Tiles>("barns"));
    std::size_t inside = 0;
    for (const Cell barn : barns) {
      const Cell anchor = barn + Cell{0, 1};
      inside += window.contains(anchor);
      CHECK((lookup.at(anchor) != 0) == window.contains(anchor));
    }
    CHECK(lookup.count() == inside);
  }
}

TEST_CASE("a change to a window shows in its tiles", "[tileset][windows]") {
  const World world(test::pipeline_of("tests/support/small_world.yaml"), Seed(3));
  MapContext part = world.window({10, 10, 20, 20});
  MapContext whole = world.window({-40, -40, 120, 120});
  CHECK(with_surroundings(part).get() == part.surroundings());
  whole.set_surroundings(nullptr);
  for (MapContext* map : {&part, &whole}) {
    for (Layer& layer : map->layers()) {
      auto* tiles = std::get_if<Tiles>(&layer.data);
      if (tiles)
        tiles->fill({10, 12, 20, 3}, layer.role == Role::ground ? tiles->id("snow") : no_tile);
    }
    map->mask(Role::walkable)->fill({12, 10, 9, 20}, false);
  }
  CHECK(check_part(*builtin_tileset(), part, whole) >= 400);
}
