#include "dungeon.hpp"

namespace mapstage::test {
namespace {

int count_of(const MapContext& map, const char* layer, std::string_view name) {
  return int(std::ranges::count_if(cells_in(map.frame().area()),
                                   [&](Cell cell) { return tile(map, layer, cell) == name; }));
}

std::string template_error(const std::string& rows) {
  return error_of([&] {
    staged({40, 40}, "{use: plan_random, rooms: 2}, {use: rooms, templates: [{name: odd, rows: " +
                         rows + "}]}");
  });
}

}  // namespace

TEST_CASE("every set of templates gives exactly the plan's links") {
  const std::string set = GENERATE("plain", "fixed", "unturned", "odd", "north");
  const std::string lengths = GENERATE("0", "[0, 5]", "[6, 8]");
  const Pipeline pipeline =
      set_of(set, {"plan.rooms=16", "plan.loops=2", "rooms.corridor_length=" + lengths});
  INFO(set << " " << lengths);
  for (int seed = 0; seed < 4; ++seed) require_as_planned(pipeline.run(seed));
}

TEST_CASE("planar plans with many loops are laid out") {
  using Chains = std::vector<std::string>;
  const Chains chains =
      GENERATE(Chains{"abcdac", "bd"},                  // a tetrahedron
               Chains{"abcdaefghe", "bf", "cg", "dh"},  // a cube
               Chains{"abcadefdbecfa"},                 // an octahedron
               Chains{"abc", "def", "ghi", "adg", "beh", "cfi",
                      "axyza"},                               // a grid, and a loop on its corner
               Chains{"abcda", "axc", "xpqrp", "bs", "dtu"},  // rooms that hang inside a loop
               Chains{"abcdefghijklmnopa"});
  const std::string set = GENERATE("plain", "unturned");
  const Pipeline pipeline = set_of(set, written(chains));
  for (int seed = 0; seed < 3; ++seed) require_as_planned(pipeline.run(seed));
}

TEST_CASE("three hundred rooms are laid out") {
  require_as_planned(
      set_of("fixed", {"plan.rooms=300", "plan.loops=30", "parameters.size=[280, 280]"}).run(1));
}

TEST_CASE("rooms meet door to door, or by corridors of the given width and length") {
  const MapContext close =
      set_of("plain", {"plan.loops=0", "plan.rooms=10", "rooms.corridor_length=0"}).run(3);
  CHECK(close.get<Points>("doors").size() == 9);

  const MapContext wide = set_of("plain", {"plan.loops=0", "plan.rooms=10",
                                           "rooms.corridor_length=3", "rooms.corridor_width=3"})
                              .run(3);
  CHECK(wide.get<Points>("doors").size() == 9 * 2 * 3);
  CHECK(pieces_of(squares_in(walkable(wide), 3)).size() == 1);
  std::int64_t floors = 0;
  for (const Region& room : wide.get<Regions>("rooms")) floors += room.rect.area();
  CHECK(std::int64_t(walkable(wide).count()) == floors + 9 * 3 * (3 + 2));
}

TEST_CASE("a room comes out as it was drawn, with its unused doors as wall") {
  const Pipeline pipeline = staged({40, 40}, R"(
      {use: plan_graph, rooms: {a: start, b: room}, links: [[a, b]]},
      {use: rooms, wall: cave_wall, legend: {c: {tile: chest, point: loot}, M: mountain}, templates: [
         {roles: [start], rotate: false, rows: ['MMMDMMM', 'M:::.oM', 'D:P:..D', 'M:::c~M', 'MMMDMMM']},
         {rows: ['...', '.E.']}]},
      {use: free_cells})");
  for (int seed = 0; seed < 10; ++seed) {
    const MapContext map = pipeline.run(seed);
    require_as_planned(map);
    const Rect room = rooms_with(map, "name", "a").at(0).rect;
    const Cell corner{room.x, room.y};
    CHECK(Size{room.width, room.height} == Size{5, 3});
    CHECK(map.get<Points>("player_start").size() == 1);
    CHECK(spawn(map, "player_start") == corner + Cell{1, 1});
    CHECK(tile(map, "ground", corner + Cell{1, 1}) == "sand");
    CHECK(spawn(map, "loot") == corner + Cell{3, 2});
    CHECK(tile(map, "items", corner + Cell{3, 2}) == "chest");
    CHECK(!map.get<Mask>("free").test(corner + Cell{3, 2}));
    CHECK(map.get<Mask>("free").test(corner + Cell{3, 1}));
    CHECK(tile(map, "items", corner + Cell{4, 0}) == "stone");
    CHECK(tile(map, "ground", corner + Cell{4, 2}) == "water");
    CHECK(count_of(map, "ground", "mountain") == 19);
    CHECK(count_of(map, "ground", "wall") == 0);
    CHECK(rooms_with(map, "name", "b").at(0).rect.contains(spawn(map, "enemy_start")));
  }
}

TEST_CASE("templates are turned, mirrored, weighted and limited as they say") {
  const auto corners = [](const std::string& keys) {
    const Pipeline pipeline =
        staged({70, 70}, "{use: plan_random, rooms: 20}, {use: rooms, templates: [{" + keys +
                             "rows: [':....', '.....', '.....']}]}");
    std::set<std::tuple<int, bool, bool>> seen;
    for (int seed = 0; seed < 4; ++seed) {
      const MapContext map = pipeline.run(seed);
      for (const Region& room : map.get<Regions>("rooms")) {
        for (const Cell cell : cells_in(room.rect)) {
          if (tile(map, "ground", cell) == "sand")
            seen.emplace(room.rect.width, cell.x == room.rect.x, cell.y == room.rect.y);
        }
      }
    }
    return seen.size();
  };
  CHECK(corners("rotate: false, ") == 1);
  CHECK(corners("rotate: false, mirror: true, ") == 2);
  CHECK(corners("") == 4);
  CHECK(corners("mirror: true, ") == 8);

  const Pipeline pipeline =
      staged({90, 90}, R"({use: plan_random, rooms: 40}, {use: rooms, templates: [
      {name: rare, rows: ['....', '....', '....']}, {name: usual, weight: 4, rows: ['....', '....', '....']},
      {name: few, weight: 100, limit: 3, rows: ['....', '....', '....']},
      {name: lair, roles: [boss], rows: ['....', '....']}]})");
  std::size_t rare = 0;
  for (int seed = 0; seed < 10; ++seed) {
    const MapContext map = pipeline.run(seed);
    CHECK(rooms_with(map, "template", "few").size() == 3);
    REQUIRE(rooms_with(map, "template", "lair").size() == 1);
    CHECK(property(rooms_with(map, "template", "lair")[0].properties, "role") == "boss");
    rare += rooms_with(map, "template", "rare").size();
  }
  CHECK((rare > 45 && rare < 100));
}

