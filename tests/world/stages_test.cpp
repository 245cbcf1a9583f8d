// What the stages make of an endless world.
#include <set>

#include "mapstage/pieces.hpp"
#include "mapstage/roles.hpp"
#include "mapstage/shapes.hpp"
#include "support/catch.hpp"
#include "world/windows.hpp"

namespace mapstage::test {
namespace {

const std::string meadow =
    "stages:\n- {use: parameters, size: endless}\n- {use: grass}\n- {use: free_cells}\n";
const Rect view{-300, -250, 600, 500};

MapContext window_of(const std::string& yaml, Rect rect = view, int seed = 1) {
  return World(pipeline_from(yaml), seed).window(rect, {.chunk = 128});
}

Mask tiles_called(const MapContext& map, const std::string& name) {
  return visible_cells(map, [&](const Layer&, const Tile& tile) { return tile.name == name; });
}

}  // namespace

TEST_CASE("things keep their spacing across chunks, fill the world, and have ids of their own") {
  const double spacing = GENERATE(2.5, 8.0, 13.0, 40.0);
  const Rect rect = spacing < 5 ? Rect{-70, -70, 140, 140} : view;
  const MapContext map = window_of(
      meadow + fmt::format("- {{use: scatter, points: trees, spacing: {}}}", spacing), rect);
  const auto& trees = map.get<Points>("trees");
  CHECK(double(trees.size()) > 0.3 * double(rect.area()) / (spacing * spacing));
  std::set<std::string> ids;
  std::int64_t least = INT64_MAX;
  for (std::size_t a = 0; a < trees.size(); ++a) {
    ids.insert(text_of(trees[a].properties));
    for (std::size_t b = a + 1; b < trees.size() && trees[b].cell.y < trees[a].cell.y + spacing;
         ++b)
      least = std::min(least, squared_distance(trees[a].cell, trees[b].cell));
  }
  CHECK(double(least) >= spacing * spacing);
  CHECK(ids.size() == trees.size());
  CHECK(ids.contains(fmt::format(" id=trees@{},{}", trees[0].cell.x, trees[0].cell.y)));
}

TEST_CASE("things that block cut no ground off, however dense they are") {
  const std::string stage = GENERATE("{use: scatter, tile: stone, spacing: 1}",
                                     "{use: paint, tile: stone, where: chance(0.7)}",
                                     "{use: prefab, spacing: 1, pieces: [{rows: ['###', '#..']}]}");
  const Rect rect{-100, -100, 200, 200};
  const MapContext map = window_of(
      meadow + "- " + stage + "\n- {id: more, use: scatter, tile: fence, spacing: 1}", rect);
  const Mask& walkable = map.get<Mask>("walkable");
  CHECK(std::cmp_less(walkable.count(), rect.area() * 9 / 10));
  Mask edge = mask_of(rect, rect);
  edge.fill(rect.grown(-1), false);
  Mask reached(rect);
  reached.flood(walkable, edge);
  CHECK(reached == walkable);
}

TEST_CASE("roads join the places across squares, cleanly, round lakes and over rivers") {
  const std::string generator =
      GENERATE("road_astar", "road_spline", "road_walk", "road_maze", "road_network");
  INFO(generator);
  const MapContext map = window_of(
      landscape + "- {use: river, spacing: 12}\n- {use: free_cells}\n" +
      "- {use: scatter, tile: none, points: towns, spacing: 30}\n" +
      "- {from: towns, to: towns, link_range: 90, bridge: [river], use: " + generator + "}");
  const Mask& road = map.get<Tiles>("road").used();
  CHECK(is_empty(Mask(road) &= tiles_called(map, "water")));
  CHECK(!is_empty(Mask(road) &= tiles_called(map, "river")));
  Mask blocks = road;
  and_shifted(blocks, {1, 1});
  CHECK(is_empty(blocks));

  const Mask towns = cells_of(map, *map.find_layer("towns"));
  int dead_ends = 0;
  road.for_each([&](Cell cell) {
    dead_ends += int(view.grown(-1).contains(cell) && std::popcount(road.sides(cell)) < 2 &&
                     !any_in(towns, Rect::spanning(cell, cell).grown(1)));
  });
  CHECK(dead_ends == 0);
  const Pieces pieces(road);
  const std::uint32_t largest = pieces.largest();
  Mask network = pieces.mask([&](std::uint32_t piece) { return piece == largest; });
  CHECK((network &= towns).count() > towns.count() * 3 / 4);
}

TEST_CASE("a river runs on cell by cell until it meets water or fills a pond") {
  const MapContext map =
      window_of(landscape + "- {use: river, spacing: 10, min_length: 20, width: 1}");
  const auto& rivers = map.get<Paths>("rivers");
  const Mask water = tiles_called(map, "water");
  const Mask river = tiles_called(map, "river");
  Mask heads(view);
  for (std::size_t i = 0; i < rivers.size(); ++i)
    heads.fill(Rect::spanning(rivers[i].front(), rivers[i].front()));
  std::array<int, 3> ends{};
  for (std::size_t i = 0; i < rivers.size(); ++i) {
    const std::span<const Cell> path = rivers[i];
    const auto jumps = [](Cell a, Cell b) { return manhattan(a, b) != 1; };
    CHECK(std::ranges::adjacent_find(path, jumps) == path.end());
    if (!view.grown(-1).contains(path.back())) continue;
    const bool is_pond =
        ((river.around(path.back()) | ~map.get<Mask>("walkable").around(path.back())) & 511) == 511;
    CHECK((heads.test(path.back()) || water.test(path.back()) || is_pond));
    ++ends[heads.test(path.back()) ? 0 : water.test(path.back()) ? 1 : 2];
  }
  CHECK(ends[0] > 100);
  CHECK(ends[1] > ends[2]);
}

TEST_CASE("the player starts once, on open ground near a road") {
  const Pipeline pipeline = pipeline_of("endless");
  for (int seed = 1; seed <= 6; ++seed) {
    const World world(pipeline, seed);
    const Cell start = world.start();
    const MapContext map = world.window(Rect::spanning(start, start).grown(200));
    REQUIRE(map.get<Points>("player_start").size() == 1);
    CHECK(map.get<Points>("player_start")[0].cell == start);
    CHECK(any_in(map.get<Tiles>("road").used(), Rect::spanning(start, start).grown(2)));
    Mask reached(map.frame().bounds);
    reached.flood(map.get<Mask>("walkable"), start);
    CHECK(reached.count() > 2000);
    CHECK(pipeline.run(seed).frame().area().middle() == start);
  }
  CHECK_CONTAINS(error_of<GenerationError>(
                     [] { pipeline_from(meadow + "- {use: spawns, where: x > 5000}").run(1); }),
                 "within 2048 cells of (0, 0), no open ground suits the player");
}

TEST_CASE("every cave of endless has a way in to its chest, and every village is open") {
  const Rect rect{-600, -600, 1200, 1200};
  const MapContext map = World(pipeline_of("endless"), 1).window(rect);
  for (const auto& [sites, places] : {std::pair{"crags", "chests"}, {"sites", "villages"}}) {
    int seen = 0;
    for (const Region& site : map.get<Regions>(sites)) {
      const Rect round = site.rect.grown(1);
      if (round.clipped(rect) != round) continue;
      Mask outside = mask_of(round, round);
      outside.fill(site.rect, false);
      Mask reached(round);
      reached.flood(cropped(map.get<Mask>("walkable"), round), outside);
      const auto is_reached = [&](const Point& point) { return reached.test(point.cell); };
      CHECK(std::ranges::count_if(map.get<Points>(places), is_reached) == 1);
      ++seen;
    }
    CHECK(seen > 5);
  }
}

TEST_CASE("a site holds any stage, or a whole config, and no two sites are alike") {
  const MapContext map = window_of(meadow +
                                   "- {use: scatter, regions: sites, size: [40, 30], spacing: 80}\n"
                                   "- {use: group, each: sites, config: dungeon}");
  std::set<std::size_t> open_cells;
  const auto& sites = map.get<Regions>("sites");
  for (const Region& site : sites) {
    if (site.rect.clipped(view) != site.rect) continue;
    const Mask walkable = cropped(map.get<Mask>("walkable"), site.rect);
    CHECK(Pieces(walkable).count() == 1);
    CHECK(any_in(tiles_called(map, "wall"), site.rect));
    open_cells.insert(walkable.count());
  }
  CHECK(open_cells.size() > 8);
  CHECK(map.get<Regions>("rooms").size() > 2 * sites.size());
}

TEST_CASE("a site that fails is built again, and in the end is named") {
  const std::string sites =
      meadow + "- {use: scatter, regions: sites, size: [4, 4], spacing: 60}\n";
  const std::string unsure =
      "- {use: group, each: sites, stages: [{use: scatter, spacing: 1, count: [12, 20]}]}";
  CHECK(!is_empty(tiles_called(window_of(sites + unsure), "tree")));
  CHECK_CONTAINS(
      error_of<GenerationError>([&] { window_of("max_attempts: 1\n" + sites + unsure); }),
      "group.scatter: on the site at (");
}

}  // namespace mapstage::test
