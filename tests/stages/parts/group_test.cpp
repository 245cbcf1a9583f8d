// `within`, groups, and the sites that scatter reserves for them.
#include <fmt/format.h>

#include <set>

#include "mapstage/roles.hpp"
#include "mapstage/shapes.hpp"
#include "support/catch.hpp"
#include "support/maps.hpp"
#include "support/right_map.hpp"

namespace mapstage::test {
namespace {

const std::string meadow = "stages:\n- {use: parameters, size: [90, 40]}\n- {use: grass}\n";
const std::string sites = meadow +
                          "- {use: free_cells}\n"
                          "- {use: scatter, regions: sites, size: [20, 14], count: 3}\n";

Mask tiles_called(const MapContext& map, const std::string& name) {
  return visible_cells(map,
                       [&](const Layer& /*layer*/, const Tile& tile) { return tile.name == name; });
}

Mask cells_in(const MapContext& map, const std::string& layer) {
  Mask cells(map.frame().bounds);
  mark(cells, *map.find_layer(layer));
  return cells;
}

}  // namespace

TEST_CASE("within changes no cell outside, and the outside is the edge") {
  const MapContext map =
      pipeline_from(meadow + "- {use: bsp, within: x >= 61 and x < 83 and y >= 3 and y < 30}")
          .run(1);
  const Rect part{61, 3, 22, 27};
  CHECK(cells_in(map, "ground") == mask_of(part, map.frame().bounds));
  Mask rim = mask_of(part, map.frame().bounds);
  rim.fill(part.grown(-1), false);
  CHECK(is_empty(rim -= tiles_called(map, "wall")));
  for (const Region& room : map.get<Regions>("rooms")) CHECK(room.rect.clipped(part) == room.rect);
  CHECK(fault_of(map).empty());
}

TEST_CASE("x and y are the map's under within, and the region's under each") {
  const std::string paint = "use: paint, tile: sand, where: x == 2 and y == 3";
  CHECK(tiles_called(pipeline_from(meadow + "- {within: x > 0 and y > 1, " + paint + "}").run(1),
                     "sand")
            .cells() == std::vector<Cell>{{2, 3}});
  const std::string group = "- {use: group, each: x % 45 > 4 and y > 9, stages: [{" + paint + "}]}";
  CHECK(tiles_called(pipeline_from(meadow + group).run(1), "sand").cells() ==
        std::vector<Cell>{{7, 13}, {52, 13}});
}

TEST_CASE("a thing within a selection does not close a way that passes through it") {
  const MapContext map = pipeline_from(
                             "stages:\n- {use: drawn, rows: ['E..#...', '.......', '...#..P']}\n"
                             "- {use: free_cells}\n"
                             "- {use: scatter, tile: stone, spacing: 1, within: x == 3}")
                             .run(1);
  CHECK(map.get<Mask>("walkable").test({3, 1}));
}

TEST_CASE("connect within a shape digs round what lies outside it") {
  const MapContext map = pipeline_from(
                             "stages:\n- {use: drawn, rows: ['E#P', '###', '###']}\n"
                             "- {use: connect, min_area: 0, within: x != 1 or y == 2}")
                             .run(1);
  CHECK(map.get<Mask>("walkable") == mask_from({"#.#", "#.#", "###"}));
}

TEST_CASE("expressions in a part see the whole map") {
  for (const char* where : {"walk(player_start) > 60", "near(enemy_start, 12)"}) {
    const auto sand = [&](std::string_view before, std::string_view after) {
      const std::string yaml =
          fmt::format("{}- {}{{use: paint, tile: sand, where: '{}{}", meadow, before, where, after);
      return tiles_called(pipeline_from(yaml).run(1), "sand");
    };
    const Mask expected = sand("", " and x > 8 and x < 40'}");
    REQUIRE(!is_empty(expected));
    CHECK(sand("", "', within: x > 8 and x < 40}") == expected);
    CHECK(sand("{use: group, each: x > 8 and x < 40, stages: [", "'}]}") == expected);
  }
}

TEST_CASE("where picks regions, and only their sites are freed") {
  const MapContext map =
      pipeline_from(meadow +
                    "- {use: free_cells}\n"
                    "- {use: scatter, regions: sites, size: [9, 9], count: 2, names: [A, B]}\n"
                    "- {use: group, each: sites, where: sites.name == 'A', stages: [{use: paint}]}")
          .run(1);
  CHECK(tiles_called(map, "dirt").count() == 81);
  CHECK((cells_in(map, "sites") &= map.get<Mask>("free")) == tiles_called(map, "dirt"));
}

TEST_CASE("waves and spawns in a part keep to it") {
  const MapContext map =
      pipeline_from(meadow +
                    "- {use: spawns, within: x > 30 and x < 40, count: {enemy_start: 2}}\n"
                    "- {use: road_astar, waypoints: 0}\n"
                    "- {use: waves, within: x > 60}")
          .run(1);
  CHECK(map.get<Points>("player_start")[0].cell.x > 80);
  REQUIRE(map.get<Points>("enemy_start").size() == 2);
  CHECK(map.get<Points>("enemy_start")[1].cell.x < 40);
  for (const Properties& row : map.get<Records>("waves")) {
    for (const Value& stop : row[3].value.items()) {
      const Cell cell{std::stoi(stop.items()[0].text()), std::stoi(stop.items()[1].text())};
      CHECK((cell.x > 60 && map.get<Tiles>("road").used().test(cell)));
    }
  }
}

TEST_CASE("sites are kept clear until a group builds on each, with a stream of its own") {
  const MapContext map =
      pipeline_from(sites +
                    "- {id: trees, use: scatter, tile: tree, spacing: 1}\n"
                    "- {use: group, each: sites, stages: [{use: scatter, tile: chest, "
                    "points: chests, count: 5}]}")
          .run(1);
  CHECK(is_empty(cells_in(map, "sites") &= tiles_called(map, "tree")));
  REQUIRE(map.get<Points>("chests").size() == 15);
  std::set<std::pair<int, int>> firsts;
  for (std::size_t i = 0; i < 15; ++i) {
    const Rect site = map.get<Regions>("sites")[i / 5].rect;
    const Cell chest = map.get<Points>("chests")[i].cell;
    CHECK(site.contains(chest));
    if (i % 5 == 0) firsts.emplace(chest.x - site.x, chest.y - site.y);
  }
  CHECK(firsts.size() == 3);
}

TEST_CASE("walls in each of many regions remove the points under them, and no others") {
  const std::string trees = meadow +
                            "- {use: free_cells}\n"
                            "- {use: scatter, points: trees, spacing: 2}\n";
  const MapContext before = pipeline_from(trees).run(1);
  const MapContext after = pipeline_from(trees +
                                         "- {use: group, each: x % 9 > 3 and y % 8 > 2, stages: "
                                         "[{use: paint, tile: wall, where: x < 2, divides: true}]}")
                               .run(1);
  const Mask left = cells_in(before, "trees") -= tiles_called(after, "wall");
  CHECK(left.count() < before.get<Points>("trees").size());
  CHECK(cells_in(after, "trees") == left);
  CHECK(after.get<Points>("trees").size() == left.count());
}

TEST_CASE("the rooms and links of many regions are each listed once, inside their region") {
  const MapContext map =
      pipeline_from(
          "stages: [{use: parameters, size: [300, 200]}, {use: grass}, {use: free_cells},"
          "{use: scatter, regions: sites, size: [26, 19], count: 40},"
          "{use: group, each: sites, stages: [{use: bsp, loops: 0}]}]")
          .run(1);
  const auto& rooms = map.get<Regions>("rooms");
  REQUIRE(rooms.size() > 80);
  Mask left = cells_in(map, "sites");
  for (const Region& room : rooms) {
    CHECK(!any_in(left, room.rect, false));
    left.fill(room.rect, false);
  }
  // The links of a site make a tree of its rooms.
  CHECK(map.get<Paths>("room_links").size() == rooms.size() - 40);
}

TEST_CASE("names are dealt once each before any comes again") {
  const MapContext map =
      pipeline_from(meadow +
                    "- {use: free_cells}\n"
                    "- {use: scatter, points: inns, count: 3, names: [Ash, Elm]}")
          .run(1);
  std::vector<std::string> names;
  for (const Point& inn : map.get<Points>("inns")) names.push_back(inn.properties[0].value.text());
  REQUIRE(names.size() == 3);
  CHECK(std::set{names[0], names[1]} == std::set<std::string>{"Ash", "Elm"});
  CHECK(names[2] == names[0] + " 2");
}

TEST_CASE("a whole config makes a map of its own in each site") {
  for (const std::string config : {"caves", "dungeon", "battle_tank", "island"}) {
    INFO(config);
    const Pipeline pipeline = pipeline_from(
        fmt::format("{}- {{use: free_cells}}\n- {{use: scatter, tile: stone, spacing: 6}}\n"
                    "- {{id: part, use: group, each: x % 45 > 5 and x % 45 < 40, config: {}}}",
                    meadow, config));
    const MapContext map = pipeline.run(1);
    CHECK(map.get<Points>("enemy_start").size() == 1);
    CHECK(map.get<Points>("part_enemy_start").size() == 2);
    CHECK(map.get<Paths>("route").size() == 2);
    CHECK(fault_of(map).empty());
    // The resolved config lists the members after their group, and opens again.
    CHECK(hash_map(Pipeline(config_from(pipeline.resolved()), registry()).run(1)) == hash_map(map));
  }
}

TEST_CASE("members are reached by their ids, and go where their group goes") {
  const Files files{
      {"base.yaml", meadow + "- id: a\n  use: group\n  within: x < 50\n  stages:\n"
                             "  - {id: b, use: group, within: x > 39, stages: [{use: paint}]}\n"
                             "- {use: free_cells}"}};
  const auto ids = [&](const std::string& changes) {
    std::string text;
    for (const auto& stage :
         parse_config("{extends: base.yaml, stages: [" + changes + "]}", "c.yaml", reader_of(files))
             .stages)
      text += stage.id() + " ";
    return text;
  };
  CHECK(ids("") == "parameters grass a a.b a.b.paint free_cells ");
  CHECK(ids("{id: a.b, remove: true}") == "parameters grass a free_cells ");
  CHECK(ids("{id: a, after: free_cells}") == "parameters grass free_cells a a.b a.b.paint ");
  CHECK(ids("{use: noise, after: a}") == "parameters grass a a.b a.b.paint noise free_cells ");
  CHECK(ids("{id: a.n, use: noise}") == "parameters grass a a.b a.b.paint a.n free_cells ");
  // A group may run the config that is extended.
  CHECK_CONTAINS(ids("{id: g, use: group, config: base.yaml}"), "g.a.b.paint");

  Config config = load_config("base.yaml", reader_of(files));
  config.set("a.b.paint.tile", "sand");
  const MapContext map = Pipeline(config, registry()).run(1);
  CHECK(tiles_called(map, "sand") == mask_of({40, 0, 10, 40}, map.frame().bounds));
  CHECK_CONTAINS(error_of([&] { config.set("a.b.pant.tile", "sand"); }), "a.b.paint");
}

TEST_CASE("an error in a group names the member and the region") {
  const auto error = [](const std::string& stages) {
    return error_of([&] { pipeline_from(meadow + stages); });
  };
  CHECK_CONTAINS(error("- {id: g, use: group, stages: [{use: paint, wher: x}]}"), "stage g.paint");
  CHECK_CONTAINS(error("- {id: g.p, use: paint}"), "no earlier group has the id g");
  CHECK_CONTAINS(error("- {use: paint, within: gras}"), "did you mean grass");
  CHECK_CONTAINS(error("- {use: free_cells, within: grass}"), "cannot create free");
  CHECK_CONTAINS(
      error_of([] {
        load_config("a.yaml", reader_of({{"a.yaml", "stages: [{use: group, config: a.yaml}]"}}));
      }),
      "cycle");
  const Pipeline crowded = pipeline_from(
      sites + "- {id: g, use: group, each: sites, stages: [{use: scatter, count: 999}]}");
  const std::string failure = error_of<GenerationError>([&] { crowded.run(1); });
  CHECK_CONTAINS(failure, "g.scatter");
  CHECK_CONTAINS(failure, "in the 20×14 cells at");
}

}  // namespace mapstage::test
