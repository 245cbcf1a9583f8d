#include "mapstage/edits.hpp"

#include "mapstage/footprints.hpp"
#include "mapstage/roles.hpp"
#include "support/plain.hpp"

namespace mapstage::test {
namespace {

const std::string farm = R"(meanings:
  barn: {role: thing, blocks: true, size: [3, 2]}
  swamp: {cost: 6}
stages:
  - use: load
    legend: {$: {tile: chest, point: chests}, B: barn, s: swamp, T: {point: towers, blocks: true}}
    rows: ['E.......P.',
           '.BBBBBB.T.',
           '.BBBBBB...',
           '##.o.$~~s=']
  - {use: free_cells})";

/// All that an edit can change, whatever the order of the legends.
std::string state_of(const MapContext& map, Rect cells) {
  std::string text;
  for (const Layer& layer : map.layers()) {
    text += "\n" + layer.name;
    for (const Cell cell : cells_in(cells)) {
      if (const auto* tiles = std::get_if<Tiles>(&layer.data))
        text += fmt::format(" {}{}", tiles->tile_at(cell).name, tiles->tile_at(cell).variant);
      if (const auto* mask = std::get_if<Mask>(&layer.data)) text += mask->test(cell) ? '1' : '0';
      if (const auto* field = std::get_if<Field>(&layer.data))
        text += fmt::format(" {}", field->get(cell));
    }
    const auto* points = std::get_if<Points>(&layer.data);
    for (const Point& point : points ? *points : Points()) {
      if (cells.contains(point.cell)) text += fmt::format(" {},{}", point.cell.x, point.cell.y);
    }
  }
  return text;
}
std::string state_of(const MapContext& map) { return state_of(map, map.frame().bounds); }

struct Yard {
  Pipeline pipeline = pipeline_from(farm);
  MapContext map = pipeline.run(1);
  Edits edits{fingerprint_of(map)};
  MapEditor editor{map, edits};

  bool is_free(Cell cell) const { return map.get<Mask>("free").test(cell); }
  std::size_t count(const char* layer) {
    editor.sweep_points();
    return map.get<Points>(layer).size();
  }
};

}  // namespace

TEST_CASE_METHOD(Yard, "an edit keeps walkable, free and cost right", "[edits]") {
  editor.put("items", {1, 0}, "stone");
  CHECK((!walkable(map).test({1, 0}) && !is_free({1, 0})));
  editor.put("items", {1, 0}, "barrel");
  CHECK((walkable(map).test({1, 0}) && !is_free({1, 0})));
  editor.put("items", {3, 3}, "");
  CHECK((walkable(map).test({3, 3}) && is_free({3, 3})));
  editor.put("grass", {2, 0}, "swamp");
  CHECK(map.get<Field>("cost").get({2, 0}) == 6);
  editor.put("grass", {8, 3}, "grass");
  CHECK(map.get<Field>("cost").get({8, 3}) == 1);
  editor.put("road", {6, 3}, "bridge");
  CHECK((walkable(map).test({6, 3}) && !is_free({6, 3})));
  editor.block({3, 0});
  CHECK((!walkable(map).test({3, 0}) && !is_free({3, 0})));
  editor.put("items", {3, 0}, "barrel");
  CHECK(!walkable(map).test({3, 0}));
}

TEST_CASE_METHOD(Yard, "a cell that is changed back leaves the list", "[edits]") {
  editor.put("items", {1, 0}, "stone");
  editor.put("grass", {8, 3}, "water");
  editor.block({2, 0});
  CHECK(edits.size() == 3);
  editor.put("items", {1, 0}, "none");
  editor.put("grass", {8, 3}, "swamp");
  editor.open({2, 0});
  CHECK(edits.empty());
  CHECK(state_of(map) == state_of(pipeline.run(1)));
}

TEST_CASE_METHOD(Yard, "opening a wall lays open ground", "[edits]") {
  editor.open({0, 3});
  CHECK(tile(map, "grass", {0, 3}) == "grass");
  CHECK((walkable(map).test({0, 3}) && is_free({0, 3})));
  editor.put("road", {6, 3}, "bridge");
  editor.block({6, 3});
  editor.open({6, 3});
  CHECK(tile(map, "grass", {6, 3}) == "water");
  editor.open({8, 1});
  CHECK((walkable(map).test({8, 1}) && count("towers") == 1));
}

