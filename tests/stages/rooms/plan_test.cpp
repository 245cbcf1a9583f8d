#include "dungeon.hpp"

namespace mapstage::test {
namespace {

std::string refusal(const std::string& stages, Size size = {80, 80}) {
  return error_of([&] { staged(size, stages); });
}

int depth_of(const Region& room) { return std::stoi(property(room.properties, "depth")); }

int links_of(const MapContext& map, const Region& room) {
  const int id = std::stoi(property(room.properties, "id"));
  return int(std::ranges::count_if(
      planned_links(map), [&](const auto& link) { return link.first == id || link.second == id; }));
}

}  // namespace

TEST_CASE(
    "a random plan has the rooms, main path, branches, loops and roles that it was asked for") {
  const int loops = GENERATE(0, 1, 4);
  const Pipeline pipeline = staged({100, 100}, fmt::format(R"(
      {{use: plan_random, rooms: 24, main_path: 9, branches: 4, loops: {}, finish: [boss, exit],
       special: [{{role: shop, min_depth: 3, max_depth: 5, place: main_path}},
                 {{role: treasure, count: 2, place: dead_end}}, {{role: shrine, place: off_main_path}}]}},
      {{use: rooms}})",
                                                           loops));
  for (int seed = 0; seed < 25; ++seed) {
    const MapContext map = pipeline.run(seed);
    INFO(picture(map));
    const Regions& rooms = map.get<Regions>("rooms");
    REQUIRE(rooms.size() == 24);
    CHECK(std::ssize(walkable_links(map)) == 23 + loops);
    CHECK(rooms_with(map, "main", "true").size() == 9);
    CHECK(depth_of(rooms_with(map, "role", "start").at(0)) == 0);
    CHECK(depth_of(rooms_with(map, "role", "boss").at(0)) == 7);
    CHECK(links_of(map, rooms_with(map, "role", "boss").at(0)) == 2);
    CHECK(depth_of(rooms_with(map, "role", "exit").at(0)) == 8);
    CHECK(std::ranges::count_if(rooms_with(map, "main", "false"),
                                [&](const Region& room) { return links_of(map, room) == 1; }) == 4);
    const std::vector<Region> shops = rooms_with(map, "role", "shop");
    REQUIRE(shops.size() == 1);
    CHECK((depth_of(shops[0]) >= 3 && depth_of(shops[0]) <= 5));
    CHECK(property(shops[0].properties, "main") == "true");
    CHECK(property(rooms_with(map, "role", "shrine").at(0).properties, "main") == "false");
    REQUIRE(rooms_with(map, "role", "treasure").size() == 2);
    for (const Region& room : rooms_with(map, "role", "treasure")) CHECK(links_of(map, room) == 1);
  }
}

TEST_CASE("any settings of a random plan give that many rooms and loops, or say what to change") {
  Random random(5);
  int made = 0;
  for (int i = 0; i < 150; ++i) {
    const int rooms = random.between(1, 16);
    const int loops = random.between(0, 3) * random.between(0, 2);
    std::string keys = fmt::format("rooms: {}, loops: {}", rooms, loops);
    if (random.chance(0.3)) keys += fmt::format(", main_path: {}", random.between(1, rooms));
    if (random.chance(0.3)) keys += fmt::format(", branches: {}", random.between(0, 4));
    if (random.chance(0.3)) keys += ", finish: []";
    INFO(keys);
    const std::string stages = "{use: plan_random, " + keys + "}, {use: rooms}";
    if (const std::string error = refusal(stages); error != "no error") {
      CHECK((contains(error, "raise") || contains(error, "main_path must")));
      continue;
    }
    const MapContext map = staged({80, 80}, stages).run(i);
    require_as_planned(map);
    CHECK(std::ssize(map.get<Regions>("rooms")) == rooms);
    CHECK(std::ssize(planned_links(map)) == rooms - 1 + loops);
    ++made;
  }
  CHECK(made > 60);
}

TEST_CASE("a random plan asks no more of the templates than they have") {
  const std::string one = "{rows: ['#D#', '#.#', '###']}";
  const std::string two = "{rows: ['#D#', '#.#', '#D#']}";
  const std::string hub = "rows: ['##D##', '#...#', 'D...D', '#...#', '##D##']";
  const std::string templates = GENERATE_COPY(
      one + ", " + two, one + ", " + two + ", {limit: 2, " + hub + "}",
      one + ", " + two + ", {roles: [hall], " + hub + "}, {roles: [start], rows: ['#D#', '#.#']}");
  const Pipeline pipeline =
      staged({70, 70},
             "{use: plan_random, rooms: 15, special: [{role: hall}]}, {use: rooms, templates: [" +
                 templates + "]}");
  for (int seed = 0; seed < 30; ++seed) {
    const MapContext map = pipeline.run(seed);
    require_as_planned(map);
    CHECK(rooms_with(map, "role", "hall").size() == 1);
  }
}

