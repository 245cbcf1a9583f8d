#include <algorithm>

#include "mapstage/shapes.hpp"
#include "support/plain.hpp"

namespace mapstage::test {
namespace {

/// A number of walls round a cell for which a list such as "[4, 5]" holds.
bool listed(const std::string& list, int walls) { return contains(list, std::to_string(walls)); }

Mask plain_step(const Mask& floor, Rect inside, const std::string& birth, const std::string& stay) {
  Mask next(floor.bounds());
  for (const Cell cell : cells_in(inside)) {
    int walls = 0;
    for (const Cell other : cells_in(Rect{cell.x, cell.y, 1, 1}.grown(1)))
      walls += other != cell && !floor.test(other);
    next.set(cell, !listed(floor.test(cell) ? birth : stay, walls));
  }
  return next;
}

/// The weight of a minimum spanning tree of the pieces, in dug cells, by Prim's algorithm.
int plain_tree_weight(const Mask& open) {
  const auto pieces = pieces_of(open);
  std::vector<int> gaps(pieces.size(), 1 << 20);
  std::vector<bool> joined(pieces.size());
  gaps[0] = 0;
  int weight = 0;
  for (std::size_t round = 0; round < pieces.size(); ++round) {
    std::size_t next = std::find(joined.begin(), joined.end(), false) - joined.begin();
    for (std::size_t i = 0; i < pieces.size(); ++i)
      next = !joined[i] && gaps[i] < gaps[next] ? i : next;
    joined[next] = true;
    weight += gaps[next];
    for (std::size_t i = 0; i < pieces.size(); ++i) {
      for (const Cell a : pieces[next]) {
        for (const Cell b : pieces[i]) gaps[i] = std::min(gaps[i], manhattan(a, b) - 1);
      }
    }
  }
  return weight;
}

/// What is walkable, also where a cave has no room for the spawns and the run fails for that.
Mask cave(const Pipeline& pipeline, int seed) {
  MapContext map;
  error_of<GenerationError>([&] { pipeline.run(seed, map); });
  return walkable(map);
}

}  // namespace

TEST_CASE("mask geometry agrees with its definition, across word ends") {
  Random random(1);
  for (const int width : {1, 63, 64, 130}) {
    const Rect bounds{-2, -1, width, 9};
    Mask mask(bounds);
    for (const Cell cell : cells_in(bounds)) mask.set(cell, random.chance(0.95));
    Mask holes = mask_of(bounds, bounds);
    holes -= mask;
    for (const int margin : {0, 1, 3}) {
      Mask grown = holes;
      grow(grown, margin);
      const Mask places = places_for(square_round(margin), mask, bounds);
      for (const Cell cell : cells_in(bounds)) {
        const Rect round = Rect{cell.x, cell.y, 1, 1}.grown(margin);
        REQUIRE(places.test(cell) == all_set(mask, round));
        REQUIRE(grown.test(cell) == !all_set(mask, round.clipped(bounds)));
      }
      REQUIRE(grown.count() == grown.cells().size());
    }
    const Rect window{width - 70, 2, 100, 20};
    const Mask part = cropped(mask, window);
    for (const Cell cell : cells_in(window)) REQUIRE(part.test(cell) == mask.test(cell));
  }
}

TEST_CASE("cellular follows its rule as a plain automaton does") {
  Random random(2);
  for (const int width : {3, 63, 64, 65, 128, 131}) {
    for (int trial = 0; trial < 6; ++trial) {
      std::array<std::string, 2> rule;
      for (std::string& list : rule) {
        for (int walls = 0; walls <= 8; ++walls)
          list += random.chance(0.5) ? std::to_string(walls) + ", " : "";
      }
      const int edge = trial % 2;
      const auto after = [&](int count) {
        const std::string stage = fmt::format(
            "{{use: cellular, fill: 0.{}, birth: [{}], survival: [{}], edge: {}, steps: {}}}",
            2 + trial, rule[0], rule[1], edge, count);
        return cave(staged({width, 9}, stage), trial);
      };
      Mask expected = after(0);
      for (int i = 0; i < 3; ++i)
        expected = plain_step(expected, expected.bounds().grown(-edge), rule[0], rule[1]);
      REQUIRE(after(3) == expected);
    }
  }
}

TEST_CASE("cellular starts with the share of wall that fill says") {
  for (const double fill : {0.0, 0.01, 0.45, 0.5, 0.9, 1.0}) {
    const std::string stage = fmt::format("{{use: cellular, fill: {}, steps: 0, edge: 0}}", fill);
    const double open = double(cave(staged({500, 400}, stage), 1).count()) / 200'000;
    CHECK(std::abs(1 - open - fill) < (fill == 0 || fill == 1 ? 1e-9 : 0.005));
  }
}

TEST_CASE("a border leaves the caves as they are") {
  CHECK(walkable(staged({64, 20}, "{use: cellular}").run(1)).cells() ==
        walkable(staged({64, 20}, "{use: cellular}, {use: border, thickness: 3}").run(1)).cells());
}

TEST_CASE("bsp makes walled rooms of the asked size, all joined, with doors in walls") {
  for (int seed = 0; seed < 120; ++seed) {
    const int width = 1 + seed % 3;
    const int least = width + seed % 4;
    const int most = least + seed % 7;
    const Size size = seed % 5 == 0 ? Size{least + 2, 90} : Size{30 + seed / 3, 25};
    const MapContext map =
        staged(size, fmt::format("{{use: bsp, room_size: [{}, {}], corridor_width: {}, loops: {}}}",
                                 least, most, width, seed % 2))
            .run(seed);
    INFO(picture(map));
    const Regions& rooms = map.get<Regions>("rooms");
    REQUIRE(rooms.size() > 1);
    for (const Region& room : rooms) {
      const Rect rect = room.rect;
      REQUIRE(std::min(rect.width, rect.height) >= least);
      REQUIRE(std::max(rect.width, rect.height) <= most);
      REQUIRE(all_set(walkable(map), rect));
      REQUIRE(rect.grown(1).clipped(map.frame().area()) == rect.grown(1));
      REQUIRE(std::count_if(rooms.begin(), rooms.end(), [&](const Region& other) {
                return !other.rect.clipped(rect.grown(2)).empty();
              }) == 1);
    }
    REQUIRE(pieces_of(walkable(map)).size() == 1);
    REQUIRE(pieces_of(squares_in(walkable(map), width)).size() == 1);
    for (const Cell door : map.get<Tiles>("ground").cells_of("door").cells()) {
      const unsigned open = walkable(map).sides(door);
      REQUIRE((width > 1 || open == 0b0101 || open == 0b1010));
    }
  }
}

TEST_CASE("bsp's loops add corridors, and doors can be left out") {
  const auto doors = [](const std::string& settings) {
    const MapContext map = staged({80, 60}, "{use: bsp, " + settings + "}").run(1);
    return std::pair(map.get<Tiles>("ground").cells_of("door").count(),
                     2 * (map.get<Regions>("rooms").size() - 1));
  };
  const auto [found, in_tree] = doors("doors: 1, loops: 0");
  CHECK(found <= in_tree);
  CHECK(found > in_tree * 8 / 10);
  CHECK(doors("doors: 1, loops: 1").first > in_tree * 13 / 10);
  CHECK(doors("doors: 0").first == 0);
  CHECK_CONTAINS(error_of([] { staged({5, 40}, "{use: bsp}"); }), "lower room_size");
}

TEST_CASE("connect digs no more than a minimum spanning tree of the pieces") {
  for (int seed = 0; seed < 40; ++seed) {
    const std::string cave = fmt::format("{{use: cellular, fill: 0.{}, steps: {}}}",
                                         seed % 2 == 0 ? 54 : 93, seed % 2 == 0 ? 2 : 0);
    const Mask before = walkable(staged({70, 18}, cave).run(seed));
    const MapContext map =
        staged({70, 18}, cave + ", {use: connect, min_area: 0, keep_spawns: false}").run(seed);
    INFO(picture(map));
    REQUIRE(pieces_of(walkable(map)).size() == 1);
    Mask lost = before;
    REQUIRE((lost -= walkable(map)).count() == 0);
    REQUIRE(int(walkable(map).count() - before.count()) <= plain_tree_weight(before));
    REQUIRE(map.get<Tiles>("ground").cells_of("cave_floor") == walkable(map));
  }
}

TEST_CASE("connect lets a square unit reach every place where it fits, and both spawns") {
  for (int seed = 0; seed < 90; ++seed) {
    const int width = 2 + seed % 3;
    const MapContext map = staged({66, 20}, fmt::format("{{use: cellular, fill: 0.5, steps: {}}}, "
                                                        "{{use: connect, width: {}, min_area: {}}}",
                                                        seed % 4, width, seed % 5))
                               .run(seed);
    require_right(map);
    const Mask squares = squares_in(walkable(map), width);
    REQUIRE(pieces_of(squares).size() == 1);
    for (const Cell cell : {spawn(map, "enemy_start"), spawn(map, "player_start")})
      REQUIRE(cropped(squares, {cell.x - width + 1, cell.y - width + 1, width, width}).count() > 0);
  }
}

TEST_CASE("connect fills small areas and digs on the layer that blocks") {
  const std::vector<std::string> rows{"E...#####.",  //
                                      "....##.###",  //
                                      "....#####P",  //
                                      "....##...."};
  const MapContext map = drawn(rows, "{use: connect, min_area: 9}").run(1);
  require_right(map);
  CHECK(walkable(map) == mask_from({"####......", "####......", "####.....#", "##########"}));
  CHECK(tile(map, "walls", {6, 1}) == "wall");
  CHECK(tile(map, "walls", {4, 3}).empty());
  CHECK(tile(map, "grass", {4, 3}) == "grass");
  CHECK(tile(drawn(rows, "{use: connect, dig: {Wall: door}}").run(1), "walls", {4, 3}) == "door");
  CHECK_FALSE(walkable(drawn(rows, "{use: connect, keep_spawns: false}").run(1)).test({9, 2}));
}

TEST_CASE("connect digs where the cost field is cheapest") {
  const std::string lake =
      "{use: grass}, {use: noise, scale: 6}, {use: biomes, by: rank, biomes: ["
      "{tile: mountain, min: {height: 800}, cost: COST}, {tile: water, min: {height: 200}, cost: "
      "20}"
      "]}, {use: connect, min_area: 0, dig: {mountain: hill}}";
  const auto passes = [&](const char* cost) {
    std::string stages = lake;
    const MapContext map = staged({120, 90}, stages.replace(stages.find("COST"), 4, cost)).run(1);
    require_right(map);
    return map.get<Tiles>("ground").cells_of("hill").count();
  };
  CHECK(passes("1") > 2 * passes("1000") + 10);
}

TEST_CASE("a far spawn is at the end of the longest walk from the other") {
  for (int seed = 0; seed < 20; ++seed) {
    const MapContext map =
        staged({70, 30}, "{use: cellular, fill: 0.5}, {use: spawns, clearance: 0}, {use: border}")
            .run(seed);
    const Field steps = walk_from(spawn(map, "enemy_start"), walkable(map));
    const auto values = steps.values();
    REQUIRE(steps.get(spawn(map, "player_start")) ==
            *std::max_element(values.begin(), values.end()));
    const auto reached = std::count_if(values.begin(), values.end(), [](int n) { return n > 0; });
    for (const auto& piece : pieces_of(walkable(map))) REQUIRE(std::ssize(piece) <= reached);
  }
}

TEST_CASE("spawns go into the chosen rooms, and never the same one") {
  const auto rooms_of = [](const std::string& settings, int seed) {
    const MapContext map =
        staged({50, 30}, "{use: bsp}, {use: spawns, " + settings + "}").run(seed);
    require_right(map);
    std::vector<Rect> all;
    std::array<Rect, 2> found;
    for (const Region& room : map.get<Regions>("rooms")) {
      all.push_back(room.rect);
      if (room.rect.contains(spawn(map, "enemy_start"))) found[0] = room.rect;
      if (room.rect.contains(spawn(map, "player_start"))) found[1] = room.rect;
    }
    REQUIRE((found[0] != found[1] && !found[0].empty() && !found[1].empty()));
    return std::pair(all, found);
  };
  for (int seed = 0; seed < 10; ++seed) {
    const auto [all, ends] = rooms_of("enemy: first_room, player: last_room", seed);
    CHECK(ends == std::array{all.front(), all.back()});
    const auto sized = rooms_of("enemy: largest_room, player: smallest_room", seed).second;
    for (const Rect room : all)
      CHECK((room.area() <= sized[0].area() && room.area() >= sized[1].area()));
    rooms_of("enemy: far_room, player: random_room", seed);
    rooms_of("enemy: largest_room, player: largest_room", seed);
  }
}

TEST_CASE("spawns keep their clearance where they can, and say when there is no ground") {
  const MapContext map =
      drawn({"E#.......", "##.......", ".#......P"}, "{use: spawns, enemy: nearest, clearance: 4}")
          .run(1);
  CHECK(spawn(map, "enemy_start") == Cell{3, 1});
  CHECK(spawn(map, "player_start") == Cell{7, 1});
  CHECK_CONTAINS(error_of<GenerationError>([] { drawn({"E#P"}, "{use: spawns}").run(1); }),
                 "nowhere to stand");
  CHECK_CONTAINS(error_of([] { drawn({"E.P"}, "{use: safe_area}, {use: spawns}"); }),
                 "move this stage before");
}

TEST_CASE("biomes gives each cell the first biome whose limits it meets") {
  const MapContext map = staged({130, 40}, R"(
      {use: noise}, {id: wet, use: noise, layer: wet},
      {use: biomes, biomes: [{tile: water, max: {height: 400}, cost: 3},
                             {tile: forest, min: {height: 450, wet: 500}, max: {height: 600}, cost: 7},
                             {tile: sand, min: {wet: 600}, blocks: true}, {tile: grass}]},
      {use: border})")
                             .run(1);
  for (const Cell cell : cells_in(map.frame().area())) {
    const int height = map.get<Field>("height").get(cell);
    const int wet = map.get<Field>("wet").get(cell);
    const bool forest = height >= 450 && height <= 600 && wet >= 500;
    const std::string name = height <= 400 ? "water"
                             : forest      ? "forest"
                             : wet >= 600  ? "sand"
                                           : "grass";
    REQUIRE(tile(map, "ground", cell) == name);
    REQUIRE(walkable(map).test(cell) == (name == "forest" || name == "grass"));
    REQUIRE(map.get<Field>("cost").get(cell) == (name == "water" ? 3 : forest ? 7 : 1));
  }
  CHECK(map.get<Tiles>("ground").used().count() == 130 * 40);
}

TEST_CASE("biomes by rank has the same shares for every seed") {
  const Pipeline pipeline = staged({100, 100}, "{use: noise, scale: 80}, {use: biomes, by: rank}");
  for (int seed = 0; seed < 10; ++seed)
    CHECK(std::abs(int(walkable(pipeline.run(seed)).count()) - 6000) < 200);
  CHECK_CONTAINS(
      error_of([] {
        staged({9, 9}, "{use: noise}, {use: biomes, biomes: [{tile: a, min: {height: 1}}]}");
      }),
      "the last must have no min or max");
}

TEST_CASE("terrain stages combine, and leave the road and safe areas open") {
  const std::string battle = "{use: grass}, {use: safe_area}, {use: road_astar}, ";
  for (const std::string& stages :
       {battle + "{use: cellular, fill: 0.6}", battle + "{use: bsp}",
        battle + "{use: noise}, {use: biomes}",
        std::string("{use: safe_area}, {use: noise}, {use: biomes}"),
        std::string("{use: bsp}, {use: cellular, mode: dig, fill: 0.55, layer: cave}"),
        std::string("{use: cellular}, {use: bsp, mode: dig}"),
        std::string("{use: noise}, {use: biomes}, {use: cellular, floor: none, wall: mountain}")}) {
    INFO(stages);
    const Pipeline pipeline = staged({45, 22}, stages + ", {use: connect}, {use: free_cells}");
    for (int seed = 0; seed < 20; ++seed) {
      const MapContext map = pipeline.run(seed);
      require_right(map);
      if (const auto* road = map.find<Tiles>("road")) {
        for (const Cell cell : road->used().cells()) REQUIRE(tile(map, "ground", cell).empty());
      }
      const Mask* safe = map.find<Mask>("safe");
      for (const Cell cell : safe ? safe->cells() : std::vector<Cell>())
        REQUIRE(walkable(map).test(cell));
    }
  }
}

}  // namespace mapstage::test