TEST_CASE_METHOD(Yard, "a large thing comes and goes whole", "[edits]") {
  CHECK(editor.footprint({5, 2}) == Rect{4, 1, 3, 2});
  CHECK(editor.put("items", {5, 2}, "").area() == Rect{4, 1, 3, 2});
  CHECK(all_set(walkable(map), {4, 1, 3, 2}));
  CHECK(tile(map, "items", {3, 1}) == "barn");
  CHECK(editor.put("items", {3, 0}, "barn").area() == Rect{1, 0, 5, 3});
  CHECK(editor.footprint({5, 1}) == Rect{3, 0, 3, 2});
  CHECK(walkable(map).test({1, 1}));
  CHECK(editor.open({4, 1}).area() == Rect{3, 0, 3, 2});
  CHECK(map.get<Tiles>("items").cells_of("barn").count() == 0);
}

TEST_CASE_METHOD(Yard, "a thing's point and tile go together", "[edits]") {
  SECTION("by the tile") {
    CHECK(editor.put("items", {5, 3}, "").removed == std::vector<PointKey>{{"chests", {5, 3}}});
  }
  SECTION("by the point") { editor.remove_point(*editor.find_point("chests", {5, 3})); }
  CHECK((count("chests") == 0 && tile(map, "items", {5, 3}).empty() && is_free({5, 3})));
  CHECK(!editor.find_point("chests", {5, 3}));
  editor.remove_point({"towers", {8, 1}});
  CHECK((count("towers") == 0 && walkable(map).test({8, 1})));
  CHECK(editor.replace(Edits(edits.fingerprint())).returned.size() == 2);
  CHECK((count("towers") == 1 && count("chests") == 1 && !walkable(map).test({8, 1})));
}

TEST_CASE("a lock goes with its door, and leaves the plain one", "[edits]") {
  MapContext map = pipeline_of("crypt").run(1);
  const Points locks = map.get<Points>("locks");
  Edits edits;
  MapEditor editor(map, edits);
  CHECK(editor.put("locked_doors", locks.front().cell, "").removed.size() == 1);
  editor.remove_point({"locks", locks.back().cell});
  CHECK(tile(map, "locked_doors", locks.back().cell).empty());
  CHECK(tile(map, "ground", locks.back().cell) == "door");
}

TEST_CASE_METHOD(Yard, "a destroyed point stays, and is marked", "[edits]") {
  editor.mark_destroyed({"towers", {8, 1}});
  CHECK(!walkable(map).test({8, 1}));
  editor.open({8, 1});
  CHECK(is_free({8, 1}));
  MapContext again = pipeline.run(1);
  apply_edits(Edits::load(edits.save(), edits.fingerprint()), again);
  CHECK(Value(again.get<Points>("towers").at(0).properties).find("destroyed"));
}

TEST_CASE_METHOD(Yard, "a wrong edit changes nothing", "[edits]") {
  CHECK_CONTAINS(error_of([&] { editor.put("itmes", {1, 0}, "stone"); }), "did you mean items");
  CHECK_CONTAINS(error_of([&] { editor.put("towers", {1, 0}, "stone"); }), "no layer of tiles");
  CHECK_CONTAINS(error_of([&] { editor.put("items", {10, 0}, "stone"); }), "(10, 0) is not within");
  CHECK_CONTAINS(error_of([&] { editor.put("items", {8, 0}, "barn"); }), "3×2 cells at (8, 0)");
  CHECK_CONTAINS(error_of([&] { editor.put("grass", {1, 0}, "barn"); }), "a layer of things");
  CHECK_CONTAINS(error_of([&] { editor.put("items", {1, 0}, "stone", -1); }), "variant");
  CHECK_CONTAINS(error_of([&] { editor.open({2147483647, 0}); }), "is not within");
  Edits other(edits.fingerprint());
  other.set({0, 0}, {.walkable = false});
  other.set({1, 1}, {.removed = {{"towers", 0}}});
  CHECK_CONTAINS(error_of([&] { editor.replace(other); }), "where it has none");
  CHECK(edits.empty());
  CHECK(hash_map(map) == edits.fingerprint());
}

TEST_CASE_METHOD(Yard, "saved edits are refused if damaged or for another map", "[edits]") {
  editor.put("items", {1, 0}, "stone");
  editor.put("items", {3, 0}, "stone");
  Value saved = edits.save();
  const auto error = [&] { return error_of([&] { Edits::load(saved, edits.fingerprint()); }); };
  Value& first = saved.at("changes").get<Value::List>()->front();
  CHECK(first.text() ==
        Value(Value::Table{{"tiles", Value::List{Value(Value::List{"items", "stone", 0, true})}},
                           {"walkable", false},
                           {"free", false},
                           {"cells", "1,0 2,0"}})
            .text());
  CHECK_CONTAINS(error_of([&] { Edits::load(saved, 5); }), "saved for another map");
  for (const char* cells : {"1,0 3,0", "1,0", "1,0 2", "1,0 x", "9999999999,0", "1,0 2,0,"}) {
    first.at("cells") = cells;
    CHECK_CONTAINS(error(), "damaged");
  }
  first.at("cells") = "1,0 2,0";
  saved.at("mapstage_changes") = 1.0;
  CHECK(error() == "no error");
  first.at("walkable") = true;
  CHECK_CONTAINS(error(), "do not match their check");
  first.at("removed") = Value::List(2, Value(Value::List{"towers", 0}));
  CHECK_CONTAINS(error(), "too many changes");
  saved.at("mapstage_changes") = 2;
  CHECK_CONTAINS(error(), "format 2");
  saved = "text";
  CHECK_CONTAINS(error(), "not a value of saved changes");
}

