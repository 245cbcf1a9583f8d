#include "dungeon.hpp"
#include "mapstage/rules.hpp"

namespace mapstage::test {
namespace {

void require_sound(const MapContext& map, std::size_t count) {
  INFO("seed " << map.seed().text() << "\n" << picture(map));
  REQUIRE(map.get<Points>("keys").size() == count);
  REQUIRE(lock_fault(map) == no_fault);
  REQUIRE(fault_of(map) == no_fault);
}

constexpr const char* ring =
    R"({use: plan_graph, rooms: {a: start, b: room, c: room, d: boss, e: room, f: room},
                                 links: [[a, b, c, d, e, f, a]]}, {use: rooms})";

/// Opens or closes one cell, as a plugin might.
MapContext with_cell(MapContext map, Cell cell, bool open) {
  map.mask(Role::walkable)->set(cell, open);
  return map;
}

}  // namespace

TEST_CASE("locks are sound on any rooms, loops included") {
  const std::string rooms = GENERATE(
      std::string("{use: plan_random, rooms: 16}, {use: rooms}"),
      "{use: plan_random, rooms: 16, loops: 6}, {use: rooms, corridor_length: 0}",
      "{use: plan_random, rooms: 14, loops: 2}, {use: rooms, corridor_width: 2, door: none}", ring,
      "{use: bsp, loops: 0}, {use: spawns, player: start_room}",
      "{use: bsp, loops: 1, corridor_width: 2}, {use: spawns, player: random_room}",
      "{use: bsp}, {use: cellular, mode: dig, fill: 0.62}, {use: connect}, {use: spawns}");
  const Pipeline pipeline = staged({70, 60}, rooms + ", {use: locks, count: 3}");
  for (int seed = 0; seed < 12; ++seed) {
    const MapContext map = pipeline.run(seed);
    require_sound(map, 3);
    CHECK(keys_in_turn(map) == std::vector<std::string>{"red", "blue", "green"});
  }
}

TEST_CASE("the solver finds what is wrong with locks, and so does the promise") {
  const Pipeline pipeline = staged(
      {60, 60}, "{use: plan_random, rooms: 6}, {use: rooms, corridor_length: 0}, {use: locks}");
  const MapContext map = pipeline.run(1);
  const Cell lock = spawn(map, "locks");
  const Cell frame = lock + (walkable(map).test(lock + steps[0]) ? steps[1] : steps[0]);
  const Promise& promise = pipeline.promises().back().promise;
  CHECK(!promise.check(map));
  CHECK_CONTAINS(lock_fault(with_cell(map, frame, true)), "shuts nothing off");
  CHECK_CONTAINS(promise.check(with_cell(map, frame, true)).value().text(),
                 "a way leads round the lock red");
  CHECK_CONTAINS(lock_fault(with_cell(map, spawn(map, "keys"), false)), "a key cannot be reached");
  CHECK_CONTAINS(promise.check(with_cell(map, spawn(map, "keys"), false)).value().text(),
                 "key red cannot be reached");
}

TEST_CASE("the last key opens the goal, and the others come on the way") {
  const Pipeline pipeline = staged({80, 80}, R"(
      {use: plan_random, rooms: 20, loops: 1, special: [{role: vault, place: dead_end}]}, {use: rooms},
      {use: locks, count: 5, keys: [iron, gold], goal: vault})");
  for (int seed = 0; seed < 10; ++seed) {
    const MapContext map = pipeline.run(seed);
    require_sound(map, 5);
    CHECK(keys_in_turn(map) ==
          std::vector<std::string>{"iron", "gold", "iron 2", "gold 2", "iron 3"});
    const Point& last = map.get<Points>("locks").back();
    CHECK(rooms_with(map, "role", "vault").at(0).rect.grown(1).contains(last.cell));
    CHECK(property(last.properties, "order") == "5");
    CHECK(tile(map, "locked_doors", last.cell) == "iron_door");
    CHECK(tile(map, "items", map.get<Points>("keys")[1].cell) == "gold_key");
  }
}

TEST_CASE("keys lie where they are preferred, or else off the main path") {
  const std::string rooms =
      R"({use: plan_graph, rooms: {a: start, b: room, c: boss, d: shop, e: room, f: room},
                                links: [[a, b, c], [a, d], [b, e, f]]}, {use: rooms}, )";
  for (int seed = 0; seed < 5; ++seed) {
    const MapContext far = staged({60, 60}, rooms + "{use: locks}").run(seed);
    CHECK(rooms_with(far, "name", "f").at(0).rect.contains(spawn(far, "keys")));
    const MapContext near =
        staged({60, 60}, rooms + "{use: locks, prefer: rooms.role == 'shop'}").run(seed);
    CHECK(rooms_with(near, "name", "d").at(0).rect.contains(spawn(near, "keys")));
  }
}

