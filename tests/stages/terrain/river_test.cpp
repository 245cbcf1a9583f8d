#include "mapstage/rules.hpp"
#include "support/plain.hpp"

namespace mapstage::test {
namespace {

constexpr const char* coast = R"({use: noise, scale: 20}, {use: biomes, by: rank, biomes: [
    {tile: water, max: {height: 150}}, {tile: mountain, min: {height: 950}}, {tile: grass}]})";
/// All hollows, and no water.
constexpr const char* upland = "{use: grass, layers: {grass: ground}}, {use: noise, scale: 8}";

bool is_on_edge(Cell cell, Size size) {
  return cell.x == 0 || cell.y == 0 || cell.x == size.width - 1 || cell.y == size.height - 1;
}

/// `before` is the same map without its rivers. Returns the number of tributaries.
int require_downhill(const MapContext& map, const MapContext& before) {
  const Paths& rivers = map.get<Paths>("rivers");
  const Field& height = map.get<Field>("height");
  const Field& old_height = before.get<Field>("height");
  Mask earlier(map.frame().bounds);
  int tributaries = 0;
  for (std::size_t index = 0; index < rivers.size(); ++index) {
    const std::span<const Cell> river = rivers[index];
    REQUIRE(river.size() >= 8);
    for (std::size_t i = 0; i + 1 < river.size(); ++i) {
      REQUIRE(manhattan(river[i], river[i + 1]) == 1);
      REQUIRE(height.get(river[i + 1]) <= height.get(river[i]));
      REQUIRE(tile(map, "ground", river[i]) == "river");
      REQUIRE(!earlier.test(river[i]));
      earlier.set(river[i]);
    }
    const Cell mouth = river.back();
    const bool in_sea = tile(map, "ground", mouth) == "water";
    REQUIRE((in_sea || earlier.test(mouth) || is_on_edge(mouth, map.frame().size)));
    tributaries += int{!in_sea && earlier.test(mouth)};
    earlier.set(mouth);
  }
  const auto is_right = [&](Cell cell) {
    const int lowered = old_height.get(cell) - height.get(cell);
    const bool is_river = tile(map, "ground", cell) == "river";
    return (lowered == 0 || (lowered > 0 && earlier.test(cell))) &&
           (is_river ? walkable(before).test(cell) && !walkable(map).test(cell)
                     : tile(map, "ground", cell) == tile(before, "ground", cell));
  };
  REQUIRE(std::ranges::all_of(cells_in(map.frame().area()), is_right));
  return tributaries;
}

}  // namespace

TEST_CASE("rivers never run uphill, and end in water, in each other or at the edge") {
  for (const std::string terrain : {coast, upland}) {
    int tributaries = 0;
    for (int seed = 0; seed < 30; ++seed) {
      INFO(terrain << ", seed " << seed);
      const Size size{40 + seed, seed % 10 == 0 ? 3 : 50 - seed};
      const std::string river = fmt::format(", {{use: river, spacing: 6, meander: {}}}", seed % 3);
      MapContext map;
      run_checked(staged(size, terrain + river), seed, map);
      tributaries += require_downhill(map, staged(size, terrain).run(seed));
    }
    CHECK(tributaries > 10);
  }
}

TEST_CASE("rivers rise on high ground, the highest first") {
  for (int seed = 0; seed < 10; ++seed) {
    const Field height = staged({60, 60}, upland).run(seed).get<Field>("height");
    const std::string river = ", {use: river, high_ground: 0.1, spacing: 5, max_count: 6}";
    const Paths rivers = staged({60, 60}, upland + river).run(seed).get<Paths>("rivers");
    REQUIRE(rivers.size() == 6);
    for (std::size_t i = 0; i < rivers.size(); ++i) {
      const int source = height.get(rivers[i].front());
      CHECK(std::ranges::count_if(height.values(), [&](int each) { return each > source; }) <= 360);
      if (i > 0) CHECK(source <= height.get(rivers[i - 1].front()));
    }
  }
}

TEST_CASE("a river is wider below a tributary") {
  int junctions = 0;
  for (int seed = 0; seed < 10; ++seed) {
    const MapContext map = staged({70, 70}, std::string(upland) + ", {use: river}").run(seed);
    const Paths& rivers = map.get<Paths>("rivers");
    const auto is_wide = [&](Cell cell) {
      return std::ranges::all_of(
          cells_in(Rect{cell.x - 1, cell.y - 1, 2, 2}.clipped(map.frame().area())), [&](Cell each) {
            return tile(map, "ground", each) == "river" || each == spawn(map, "enemy_start") ||
                   each == spawn(map, "player_start");
          });
    };
    for (std::size_t later = 0; later < rivers.size(); ++later) {
      for (std::size_t trunk = 0; trunk < later; ++trunk) {
        const auto junction = std::ranges::find(rivers[trunk], rivers[later].back());
        junctions += int{junction != rivers[trunk].end()};
        CHECK(std::all_of(junction, rivers[trunk].end(), is_wide));
      }
    }
  }
  CHECK(junctions > 10);
}

TEST_CASE("meander makes rivers turn more often") {
  const auto turns_in_100_cells = [](int meander) {
    const Pipeline pipeline = staged(
        {96, 96}, fmt::format("{{use: grass}}, {{use: noise, scale: 60, octaves: 1, island: 1}}, "
                              "{{use: river, meander: {}}}",
                              meander));
    int turns = 0;
    int cells = 0;
    for (int seed = 0; seed < 5; ++seed) {
      const Paths rivers = pipeline.run(seed).get<Paths>("rivers");
      for (std::size_t index = 0; index < rivers.size(); ++index) {
        const std::span<const Cell> river = rivers[index];
        for (std::size_t i = 2; i < river.size(); ++i, ++cells)
          turns += int{river[i] - river[i - 1] != river[i - 1] - river[i - 2]};
      }
    }
    return 100 * turns / cells;
  };
  CHECK(turns_in_100_cells(1) > 25);
  CHECK(turns_in_100_cells(1) > turns_in_100_cells(0));
}

TEST_CASE("a river passes under an earlier road, and round a safe area") {
  const Pipeline pipeline =
      staged({60, 40}, std::string(upland) + ", {use: safe_area}, {use: road_astar}, {use: river}");
  int bridges = 0;
  MapContext map;
  for (int seed = 0; seed < 20; ++seed) {
    run_checked(pipeline, seed, map);
    for (const Cell cell : map.get<Paths>("route")[0]) {
      REQUIRE(walkable(map).test(cell));
      bridges += int{tile(map, "ground", cell) == "river"};
    }
    for (const Cell cell : map.get<Mask>("safe").cells())
      REQUIRE(tile(map, "ground", cell) == "grass");
  }
  CHECK(bridges > 10);
}

TEST_CASE("a river's mistakes are named") {
  const auto problem = [](const std::string& stages) {
    return error_of([&] { staged({20, 20}, stages); });
  };
  CHECK_CONTAINS(problem("{use: noise}, {use: river}"), "add biomes or grass");
  CHECK_CONTAINS(problem("{use: grass}, {use: river}"), "height");
  CHECK_CONTAINS(problem(std::string(coast) + ", {use: river, into: [watr]}"), "water");
}

}  // namespace mapstage::test
