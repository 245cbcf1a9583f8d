// Stages go by what tiles mean and what layers are for, whatever they are called.
#include <fmt/format.h>

#include "support/plain.hpp"
#include "support/right_map.hpp"

namespace mapstage::test {
namespace {

MapContext right_map(const std::string& yaml, int seed = 1, const Files& files = {}) {
  MapContext map = pipeline_from(yaml, files).run(seed);
  INFO(picture(map));
  REQUIRE("<" + fault_of(map) + ">" == "<>");
  return map;
}

std::string refusal(const std::string& yaml) {
  return error_of([&] { pipeline_from(yaml); });
}

/// These stages after a small meadow with free cells.
std::string on_meadow(const std::string& stages, const std::string& meanings = "{}") {
  return fmt::format(
      "{{meanings: {}, stages: [{{use: parameters, size: [24, 12]}}, {{use: grass}}, "
      "{{use: free_cells}}, {}]}}",
      meanings, stages);
}

std::int64_t blocked_cells(const MapContext& map) {
  return map.frame().area().area() - walkable(map).count();
}

}  // namespace

TEST_CASE("new ground goes below what was drawn") {
  const MapContext map = right_map(R"(stages:
    - {use: load, rows: ['..o...^.',
                         'E======P',
                         '........']}
    - {use: noise}
    - {use: biomes, biomes: [{tile: sand}]})");
  CHECK(picture(map) ==
        "seed 1\n"
        "::o:::^:\n"
        "E======P\n"
        "::::::::\n");
}

TEST_CASE("a road that is laid after `load` shows on later ground") {
  const MapContext map = right_map(R"(stages:
    - {use: load, rows: ['..o...^.',
                         'E......P',
                         '=.......']}
    - {use: noise}
    - {use: biomes, biomes: [{tile: sand}]}
    - {use: road_astar, waypoints: 0, clean: false})");
  CHECK_CONTAINS(picture(map), "::o:::^:\nE======P\n");
}

TEST_CASE("open ground is refused on a layer of things") {
  for (const char* stage :
       {"use: cellular", "use: bsp, room_size: 1", "use: wfc, window: 2, rows: [.., ..]"}) {
    CHECK_CONTAINS(
        refusal(fmt::format(
            "stages: [{{use: load, rows: [E.^., ...., ...P]}}, {{{}, layer: tree}}]", stage)),
        "the layer tree holds things");
  }
}

TEST_CASE("`on` names the ground that is seen, not a layer that lies hidden") {
  const MapContext map = right_map(R"(stages:
    - {use: parameters}
    - {use: grass}
    - {use: noise}
    - {use: biomes, biomes: [{tile: sand, max: {height: 500}}, {tile: grass}]}
    - {use: free_cells}
    - {use: scatter, tile: flower, on: [grass], spacing: 3})");
  CHECK(map.get<Tiles>("ground").cells_of("sand").count() > 200);
  const std::vector<Cell> flowers = map.get<Tiles>("tree").cells_of("flower").cells();
  CHECK(flowers.size() > 30);
  for (const Cell flower : flowers) CHECK(tile(map, "ground", flower) == "grass");
}

TEST_CASE("renaming a layer does not get round the order of stages") {
  const std::string start = "stages: [{use: parameters}, {use: grass}, ";
  for (const std::string name : {"route", "lane"}) {
    CHECK_CONTAINS(
        refusal(fmt::format("{}{{use: road_astar, layers: {{route: {}}}}}, {{use: spawns}}]", start,
                            name)),
        "move this stage before road_astar: it changes enemy_start, from which " + name);
  }
  for (const std::string name : {"free", "spare"}) {
    CHECK_CONTAINS(
        refusal(fmt::format("{}{{use: free_cells, layers: {{free: {}}}}}, {{use: cellular}}]",
                            start, name)),
        "move this stage before free_cells: it changes walkable, from which " + name);
  }
}

TEST_CASE("the tile none gives points, and no tile") {
  const MapContext map =
      right_map(on_meadow("{use: scatter, tile: none, points: foes, count: 10}"));
  CHECK(map.get<Points>("foes").size() == 10);
  CHECK(blocked_cells(map) == 0);
  for (const Layer& layer : map.layers())
    CHECK((layer.kind() == Kind::tiles) == (layer.name == "grass"));
}

TEST_CASE("the meaning decides what blocks, unless the stage is told") {
  const std::string stage =
      GENERATE("use: items, clusters: 6, spread: 0", "use: scatter, count: 6");
  const auto blocked = [&](const std::string& keys, const std::string& meanings = "{}") {
    return blocked_cells(right_map(on_meadow("{" + stage + ", " + keys + "}", meanings)));
  };
  CHECK(blocked("tile: tree") == 0);
  CHECK(blocked("tile: stone") == 6);
  CHECK(blocked("tile: tree, blocks: true") == 6);
  CHECK(blocked("tile: stone, blocks: false") == 0);
  CHECK(blocked("tile: tree", "{tree: {blocks: true}}") == 6);
  CHECK(blocked("tile: tree, blocks: false", "{tree: {blocks: true}}") == 0);
}

TEST_CASE("a meaning's glyph is read and written, and a road goes by its cost") {
  const auto road = [](const std::string& swamp) {
    return picture(right_map("meanings: {lava: {blocks: true, glyph: '%'}, swamp: " + swamp + R"(}
stages:
  - {use: load, rows: ['E.sss.P',
                       '%.%%%.%',
                       '%.....%']}
  - {use: road_astar, waypoints: 0})"));
  };
  CHECK(road("{glyph: s}") ==
        "seed 1\n"
        "E=====P\n"
        "%.%%%.%\n"
        "%.....%\n");
  CHECK(road("{glyph: s, cost: 20}") ==
        "seed 1\n"
        "E=sss=P\n"
        "%=%%%=%\n"
        "%=====%\n");
}

TEST_CASE("a thing covers the size of its meaning") {
  const MapContext map = right_map(on_meadow("{use: scatter, tile: barn, count: 3, points: barns}",
                                             "{barn: {role: thing, blocks: true, size: [3, 2]}}"));
  CHECK(blocked_cells(map) == 18);
  REQUIRE(map.get<Points>("barns").size() == 3);
  for (const Point& barn : map.get<Points>("barns"))
    CHECK(all_set(map.get<Tiles>("items").cells_of("barn"), {barn.cell.x, barn.cell.y, 3, 2}));
}

TEST_CASE("meanings merge key by key through `extends`") {
  const Files files{{"base.yaml", on_meadow("{use: items, tile: lava}",
                                            "{lava: {blocks: true, cost: 2}, mud: {cost: 3}}")}};
  const MapContext map = right_map("{extends: base.yaml, meanings: {lava: {cost: 9}}}", 1, files);
  CHECK(map.meanings().find("lava")->blocks);
  CHECK(map.meanings().find("lava")->cost == 9);
  CHECK(map.meanings().find("mud")->cost == 3);
  CHECK(registry().meanings().find("lava") == nullptr);
}

TEST_CASE("a wrong meaning is refused") {
  CHECK_CONTAINS(refusal(on_meadow("{use: items}", "{lava: {blokcs: true}}")), "blocks");
  CHECK_CONTAINS(refusal(on_meadow("{use: items}", "{lava: {role: spawn}}")), "ground");
  CHECK_CONTAINS(refusal(on_meadow("{use: items}", "{barn: {size: [0, 2]}}")), "size");
}

TEST_CASE("the blank round a drawn room stays void") {
  const Files files{{"rooms.txt",
                     "  #####\n"
                     "  #E.P#\n"
                     "  #...###\n"
                     "  #.....#\n"
                     "  #######\n"}};
  const MapContext map =
      right_map("stages: [{use: load, file: rooms.txt}, {use: connect}]", 1, files);
  CHECK(walkable(map) == mask_from({".........",  //
                                    "...###...",  //
                                    "...###...",  //
                                    "...#####.",  //
                                    "........."}));
  CHECK_CONTAINS(picture(map), "\n  #E.P#  \n");
}

TEST_CASE("a name that no stage draws is found before any seed runs") {
  CHECK_CONTAINS(error_of([] { pipeline_of("island", {"trees.near={forrest: 3}"}); }),
                 "no earlier stage makes a layer or a tile forrest: did you mean forest?");
}

}  // namespace mapstage::test