TEST_CASE("a written plan keeps its names and roles") {
  const MapContext map = staged({60, 60}, R"(
      {use: plan_graph, rooms: {lair: boss, gate: Start, hall: room, shop: shop, den: room},
       links: [[gate, HALL, lair], [hall, shop, den], [gate, hall]]}, {use: rooms})")
                             .run(1);
  require_as_planned(map);
  CHECK(planned_links(map) == Links{{0, 2}, {1, 2}, {2, 3}, {3, 4}});
  CHECK(depth_of(rooms_with(map, "name", "den").at(0)) == 3);
  CHECK(rooms_with(map, "main", "true").size() == 3);
  CHECK(rooms_with(map, "name", "gate").at(0).rect.contains(spawn(map, "player_start")));
  CHECK(rooms_with(map, "name", "lair").at(0).rect.contains(spawn(map, "enemy_start")));
}

TEST_CASE("a plan that cannot be laid out is refused with the config, by name") {
  const auto refusal_of = [](const std::vector<std::string>& chains,
                             const std::string& set = "plain") {
    return error_of([&] { set_of(set, written(chains)); });
  };
  CHECK_CONTAINS(refusal_of({"abcdeacebda", "ez"}),
                 "not planar: the ways between ra, rb, rc, rd, re cannot");
  CHECK_CONTAINS(refusal_of({"axbyczaqy", "bz", "cx"}), "not planar");
  CHECK_CONTAINS(refusal_of({"ab", "cd"}), "no links lead from ra to rc");
  CHECK_CONTAINS(refusal_of({"abb"}), "rb has a link to itself");
  CHECK_CONTAINS(refusal_of({"abc", "dbe"}, "fixed"), "rb cannot be built: it needs 4 doors");
  CHECK_CONTAINS(
      refusal("{use: plan_graph, rooms: {gate: start, hall: room}, links: [[gate, hal]]}"),
      "did you mean hall?");
  CHECK_CONTAINS(refusal("{use: plan_random, rooms: 300}, {use: rooms}"), "too large for the map");
  CHECK_CONTAINS(refusal("{use: plan_random, rooms: 2}, {use: rooms}", {40, 6}),
                 "larger than the map");
  CHECK_CONTAINS(
      refusal("{use: plan_random}, {use: rooms, templates: [{limit: 11, rows: ['...']}]}"),
      "has reached its limit");
  CHECK_CONTAINS(
      refusal("{use: plan_random}, {use: rooms, templates: [{roles: [room], rows: ['...']}]}"),
      "no template has the role start");
  CHECK_CONTAINS(
      refusal(
          "{use: plan_random, loops: 1}, {use: rooms, templates: [{rows: ['#D#', '#.#', '#D#']}]}"),
      "no room has a door left for another loop");
  CHECK_CONTAINS(
      refusal("{use: plan_random, special: [{role: shop, min_depth: 30}]}, {use: rooms}"),
      "the role shop");
}

TEST_CASE("a plan that is only just too large ends with a bounded effort, and names a room") {
  const Pipeline pipeline =
      staged({30, 30}, "{use: plan_random, rooms: 22, loops: 2}, {use: rooms}");
  CHECK_CONTAINS(error_of<GenerationError>([&] { pipeline.run(1); }),
                 "finds no place in 30×30 cells");
}

TEST_CASE("many loops leave the main path its length, and can be laid out") {
  const Pipeline pipeline = set_of("plain", {"plan.loops=14"});
  for (int seed = 0; seed < 5; ++seed) {
    const MapContext map = pipeline.run(seed);
    require_as_planned(map);
    CHECK(rooms_with(map, "main", "true").size() >= 12);
  }
}

TEST_CASE("a range of rooms must fit at its top, and a template's role must be no slip") {
  CHECK_CONTAINS(refusal("{use: plan_random, rooms: [10, 300]}, {use: rooms}"),
                 "too large for the map");
  const auto with_role = [](const std::string& role) {
    return refusal(
        "{use: plan_random}, {use: rooms, templates: [{rows: ['...', '...', '...']}, {rows: "
        "['...'], roles: [" +
        role + "]}]}");
  };
  CHECK_CONTAINS(with_role("bos"), "did you mean boss?");
  CHECK(with_role("shop") == "no error");
}

}  // namespace mapstage::test
