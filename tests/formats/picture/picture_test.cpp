#include "mapstage/picture.hpp"

#include <algorithm>

#include "mapstage/tileset_files.hpp"
#include "support/catch.hpp"
#include "support/maps.hpp"

using namespace mapstage;

namespace {

MapContext meadow(Size size) {
  MapContext map(Frame{size, 64, {0, 0, size.width, size.height}});
  Tiles& grass = map.add<Tiles>("grass");
  grass.fill(grass.bounds(), grass.id("grass"));
  return map;
}

Image draw(const MapContext& map, const PictureOptions& options = {}) {
  return render(map, *builtin_tileset(), with_builtin_files(), options);
}

/// The cells, 64 pixels wide, in which two pictures differ: '#' for each, in rows that end in '/'.
std::string changed_cells(const Image& before, const Image& after) {
  std::string cells;
  for (int y = 0; y < before.height; y += 64) {
    for (int x = 0; x < before.width; x += 64) {
      bool same = true;
      for (int line = y; line < y + 64; ++line)
        same =
            same && std::equal(&before.at(x, line), &before.at(x, line) + 64, &after.at(x, line));
      cells += same ? '.' : '#';
    }
    cells += '/';
  }
  return cells;
}

}  // namespace

TEST_CASE("PNG files keep every pixel", "[picture]") {
  Random random(3);
  for (const int colours : {1, 256, 257, 5000}) {
    for (const int opacity : {255, 90}) {
      Image image({101, 53});
      int index = 0;
      for (Rgba& pixel : image.pixels) {
        const int colour = index < colours ? index++ : random.below(colours);
        pixel = {std::uint8_t(colour), std::uint8_t(colour >> 8), 7, std::uint8_t(opacity)};
      }
      const Image back = decode_png(encode_png(image), "a.png");
      CHECK(back.width == 101);
      CHECK((back.pixels == image.pixels));
    }
  }
}

TEST_CASE("a truncated or oversized PNG is refused by name", "[picture]") {
  const std::string png = encode_png(draw(meadow({2, 2})));
  CHECK_CONTAINS(test::error_of([&] { decode_png(png.substr(0, png.size() / 2), "a.png"); }),
                 "a.png is a damaged or truncated");
  CHECK_CONTAINS(test::error_of([&] { decode_png(png, "a.png", 1000); }),
                 "a.png is 128x128, past the limit of 1000 pixels");
}

TEST_CASE("a window is a part of the whole picture, and its pixels lead to their cells",
          "[picture]") {
  MapContext map = meadow({12, 9});
  Tiles& trees = map.add<Tiles>("tree");
  trees.fill({3, 2, 6, 6}, trees.id("tree"));
  map.add<Mask>("mine").fill({1, 1, 5, 4});
  for (const char* name : {"builtin", "isometric"}) {
    const FileReader files = with_builtin_files();
    const Tileset tileset = load_tileset(name, files);
    const PictureOptions part{.window = Rect{4, 3, 3, 2}};
    const Image whole = render(map, tileset, files);
    const Image window = render(map, tileset, files, part);
    const PictureScale scale = picture_scale(map, tileset, part);
    const Pixel outer = picture_scale(map, tileset, {}).corner({4, 3});
    const Pixel inner = scale.corner({4, 3});
    for (int y = 0; y < window.height; ++y) {
      CHECK(std::equal(&window.at(0, y), &window.at(0, y) + window.width,
                       &whole.at(outer.x - inner.x, outer.y - inner.y + y)));
    }
    const Position middle =
        scale.to_cells({inner.x + scale.pixels / 2.0, inner.y + scale.pixels_down / 2.0});
    CHECK(middle == Position{4.5, 3.5});
  }
}

TEST_CASE("a large isometric map fits its picture, and has no holes", "[picture]") {
  const Tileset tileset = load_tileset("isometric", with_builtin_files());
  for (const int side : {30, 70, 150, 900}) {
    const Image image =
        render(meadow({side, side}), tileset, with_builtin_files(), {.largest_side = 400});
    CHECK(image.width <= 400);
    int holes = 0;
    for (int y = image.height * 3 / 8; y < image.height * 5 / 8; ++y) {
      for (int x = image.width * 3 / 8; x < image.width * 5 / 8; ++x)
        holes += image.at(x, y).g < 110 ? 1 : 0;
    }
    CHECK(holes == 0);
  }
}

TEST_CASE("every kind of layer shows where it is, though it has no art", "[picture]") {
  MapContext map = meadow({4, 2});
  const Image before = draw(map);
  std::string expected = ".#../..../";
  SECTION("tiles") {
    Tiles& tiles = map.add<Tiles>("mine");
    tiles.set({1, 0}, tiles.id("lava"));
  }
  SECTION("mask") { map.add<Mask>("mine").set({1, 0}); }
  SECTION("points") { map.add<Points>("mine").push_back({{1, 0}}); }
  SECTION("regions") { map.add<Regions>("mine").push_back({{1, 0, 1, 1}}); }
  SECTION("paths") {
    map.add<Paths>("mine").add(std::vector<Cell>{{0, 1}, {3, 1}});
    expected = "..../####/";
  }
  SECTION("field") { map.add<Field>("mine").set({1, 0}, 5); }
  CHECK(changed_cells(before, draw(map)) == expected);
}