TEST_CASE("random edits obey the rules, and are restored exactly", "[edits]") {
  const std::string config = GENERATE("battle_tank", "dungeon", "island", "crypt");
  const Pipeline pipeline =
      pipeline_of(config, {"meanings.barn={role: thing, blocks: true, size: [3, 2]}"});
  MapContext map = pipeline.run(3);
  Edits edits(fingerprint_of(map));
  MapEditor editor(map, edits);
  Random random(7);
  for (int turn = 0; turn < 600; ++turn) {
    const Cell cell{random.below(14), random.below(12)};
    const Layer& layer = map.layers()[random.below(map.layers().size())];
    const auto pick = [&](std::vector<const char*> names) {
      return names[random.below(names.size())];
    };
    if (const auto* points = std::get_if<Points>(&layer.data); points && !points->empty()) {
      const auto point =
          editor.find_point(layer.name, (*points)[random.below(points->size())].cell);
      if (point && layer.role == Role::thing) editor.remove_point(*point);
    } else if (layer.kind() == Kind::tiles) {
      editor.put(layer.name, cell,
                 layer.role == Role::thing ? pick({"", "stone", "barn", "tree"})
                 : layer.role == Role::way ? pick({"", "road"})
                                           : pick({"water", "sand", "wall", "floor"}));
    }
  }
  editor.sweep_points();
  Mask blocked = blocked_by_tiles(map);
  for (const Layer& layer : map.layers()) {
    if (layer.blocks) mark(blocked, layer);
  }
  const Mask* free = map.mask(Role::free);
  const Mask things = cells_of(map, Role::thing);
  for (const Cell cell : edits.cells_in(map.frame().bounds)) {
    INFO(config << " " << cell.x << "," << cell.y);
    REQUIRE(walkable(map).test(cell) != blocked.test(cell));
    REQUIRE(!(free && free->test(cell) && (blocked.test(cell) || things.test(cell))));
  }
  CHECK(Footprints(map).strays.count() == 0);

  MapContext again = pipeline.run(3);
  const std::string generated = state_of(again);
  apply_edits(Edits::load(edits.save(), fingerprint_of(again)), again);
  CHECK(state_of(again) == state_of(map));
  editor.replace(Edits());
  editor.sweep_points();
  CHECK(state_of(map) == generated);
}

TEST_CASE("edits reach every window of a world", "[edits]") {
  const Pipeline pipeline = pipeline_from(R"(stages:
  - {use: parameters, size: endless}
  - {use: grass}
  - {use: free_cells}
  - {use: scatter, tile: stone, points: stones, spacing: 3})");
  const World world(pipeline, 1);
  CHECK(fingerprint_of(pipeline, 1) != fingerprint_of(pipeline, 2));
  const Rect west{-1'000'000'000 + 64, 999'999'000, 16, 16};
  const Rect east = west.moved({16, 0});
  Edits edits(fingerprint_of(pipeline, 1));
  MapContext left = world.window(west);
  MapContext right = world.window(east);
  MapEditor editor(left, edits);
  MapEditor neighbour(right, edits);

  const Point stone = left.get<Points>("stones").at(0);
  editor.remove_point(*editor.find_point("stones", stone.cell, Value(stone.properties)["id"]));
  const Cell edge{west.right() - 1, west.y + 3};
  CHECK(neighbour.show(editor.put("grass", edge, "water").area()).cells.empty());
  editor.sweep_points();
  for (const MapContext* window : {&left, &right}) {
    CHECK(tile(*window->surroundings(), "grass", edge) == "water");
    CHECK(!walkable(*window->surroundings()).test(edge));
  }
  CHECK(edits.cells_in(east).empty());

  MapContext both = world.window(west.joined(east));
  apply_edits(Edits::load(edits.save(), edits.fingerprint()), both);
  CHECK(walkable(both).test(stone.cell));
  CHECK(state_of(both, west) == state_of(left));
  CHECK(state_of(both, east) == state_of(right));
}

}  // namespace mapstage::test