TEST_CASE("templates that may each be used once are all used") {
  const Pipeline pipeline = staged({50, 50}, R"(
      {use: plan_graph, rooms: {a: room, b: room, c: room, d: room}, links: [[a, b, c], [b, d]]},
      {use: rooms, templates: [{name: any, limit: 1, rows: ['...', '...', '...']},
                               {name: end, limit: 3, rows: ['#D#', '#.#']}]})");
  for (int seed = 0; seed < 20; ++seed)
    CHECK(property(rooms_with(pipeline.run(seed), "template", "any").at(0).properties, "name") ==
          "b");
}

TEST_CASE("a stored map is a template, with its layers, and its points with their properties") {
  MapContext drawing =
      pipeline_from(R"(stages: [{use: load, rows: ['#####', '#.^.#', '#..P#', '#####']}])").run(1);
  drawing.add<Points>("loot").push_back({{1, 2}, {{"gold", 7}}});
  drawing.add<Points>("doors").push_back({{0, 1}});
  const std::string format = GENERATE("json", "tmx");
  const Written written = write_map(drawing, format);
  Files files{{"room." + format, written.bytes}};
  for (const Sidecar& sidecar : written.sidecars) files[sidecar.name] = sidecar.bytes;
  const MapContext map = staged({30, 30},
                                fmt::format(R"({{use: plan_random, rooms: 2}},
      {{use: rooms, templates: [{{roles: [start], rotate: false, file: room.{}}}, {{rows: ['...']}}]}})",
                                            format),
                                files)
                             .run(1);
  const Rect room = rooms_with(map, "role", "start").at(0).rect;
  CHECK(spawn(map, "player_start") == Cell{room.x + 2, room.y + 1});
  CHECK(spawn(map, "loot") == Cell{room.x, room.y + 1});
  CHECK(property(map.get<Points>("loot")[0].properties, "gold") == "7");
  CHECK(tile(map, "tree", {room.x + 1, room.y}) == "tree");
  CHECK(tile(map, "ground", {room.x + 1, room.y}) == "grass");
  CHECK(spawn(map, "doors") == Cell{room.x - 1, room.y});
  require_as_planned(map);
}

TEST_CASE("a drawing that can be no room is refused") {
  CHECK_CONTAINS(template_error("['#####', '#.#.#', '#####']"), "odd: a room walls in cells");
  CHECK_CONTAINS(template_error("['###', '###']"), "odd: a room has no floor");
  CHECK_CONTAINS(template_error("['D##', '#.#', '###']"), "odd: a door leads nowhere");
  CHECK_CONTAINS(template_error("['### ###', '#.D #.#', '#.###.#', '#.....#', '#######']"),
                 "a door leads nowhere");
  CHECK_CONTAINS(template_error("['.....', '..D..', '.....']"),
                 "a door within a room needs a wall at each end");
}

