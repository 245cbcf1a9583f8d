// The library's rules and the tests' checker find the same fault in a map that is spoilt by hand.
#include "mapstage/rules.hpp"

#include "support/plain.hpp"
#include "support/right_map.hpp"

namespace mapstage::test {
namespace {

const std::string yard = R"(stages:
  - use: load
    legend: {$: {point: chests}}
    layers: {walkable: open, enemy_start: foe}
    rows: ['E.......P',
           '.........',
           '#D#.o.#.#',
           '..#.$.#..']
  - {use: connect}
  - {use: road_astar, waypoints: 0, layers: {enemy_start: foe, road: lane, route: tour}})";

struct Spoilt {
  Pipeline pipeline = pipeline_from(yard);
  MapContext map = pipeline.run(1);

  template <class T>
  T& layer(const char* name) {
    return std::get<T>(map.layers()[std::size_t(map.find_layer(name) - map.layers().data())].data);
  }
  void put(const char* name, Cell cell, const char* tile, bool walkable) {
    layer<Tiles>(name).set(cell, layer<Tiles>(name).id(tile));
    layer<Mask>("open").set(cell, walkable);
  }
  std::string fault() const {
    std::string found = fault_of(map, {.width = 1, .framed_doors = true});
    CHECK(obeys_rules(pipeline, map) == found.empty());
    return found;
  }
};

}  // namespace

TEST_CASE_METHOD(Spoilt, "the rules and the checker agree") {
  REQUIRE(fault().empty());
  if (Mask* free = map.mask(Role::free)) free->fill(map.frame().bounds, false);
  SECTION("on a stone that does not block") {
    layer<Mask>("open").set({4, 2});
    CHECK(fault() == "rule 1: a blocked cell is walkable at 4,2");
  }
  SECTION("on an invisible wall") {
    layer<Mask>("open").clear({4, 1});
    CHECK(fault() == "rule 1: nothing blocks an unwalkable cell at 4,1");
  }
  SECTION("on a buried point") {
    put("grass", {4, 3}, "wall", false);
    CHECK(fault() == "rule 2: a drawn point is buried at 4,3");
  }
  SECTION("on a thing in a door") {
    put("items", {1, 2}, "chest", true);
    CHECK(fault() == "rule 2: a thing stands on a door at 1,2");
  }
  SECTION("on a gap in the road") {
    layer<Tiles>("lane").clear({3, 0});
    CHECK(fault() == "rule 3: a route leaves its way at 3,0");
  }
  SECTION("on a route that misses its start") {
    layer<Points>("foe").front().cell = {0, 1};
    CHECK(fault() == "rule 3: a route misses its start at 0,0");
  }
  SECTION("on ground that is cut off") {
    put("items", {7, 2}, "stone", false);
    CHECK(fault() == "rule 4: ground is cut off at 7,3");
  }
  SECTION("on a door with no frame") {
    put("grass", {0, 2}, "grass", true);
    CHECK(fault() == "rule 4: a door has no frame at 1,2");
  }
}

}  // namespace mapstage::test
