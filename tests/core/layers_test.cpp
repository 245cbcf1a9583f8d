#include "support/catch.hpp"
#include "support/maps.hpp"

using namespace mapstage;
using namespace mapstage::test;

namespace {

void for_cells(Rect rect, const std::function<void(Cell)>& visit) {
  for (int y = rect.y; y < rect.bottom(); ++y) {
    for (int x = rect.x; x < rect.right(); ++x) visit({x, y});
  }
}

Mask mask_where(Rect bounds, const std::function<bool(Cell)>& test) {
  Mask mask(bounds);
  for_cells(bounds, [&](Cell cell) { mask.set(cell, test(cell)); });
  return mask;
}

}  // namespace

TEST_CASE("word-wide mask operations agree with cell-by-cell ones") {
  const int width = GENERATE(1, 7, 63, 64, 65, 128, 200);
  Random random(width);
  const Rect bounds{-2, -1, width, 9};
  const Mask a = mask_where(bounds, [&](Cell) { return random.chance(0.62); });
  const Mask b = mask_where(bounds, [&](Cell) { return random.chance(0.2); });

  for (int round = 0; round < 30; ++round) {
    const Rect rect{random.between(-5, width), random.between(-3, 9), random.between(0, 200),
                    random.between(0, 6)};
    Mask filled = a;
    filled.fill(rect, round % 2 == 0);
    CHECK(filled == mask_where(bounds, [&](Cell cell) {
            return rect.contains(cell) ? round % 2 == 0 : a.test(cell);
          }));
  }

  Mask beside;
  beside.assign_beside(b, a);
  CHECK(beside ==
        mask_where(bounds, [&](Cell cell) { return a.test(cell) && b.sides(cell) != 0; }));

  int wrong = 0;
  for_cells(bounds, [&](Cell cell) {
    for_cells({-1, -1, 3, 3}, [&](Cell offset) {
      wrong += int(((a.around(cell) & Mask::bit_around(offset)) != 0) != a.test(cell + offset));
    });
    for (unsigned side = 0; side < 4; ++side)
      wrong += int(bool(a.sides(cell) >> side & 1) != a.test(cell + steps[side]));
  });
  CHECK(wrong == 0);

  const std::vector<Cell> cells = a.cells();
  CHECK(cells.size() == a.count());
  Mask flooded(bounds);
  flooded.flood(a, cells[cells.size() / 2]);
  Mask grown(bounds);
  for (std::vector<Cell> next{cells[cells.size() / 2]}; !next.empty();) {
    const Cell cell = next.back();
    next.pop_back();
    if (!a.test(cell) || grown.test(cell)) continue;
    grown.set(cell);
    for (const Cell neighbour : neighbours(cell)) next.push_back(neighbour);
  }
  CHECK(flooded == grown);
}

TEST_CASE("a tile layer keeps every id, by cell and by row") {
  const int kinds = GENERATE(1, 2, 3, 300);
  Random random(kinds);
  Tiles tiles({-1, 0, 77, 3});
  Tiles copy(tiles.bounds());
  std::map<std::pair<int, int>, TileId> expected;
  for (int i = 0; i < 600; ++i) {
    const Cell cell{random.between(-1, 75), random.below(3)};
    const TileId id = i % 5 == 0 ? no_tile : tiles.id("stone", random.below(kinds));
    tiles.set(cell, expected[{cell.x, cell.y}] = id);
  }
  for (const Tile& tile : tiles.legend()) copy.id(tile.name, tile.variant);
  std::vector<TileId> row(77);
  for (int y = 0; y < 3; ++y) {
    tiles.read_row(y, row);
    copy.write_row(y, row);
    for (int x = -1; x < 76; ++x)
      REQUIRE((row[x + 1] == expected[{x, y}] && tiles.get({x, y}) == row[x + 1]));
  }
  CHECK(hash_layer({"a", copy}) == hash_layer({"a", tiles}));
  CHECK(tiles.cells_of("stone") == tiles.used());
  const Mask some = mask_where(tiles.bounds(), [](Cell cell) { return cell.x % 3 != 0; });
  std::vector<std::int64_t> counts(tiles.legend().size());
  some.for_each([&](Cell cell) { ++counts[tiles.get(cell)]; });
  CHECK(tiles.tally(some) == counts);
  CHECK(tiles.cells_of(TileId{1}) ==
        mask_where(tiles.bounds(), [&](Cell cell) { return tiles.get(cell) == 1; }));
}

TEST_CASE("reading outside a layer gives nothing, and writing there throws") {
  Tiles tiles({0, 0, 2, 2});
  CHECK(tiles.get({2, 0}) == no_tile);
  CHECK_THROWS_AS(tiles.set({2, 0}, tiles.id("road")), std::out_of_range);
  CHECK_THROWS_AS(tiles.set({0, 0}, 9), std::out_of_range);
  CHECK_THROWS_AS(Field({0, 0, 2, 2}).set({0, -1}, 1), std::out_of_range);
}

TEST_CASE("pixels and cells convert as in the recipe") {
  const Frame frame{{45, 22}, 64};
  CHECK(frame.to_cell({2834, 546}) == Cell{44, 8});
  CHECK(frame.to_cell({-1, -64}) == Cell{-1, -1});
  CHECK(frame.to_pixel({3, 4}) == Pixel{224, 288});
}

TEST_CASE("the hash sees a change in any layer") {
  const MapContext original = pipeline_of("classic").run(3);
  for (std::size_t slot = 0; slot < original.layers().size(); ++slot) {
    MapContext map = original;
    std::visit(Overloaded{[](Tiles& tiles) {
                            tiles.set({0, 0}, tiles.get({0, 0}) == no_tile ? 1 : no_tile);
                          },
                          [](Mask& mask) {
                            mask.set({0, 0}, !mask.test({0, 0}));
                          },
                          [](Field& field) {
                            field.set({0, 0}, 99);
                          },
                          [](Points& points) { ++points.back().cell.x; },
                          [](Paths& paths) { paths.add({}); },
                          [](Regions& regions) { ++regions.back().rect.width; },
                          [](Records& records) { records.back().front().value = 99; }},
               map.layers()[slot].data);
    INFO(map.layers()[slot].name);
    CHECK(hash_map(map) != hash_map(original));
  }
}

TEST_CASE("seeds are 64-bit numbers or text") {
  CHECK(Seed::parse("007").number() == 7);
  CHECK(Seed::parse("18446744073709551615").number() == ~std::uint64_t{0});
  CHECK(Seed::parse("18446744073709551616").text() == "18446744073709551616");
  CHECK(Seed::parse("关卡 1").text() == "关卡 1");
  CHECK(Seed::parse("a").number() != Seed::parse("b").number());
  CHECK(Random(0, 0).next() == 0xe220a8397b1dcdaf);  // SplitMix64's first output from state 0.
}
