// The shipped terrain configs, and the fairness of symmetric maps.
#include <algorithm>

#include "support/plain.hpp"

namespace mapstage::test {
namespace {

Cell image_of(Cell cell, Size size, std::string_view mode) {
  return {mode == "top_bottom" ? cell.x : size.width - 1 - cell.x,
          mode == "left_right" ? cell.y : size.height - 1 - cell.y};
}

/// What a layer has on each cell, as a number.
Field flattened(const Layer& layer, Rect bounds) {
  Field field(bounds);
  const auto add = [&](Cell cell) { field.set(cell, field.get(cell) + 1); };
  if (const auto* points = std::get_if<Points>(&layer.data)) {
    for (const Point& point : *points) add(point.cell);
  } else if (const auto* regions = std::get_if<Regions>(&layer.data)) {
    for (const Region& region : *regions) {
      for (const Cell cell : cells_in(region.rect)) add(cell);
    }
  } else if (const auto* tiles = std::get_if<Tiles>(&layer.data)) {
    for (const Cell cell : cells_in(bounds)) field.set(cell, tiles->get(cell));
  } else if (const auto* mask = std::get_if<Mask>(&layer.data)) {
    mask->for_each(add);
  } else if (const auto* paths = std::get_if<Paths>(&layer.data)) {
    for (std::size_t i = 0; i < paths->size(); ++i) std::ranges::for_each((*paths)[i], add);
  } else {
    return std::get<Field>(layer.data);
  }
  return field;
}

void require_fair(const MapContext& map, std::string_view mode) {
  const Frame& frame = map.frame();
  require_right(map);
  REQUIRE(spawn(map, "player_start") == image_of(spawn(map, "enemy_start"), frame.size, mode));
  const std::vector<Cell> cells = cells_in(frame.area());
  for (const Layer& layer : map.layers()) {
    if (layer.name.ends_with("_start")) continue;
    const Field field = flattened(layer, frame.bounds);
    INFO(layer.name << ", " << mode << ", seed " << map.seed().text());
    REQUIRE(std::all_of(cells.begin(), cells.end(), [&](Cell cell) {
      return field.get(cell) == field.get(image_of(cell, frame.size, mode));
    }));
  }
}

}  // namespace

TEST_CASE("each terrain config gives a right map for every seed, small, large and thin") {
  for (const char* name : {"caves", "dungeon", "island", "arena"}) {
    for (const auto& [size, seeds] : {std::pair{"", 100},
                                      {"[16, 12]", 300},
                                      {"[200, 129]", 4},
                                      {"[300, 24]", 6},
                                      {"[24, 300]", 6}}) {
      INFO(name << " " << size);
      std::vector<std::string> changes;
      if (*size != 0) changes.push_back(std::string("parameters.size=") + size);
      const Pipeline pipeline = pipeline_of(name, changes);
      MapContext map;
      for (int seed = 0; seed < seeds; ++seed) {
        pipeline.run(seed, map);
        require_right(map, {.safe_radius = 1});
        if (name == std::string_view("arena")) require_fair(map, "rotate");
      }
      REQUIRE(hash_map(map) == hash_map(pipeline.run(seeds - 1)));
    }
  }
}

TEST_CASE("the battle stages work in caves and dungeons") {
  for (const std::string terrain : {"{use: cellular}, {use: connect, width: 2}", "{use: bsp}"}) {
    const Pipeline pipeline = staged({60, 40}, terrain + R"(,
        {use: spawns}, {use: safe_area}, {use: border}, {use: road_astar}, {use: free_cells},
        {use: items}, {use: patrol}, {use: towers})");
    for (int seed = 0; seed < 30; ++seed) require_right(pipeline.run(seed), battle_expected());
  }
}

TEST_CASE("the island's road goes round dear ground") {
  const auto rough_cells = [](const std::vector<std::string>& changes) {
    const Pipeline pipeline = pipeline_of("island", changes);
    int count = 0;
    for (int seed = 0; seed < 20; ++seed) {
      const MapContext map = pipeline.run(seed);
      for (const Cell cell : map.get<Paths>("route")[0])
        count += tile(map, "ground", cell) == "hill" || tile(map, "ground", cell) == "forest";
    }
    return count;
  };
  // A turn that costs more than any ground leaves the road no reason to wind.
  CHECK(3 * rough_cells({}) < rough_cells({"road.turn_cost=1000"}));
}

TEST_CASE("symmetry makes every layer fair and leaves one piece, whichever half the enemy is in") {
  for (const char* mode : {"rotate", "left_right", "top_bottom"}) {
    for (int seed = 0; seed < 48; ++seed) {
      const Size size{(seed % 3 == 0 ? 64 : 30) + seed % 2, 20 + seed / 2 % 2};
      const int width = 1 + seed / 24;
      const std::string stages = fmt::format(
          "{{use: noise}}, {{use: {}}}, {{use: connect}}, {{use: spawns}}, {{use: border}}, "
          "{{use: free_cells}}, {{use: scatter, tile: stone, variants: 3, points: stones}}, "
          "{{use: symmetry, mode: {}, width: {}}}",
          seed % 5 < 2 ? "bsp" : "cellular", mode, width);
      MapContext map;
      const std::string error =
          error_of<GenerationError>([&] { staged(size, stages).run(seed, map); });
      if (contains(error, "is its own image")) {
        REQUIRE(spawn(map, "enemy_start") == image_of(spawn(map, "enemy_start"), size, mode));
        continue;
      }
      REQUIRE(error == "no error");
      require_fair(map, mode);
      REQUIRE(pieces_of(squares_in(walkable(map), width)).size() == 1);
      REQUIRE(map.get<Points>("stones").size() == map.get<Tiles>("items").used().count());
    }
  }
}

TEST_CASE("symmetry keeps a safe area that crosses the middle clear") {
  const std::string open(12, '.');
  const std::vector<std::string> rows{open, open, "....E.......", open,
                                      open, open, open,           "...........P"};
  const std::string things = "{use: free_cells}, {use: scatter, spacing: 1}, {use: symmetry}";
  require_right(drawn(rows, "{use: safe_area}, {id: first, use: symmetry}, " + things).run(1),
                {.safe_radius = 2});
  CHECK_CONTAINS(
      error_of<GenerationError>([&] { drawn(rows, "{use: safe_area}, " + things).run(1); }),
      "crosses the middle");
}

TEST_CASE("symmetry keeps the enemy's half as it was") {
  const MapContext map = drawn({"P#...#.", "#....E#"}, "{use: symmetry, join: false}").run(1);
  CHECK(walkable(map) == mask_from({".####.#", "#.####."}));
  CHECK(spawn(map, "player_start") == Cell{1, 0});
}

}  // namespace mapstage::test