TEST_CASE("bookkeeping shows only when it is highlighted", "[picture]") {
  MapContext map = meadow({3, 1});
  const Image before = draw(map);
  map.add<Mask>("walkable").fill({0, 0, 2, 1});
  map.add<Mask>("safe").set({0, 0});
  CHECK(changed_cells(before, draw(map)) == ".../");
  CHECK(changed_cells(before, draw(map, {.highlight = {"safe"}})) == "#../");
  CHECK(changed_cells(before, draw(map, {.highlight = {"walkable"}})) == "..#/");
}

TEST_CASE("a window is that part of the whole picture", "[picture]") {
  MapContext map = meadow({9, 6});
  Tiles& road = map.add<Tiles>("road");
  road.fill({0, 3, 9, 1}, road.id("road"));
  const Image whole = draw(map);
  const Image part = draw(map, {.window = Rect{4, 2, 50, 2}});
  REQUIRE(part.width == 5 * 64);
  REQUIRE(part.height == 2 * 64);
  for (int y = 0; y < part.height; ++y)
    REQUIRE(std::equal(&part.at(0, y), &part.at(0, y) + part.width, &whole.at(4 * 64, 2 * 64 + y)));
}

TEST_CASE("large maps scale down", "[picture]") {
  const auto size_for = [](Size cells, int side) {
    const Image image = draw(meadow(cells), {.largest_side = side});
    return Size{image.width, image.height};
  };
  CHECK(size_for({47, 24}, 3000) == Size{1504, 768});
  CHECK(size_for({47, 24}, 300) == Size{282, 144});
  CHECK(size_for({16384, 3}, 3000) == Size{2731, 1});
}

TEST_CASE("tiles are cut past margin and spacing, and flipped as in Godot", "[picture]") {
  const Rgba red{255, 0, 0, 255};
  Image sheet({7, 4}, {0, 0, 255, 255});
  sheet.at(5, 1) = red;  // The top right of the second tile.
  const std::vector<std::pair<int, Cell>> cases{{0, {1, 0}},
                                                {AtlasTile::flip_h, {0, 0}},
                                                {AtlasTile::flip_v, {1, 1}},
                                                {AtlasTile::transpose, {0, 1}},
                                                {AtlasTile::transpose | AtlasTile::flip_h, {1, 1}}};
  for (const auto& each : cases) {
    Tileset tileset;
    tileset.tile_size = {2, 2};
    tileset.add(Atlas{0, "a", "a.png", {7, 4}, {2, 2}, 1, 1, 2, 1});
    tileset.add(TileArt{"grass", {{AtlasTile{0, 1, 0, std::uint16_t(each.first)}}}});
    const auto files = [&](const std::string& /*path*/, std::size_t /*limit*/) {
      return encode_png(sheet);
    };
    const Image image = render(meadow({1, 1}), tileset, files, {.largest_cell = 2});
    CHECK(image.at(each.second.x, each.second.y) == red);
    CHECK(std::count(image.pixels.begin(), image.pixels.end(), red) == 1);
  }
}

TEST_CASE("a point leaves the thing that it stands for in view", "[picture]") {
  MapContext map = test::pipeline_from("stages: [{use: load, rows: ['o...', 'E..P']}]").run(1);
  const Image before = draw(map);
  map.add<Points>("loot") = {{{0, 0}}, {{2, 0}}};
  CHECK(changed_cells(before, draw(map)) == "..#./..../");
  CHECK(changed_cells(before, draw(map, {.highlight = {"loot"}}))[0] == '#');
  CHECK(test::contains(test::picture(map), "o.L."));
}

TEST_CASE("a door stands in front of the wall behind it", "[picture]") {
  const Rgba red{255, 0, 0, 255};
  Image sheet({8, 24}, red);
  for (int y = 12; y < 24; ++y) std::fill_n(&sheet.at(0, y), 8, Rgba{0, 0, 255, 255});
  Tileset tileset;
  tileset.tile_size = {8, 4};
  tileset.orientation = Orientation::isometric;
  tileset.add(Atlas{0, "a", "a.png", {8, 24}, {8, 12}, 0, 0, 1, 2});
  tileset.add(TileArt{"door", {{AtlasTile{0, 0, 0}}}});
  tileset.add(TileArt{"wall", {{AtlasTile{0, 0, 1}}}});
  MapContext map = test::pipeline_from("stages: [{use: parameters, size: [8, 8]}]").run(1);
  Tiles& tiles = map.add<Tiles>("ground");
  tiles.fill({4, 4, 1, 1}, tiles.id("door"));
  const auto red_pixels = [&] {
    const auto files = [&](const std::string&, std::size_t) { return encode_png(sheet); };
    const PictureOptions options{.layers = std::vector<std::string>{"ground"}};
    return std::ranges::count(render(map, tileset, files, options).pixels, red);
  };
  const auto alone = red_pixels();
  REQUIRE(alone > 0);
  tiles.fill({3, 4, 1, 1}, tiles.id("wall"));
  CHECK(red_pixels() == alone);
}
