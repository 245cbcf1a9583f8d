#include "mapstage/walking.hpp"

#include "mapstage/edits.hpp"
#include "mapstage/shapes.hpp"
#include "support/plain.hpp"

namespace mapstage::test {
namespace {

MapContext map_of(const Mask& open) {
  const Rect bounds = open.bounds();
  MapContext map({{bounds.width, bounds.height}, 64, bounds});
  map.add<Mask>("walkable") = open;
  return map;
}

std::vector<bool> joined(const Mask& open, const std::vector<CellPair>& pairs) {
  Field piece(open.bounds());
  int count = 0;
  for (const std::vector<Cell>& cells : pieces_of(open)) {
    ++count;
    for (const Cell cell : cells) piece.set(cell, count);
  }
  std::vector<bool> found;
  found.reserve(pairs.size());
  for (const auto& [from, to] : pairs)
    found.push_back(open.test(from) && piece.get(from) == piece.get(to));
  return found;
}

}  // namespace

TEST_CASE("can_block is exact while cells close and open", "[walking]") {
  const int pair_count = GENERATE(1, 3, 70);
  const Rect bounds = GENERATE(Rect{-1, -1, 37, 35}, Rect{0, 0, 70, 3}, Rect{5, 7, 9, 9});
  Random random(std::uint64_t(pair_count), std::uint64_t(bounds.width));
  const auto any_cell = [&] {
    return Cell{bounds.x + random.below(bounds.width), bounds.y + random.below(bounds.height)};
  };
  MapContext map = map_of(mask_of(bounds, bounds));
  Mask& open = *map.mask(Role::walkable);
  for (int i = 0; i < bounds.area() / 4; ++i) open.clear(any_cell());
  std::vector<CellPair> pairs(std::size_t(pair_count), CellPair{});
  for (CellPair& pair : pairs) pair = {any_cell(), any_cell()};
  open.fill({bounds.x, bounds.y + 1, bounds.width, 1});
  pairs.back() = {{bounds.x, bounds.y + 1}, {bounds.right() - 1, bounds.y + 1}};
  Walking walking(map);
  walking.keep_joined(pairs);

  int cuts = 0;
  for (int turn = 0; turn < 1200; ++turn) {
    const Cell cell = any_cell();
    const Rect cells{cell.x, cell.y, 1 + random.below(8) / 6, 1 + random.below(8) / 6};
    bool expected = all_set(open, cells);
    if (expected) {
      Mask after = open;
      after.fill(cells, false);
      expected = joined(after, pairs) == joined(open, pairs);
      cuts += int(!expected);
    }
    INFO("turn " << turn);
    REQUIRE(walking.can_block(cells) == expected);
    // Mostly a maze grows. Some walls are sold, and some are built without asking.
    if (expected || random.chance(0.03)) {
      open.fill(cells, false);
    } else if (random.chance(0.4)) {
      open.set(cell);
    }
    walking.update(cells_in(cells.clipped(bounds)));
  }
  CHECK(cuts > 0);
}

TEST_CASE("can_block keeps routes, or else spawns, joined", "[walking]") {
  const char* stage = GENERATE("{use: free_cells}", "{use: road_astar, waypoints: 0}");
  MapContext map = drawn({"E.#...#.",  //
                          "........",  //
                          "..#..##P"},
                         stage)
                       .run(1);
  Walking walking(map);
  for (const Cell cell : {Cell{0, 0}, Cell{2, 1}, Cell{7, 1}, Cell{2, 0}, Cell{-9, 0}})
    CHECK(!walking.can_block({cell.x, cell.y, 1, 1}));
  CHECK(walking.can_block({4, 1, 1, 2}));
  CHECK(!walking.can_block({4, 0, 1, 3}));
  CHECK(walking.can_block({7, 0, 1, 1}));
  CHECK_CONTAINS(error_of([&] { walking.can_block({0, 0, 0, 1}); }), "from 1 to 64");
  CHECK_CONTAINS(error_of([&] { walking.keep_joined({{{0, 0}, {8, 0}}}); }), "(8, 0) is not");
}

TEST_CASE("a path fits its unit, and follows changes", "[walking]") {
  MapContext map = map_of(mask_from({"#######",  //
                                     "#######",  //
                                     "#....##",  //
                                     "#######",  //
                                     "#######"}));
  Walking walking(map);
  CHECK(walking.find_path({0, 0}, {0, 4}).size() == 5);
  const std::span<const Cell> wide = walking.find_path({0, 0}, {0, 4}, 2);
  REQUIRE(wide.size() == 14);
  CHECK(wide.back() == Cell{0, 3});
  CHECK(walking.find_path({0, 0}, {0, 4}, 3).empty());
  CHECK(walking.find_path({1, 2}, {0, 4}).size() == 4);
  CHECK(walking.find_path({0, 0}, {1, 2}).empty());
  CHECK(walking.find_path({0, -1}, {0, 0}).empty());

  Edits edits;
  MapEditor editor(map, edits);
  walking.update(editor.open({1, 2}).cells);
  CHECK(walking.find_path({0, 0}, {0, 4}, 2).size() == 4);
  walking.update(editor.open({2, 2}).cells);
  CHECK(walking.find_path({0, 0}, {0, 4}, 3).size() == 3);
  walking.update(editor.block({1, 2}).cells);
  CHECK(walking.find_path({0, 0}, {0, 4}, 2).size() == 14);
}

TEST_CASE("a path is as short as any, anywhere in a world", "[walking]") {
  const Rect bounds{999'999'000, -999'999'000, 70, 30};
  Random random(3);
  Mask open(bounds);
  for (const Cell cell : cells_in(bounds)) open.set(cell, random.chance(0.66));
  const MapContext map = map_of(open);
  Walking walking(map);
  const std::vector<Cell> cells = open.cells();
  for (int query = 0; query < 100; ++query) {
    const Cell from = cells[random.below(cells.size())];
    const Cell to = cells[random.below(cells.size())];
    const std::span<const Cell> path = walking.find_path(from, to);
    REQUIRE(int(path.size()) == walk_from(from, open).get(to));
    CHECK((path.empty() || (path.front() == from && path.back() == to)));
    for (std::size_t i = 1; i < path.size(); ++i)
      REQUIRE((open.test(path[i]) && manhattan(path[i - 1], path[i]) == 1));
  }
}

TEST_CASE("a path goes round dear ground if asked to", "[walking]") {
  const MapContext map = drawn({"E9P", "111"}, "{use: free_cells}").run(1);
  Walking walking(map);
  CHECK(walking.find_path({0, 0}, {2, 0}).size() == 3);
  CHECK(walking.find_path({0, 0}, {2, 0}, 1, true).size() == 5);
}

TEST_CASE("a finished map gives the selections that a stage would get", "[walking]") {
  const std::string where = GENERATE("floor and near(wall, 1)", "rooms.depth >= 2 * level", "door",
                                     "walk(player_start) < 9 and x < map.width - 3");
  const Pipeline pipeline =
      pipeline_from(fmt::format("{{extends: dungeon, params: {{level: 1}}, stages: [{{use: mask, "
                                "layer: chosen, where: '{}'}}]}}",
                                where));
  const MapContext map = pipeline.run(4);
  const Mask cells = select_cells(map, where, pipeline.resolved()["params"]);
  CHECK(cells.count() > 0);
  CHECK(cells == map.get<Mask>("chosen"));
  CHECK(select_cells(map, "snow").count() == 0);
  CHECK_CONTAINS(error_of([&] { select_cells(map, "flor"); }), "did you mean floor");
  CHECK_CONTAINS(error_of([&] { select_cells(map, "floor and ("); }), "expected");
}

}  // namespace mapstage::test
