// What the stages make of an endless world.
#include <set>

#include "mapstage/footprints.hpp"
#include "mapstage/locks.hpp"
#include "mapstage/pieces.hpp"
#include "mapstage/roles.hpp"
#include "mapstage/rules.hpp"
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

TEST_CASE("a safe area may follow a start that was found after sites and roads") {
  const MapContext map = pipeline_from(meadow +
                                       "- {id: sites, use: scatter, regions: sites, spacing: 30}\n"
                                       "- {use: road_astar, from: sites, to: sites}\n"
                                       "- {use: spawns, where: 'near(road, 2)'}\n"
                                       "- {use: safe_area, radius: 4}\n"
                                       "- {use: scatter, tile: flower, spacing: 1}")
                             .run(1);
  const Mask& safe = map.get<Mask>("safe");
  CHECK(safe.count() == 41);
  CHECK(is_empty(tiles_called(map, "flower") &= safe));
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

TEST_CASE("the crypt on a site has its start in a room, and each key before its lock") {
  const MapContext map = window_of(meadow +
                                   "- {use: scatter, regions: sites, size: [74, 54], spacing: 90}\n"
                                   "- {id: crypt, use: group, each: sites, config: crypt}");
  int seen = 0;
  for (const Region& site : map.get<Regions>("sites")) {
    if (site.rect.clipped(view) != site.rect) continue;
    const auto here = [&](const char* layer) {
      Points points = map.get<Points>(layer);
      std::erase_if(points, [&](const Point& point) { return !site.rect.contains(point.cell); });
      return points;
    };
    const Points keys = here("keys");
    REQUIRE(keys.size() >= 2);
    REQUIRE(here("crypt_player_start").size() == 1);
    Mask open = cropped(map.get<Mask>("walkable"), site.rect);
    for (const Point& lock : here("locks")) open.clear(lock.cell);
    // With each key, the player reaches more.
    for (std::size_t round = 0; round <= keys.size(); ++round) {
      Mask reached(site.rect);
      reached.flood(open, here("crypt_player_start")[0].cell);
      if (round == 0) CHECK(reached != open);
      if (round == keys.size()) CHECK(reached == cropped(map.get<Mask>("walkable"), site.rect));
      for (const Point& lock : here("locks")) {
        open.set(lock.cell, std::ranges::any_of(keys, [&](const Point& key) {
                   return reached.test(key.cell) && key_of(key) == key_of(lock);
                 }));
      }
    }
    ++seen;
  }
  CHECK(seen > 5);
}

TEST_CASE("sites that overlap share no cell, so their rooms are the same in every window") {
  const Pipeline pipeline =
      pipeline_from(meadow +
                    "- {use: scatter, regions: sites, size: [14, 12], spacing: 30}\n"
                    "- {id: yard, use: group, each: sites, stages: [{use: paint, tile: dirt}]}\n"
                    "- {id: more, use: scatter, regions: sites, size: [24, 20], spacing: 1}\n"
                    "- {use: group, each: sites, stages: [{use: bsp}, {use: connect}]}");
  const Rect rect{-120, -120, 240, 240};
  for (int seed = 1; seed <= 3; ++seed) {
    CHECK(difference(World(pipeline, seed).window(rect, {.chunk = 30}),
                     World(pipeline, seed).window(rect))
              .empty());
  }
}

TEST_CASE("large things do not touch, and roads cut none of them") {
  const Pipeline pipeline =
      pipeline_from("meanings: {rug: {role: thing, blocks: false, size: [3, 3]}}\n" + meadow +
                    "- {id: sites, use: scatter, regions: sites, spacing: 30}\n"
                    "- {use: scatter, tile: rug, spacing: 1}\n"
                    "- {id: more, use: scatter, tile: rug, spacing: 1}\n"
                    "- {use: road_astar, from: sites, to: sites, link_range: 50}");
  MapContext map;
  CHECK_NOTHROW(run_checked(pipeline.with_window({-100, -100, 200, 200}), 1, map));
  CHECK(map.get<Tiles>("road").used().count() > 500);
  const Pieces rugs(large_things(map));
  CHECK(rugs.count() > 500);
  const std::uint32_t largest = rugs.largest();
  CHECK(rugs.mask([&](std::uint32_t piece) { return piece == largest; }).count() == 9);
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