TEST_CASE("no later thing or paint gets round a lock or blocks a key") {
  const std::string later =
      GENERATE("{use: free_cells}, {use: scatter, tile: stone, spacing: 1}",
               "{use: free_cells}, {use: group, each: rooms, stages: [{use: scatter, tile: stone, "
               "spacing: 1}]}",
               "{use: free_cells}, {use: prefab, spacing: 2, pieces: [{rows: ['##', '#o']}]}",
               "{use: paint, tile: wall, where: chance(0.7)}", "{use: paint, tile: stone}",
               "{use: paint, tile: dirt, where: 'near(floor, 3)'}", "{use: paint, tile: dirt}",
               "{use: paint, tile: road, where: 'x % 5 == 0'}",
               "{use: group, each: x % 20 > 1, stages: [{use: paint, tile: dirt}]}",
               "{use: road_astar, waypoints: 0}");
  const std::string rooms =
      GENERATE("{use: plan_random, rooms: 14, loops: 5}, {use: rooms, corridor_length: 0}",
               "{use: bsp, loops: 1, corridor_width: 2, room_size: [4, 6]}, {use: spawns}");
  INFO(rooms << later);
  const Pipeline pipeline =
      staged({60, 50}, fmt::format("{}, {{use: locks, count: 4}}, {}", rooms, later));
  for (int seed = 0; seed < 4; ++seed) require_sound(pipeline.run(seed), 4);
}

TEST_CASE("a stage that could dig round a lock, or move the player, is refused") {
  const std::string later = GENERATE(
      "{use: connect}", "{use: cellular, mode: dig}", "{use: bsp, within: x > 30}",
      "{use: symmetry}", "{use: spawns}", "{use: wfc, window: 2, rows: ['....', '.#..', '....']}",
      "{use: road_astar, bridge: [wall]}");
  CHECK_CONTAINS(error_of([&] {
                   staged({60, 60}, fmt::format("{}, {{use: locks}}, {}", ring, later));
                 }),
                 "before locks");
}

TEST_CASE("two keys of one name are refused") {
  CHECK_CONTAINS(error_of([] {
                   staged({60, 60}, std::string(ring) + ", {use: locks, keys: [red, Red]}");
                 }),
                 "Red is listed twice");
}

TEST_CASE("more locks than rooms is an error") {
  const Pipeline pipeline = staged({60, 60}, std::string(ring) + ", {use: locks, count: 6}");
  CHECK_CONTAINS(error_of<GenerationError>([&] { pipeline.run(1); }), "of the 6 locks find a door");
}

TEST_CASE("the metrics of a dungeon follow its keys") {
  // The key lies at the end of a side way, so the walk passes the start twice.
  MapContext map =
      pipeline_from(R"(stages: [{use: load, rows: ['...D.P.D...', '#######..##']}])").run(1);
  map.mask(Role::walkable)->fill({7, 1, 2, 1}, false);
  map.add<Regions>("rooms") = {{{0, 0, 3, 1}, {{"depth", 1}, {"main", false}}},
                               {{4, 0, 3, 1}, {{"depth", 0}, {"main", true}}},
                               {{8, 0, 3, 1}, {{"depth", 1}, {"main", true}}}};
  map.add<Points>("doors") = {{{3, 0}}, {{7, 0}}};
  const auto metric = [&](const char* name) { return registry().metric(name).of(map); };
  CHECK(metric("solution_length") == 4);
  CHECK(metric("backtracking") == 0);
  CHECK(metric("side_rooms") == 1 - 2.0 / 3);
  map.add<Points>("locks") = {{{7, 0}, {{"key", "red"}}}};
  CHECK(std::isnan(metric("solution_length")));
  map.add<Points>("keys") = {{{0, 0}, {{"key", "red"}}}};
  CHECK(metric("solution_length") == 14);
  CHECK(metric("backtracking") == 4.0 / 14);
}

TEST_CASE("every floor of the crypt has its rooms, keys and enemies") {
  const int floor = GENERATE(1, 4, 9, 30);
  const Pipeline pipeline = pipeline_of("crypt", {fmt::format("params.floor={}", floor)});
  for (int seed = 0; seed < 8; ++seed) {
    const MapContext map = pipeline.run(seed);
    require_as_planned(map);
    require_sound(map, floor == 1 ? 3 : 4);
    CHECK(rooms_with(map, "role", "boss").at(0).rect.contains(spawn(map, "boss")));
    CHECK(rooms_with(map, "role", "shop").at(0).rect.contains(spawn(map, "shop")));
    CHECK(rooms_with(map, "role", "exit").at(0).rect.contains(spawn(map, "stairs")));
    CHECK(std::ssize(map.get<Points>("enemies")) == std::min(10 + 2 * floor, 30));
    for (const Point& enemy : map.get<Points>("enemies"))
      CHECK((floor < 9 || property(enemy.properties, "kind") != "bat"));
  }
}

TEST_CASE("the last lock is on the plan's goal, and not on the farthest room") {
  const std::string roles = GENERATE("b: room, out: exit", "b: boss, out: boss");
  const std::string rooms =
      "{use: plan_graph, rooms: {a: start, " + roles + R"(, c: room, d: room, e: boss},
      links: [[a, b, out], [a, c, d, e]], goal: out}, {use: rooms}, )";
  const MapContext map = staged({60, 60}, rooms + "{use: locks}").run(1);
  const Rect goal = rooms_with(map, "name", "out").at(0).rect;
  CHECK(goal.grown(1).contains(spawn(map, "locks")));
  CHECK(goal.contains(spawn(map, "enemy_start")));
  const Pipeline mistyped = staged({60, 60}, rooms + "{use: locks, goal: bos}");
  CHECK_CONTAINS(error_of<GenerationError>([&] { mistyped.run(1); }), "did you mean boss?");
}

}  // namespace mapstage::test