TEST_CASE("rooms keep off earlier terrain, and work in parts of a map") {
  const Pipeline dug =
      staged({70, 60}, R"({use: grass}, {use: paint, tile: mountain, where: x > 12 and x < 66},
      {use: plan_random, rooms: 8}, {use: rooms, mode: dig})");
  const Pipeline grouped =
      staged({120, 50}, R"({use: grass}, {use: group, each: x % 60 > 4 and x % 60 < 56,
      stages: [{use: plan_random, rooms: 8}, {use: rooms}]})");
  for (int seed = 0; seed < 5; ++seed) {
    const MapContext map = dug.run(seed);
    CHECK(walkable_links(map) == planned_links(map));
    CHECK(pieces_of(walkable(map)).size() == 3);

    const MapContext two = grouped.run(seed);
    std::set<std::string> ids;
    for (const Region& room : two.get<Regions>("rooms"))
      ids.insert(property(room.properties, "id"));
    CHECK(ids.size() == 16);
    CHECK(walkable_links(two).size() == 14);
  }
}

TEST_CASE("rooms move the spawns of a map that their group starts, and no others") {
  const std::string outer = "{use: grass}";
  const Pipeline grouped =
      staged({60, 40}, outer + R"(, {id: g, use: group, each: x > 10 and x < 50,
      stages: [{use: parameters}, {use: plan_random, rooms: 3}, {use: rooms}]})");
  const MapContext map = grouped.run(1);
  const auto is_in_a_room = [&](const std::string& layer) {
    const Cell cell = map.get<Points>(layer).at(0).cell;
    return std::ranges::any_of(map.get<Regions>("rooms"),
                               [&](const Region& room) { return room.rect.contains(cell); });
  };
  CHECK((is_in_a_room("g_enemy_start") && is_in_a_room("g_player_start")));
  CHECK(map.get<Points>("player_start").at(0).cell ==
        staged({60, 40}, outer).run(1).get<Points>("player_start").at(0).cell);
}

TEST_CASE("bsp lists its rooms and doors as rooms does") {
  const Pipeline pipeline = staged({70, 50}, R"({use: bsp, loops: 0},
      {use: spawns, player: start_room, enemy: boss_room},
      {use: group, each: rooms, where: rooms.depth == 1, stages: [{use: paint, tile: sand}]})");
  for (int seed = 0; seed < 10; ++seed) {
    const MapContext map = pipeline.run(seed);
    const Regions& rooms = map.get<Regions>("rooms");
    CHECK(rooms_with(map, "role", "start").at(0).rect.contains(spawn(map, "player_start")));
    const Region boss = rooms_with(map, "role", "boss").at(0);
    CHECK(boss.rect.contains(spawn(map, "enemy_start")));
    CHECK(rooms_with(map, "main", "true").size() ==
          std::stoul(property(boss.properties, "depth")) + 1);
    for (const Region& room : rooms)
      CHECK((tile(map, "ground", {room.rect.x, room.rect.y}) == "sand") ==
            (property(room.properties, "depth") == "1"));
    const Links links = walkable_links(map);
    REQUIRE(map.get<Points>("doors").size() == 2 * (rooms.size() - 1));
    for (const auto& [cell, properties] : map.get<Points>("doors")) {
      const int from = std::stoi(property(properties, "from"));
      const int to = std::stoi(property(properties, "to"));
      CHECK(rooms[from].rect.grown(1).contains(cell));
      CHECK(links.contains({std::min(from, to), std::max(from, to)}));
    }
  }
}

TEST_CASE("a template that many rooms take has one player, and a rare one may come anywhere") {
  const Pipeline pipeline =
      staged({70, 70}, R"({use: plan_random, rooms: 20}, {use: rooms, templates: [
      {rows: ['^^^^^', '^.P.^', '^^^^^']}, {name: rare, limit: 1, rows: ['.....', '..P..', '.....']}]})");
  int near_start = 0;
  for (int seed = 0; seed < 30; ++seed) {
    const MapContext map = pipeline.run(seed);
    REQUIRE(map.get<Points>("player_start").size() == 1);
    CHECK(rooms_with(map, "role", "start").at(0).rect.contains(spawn(map, "player_start")));
    for (const Region& room : rooms_with(map, "template", "rare"))
      near_start += int(std::stoi(property(room.properties, "depth")) < 2);
  }
  CHECK(near_start < 12);
}

}  // namespace mapstage::test
