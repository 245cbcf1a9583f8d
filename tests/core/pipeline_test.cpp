#include <atomic>

#include "mapstage/batch.hpp"
#include "mapstage/placing.hpp"
#include "support/catch.hpp"
#include "support/maps.hpp"

using namespace mapstage;
using namespace mapstage::test;

namespace {

std::string problems_of(std::string_view yaml) {
  return error_of([&] { pipeline_from(yaml); });
}

std::uint64_t hash_of(const MapContext& map, std::string_view layer) {
  return hash_layer(*map.find_layer(layer));
}

class Thrower final : public Stage {
 public:
  static About about() { return {"thrower", 1, "Throws."}; }
  using Stage::Stage;
  void run(Run& /*run*/) const override { throw std::runtime_error("out of paint"); }
};

}  // namespace

TEST_CASE("a missing layer names the stage that creates it") {
  CHECK(
      problems_of("stages:\n- use: parameters\n- use: grass\n- use: road_astar\n- use: towers\n") ==
      "test.yaml:5:3: towers needs the layer free: add free_cells before it");
  CHECK_CONTAINS(problems_of("stages: [use: parameters, use: grass, use: items, use: free_cells]"),
                 "move free_cells before it");
}

TEST_CASE("every problem is reported at once, with its place") {
  CHECK(problems_of("stages:\n- use: parameters\n  sise: [4, 4]\n- use: gras\n- {use: safe_area, "
                    "radius: -1}\n") ==
        "test.yaml:3:3: stage parameters: unknown key sise: did you mean size?\n"
        "test.yaml:4:8: unknown stage gras: did you mean grass?\n"
        "test.yaml:5:28: stage safe_area: radius: expected a whole number from 0 to 16384 cells, "
        "but got -1");
}

TEST_CASE("a config that cannot work is refused with its cause") {
  using Case = std::pair<const char*, const char*>;
  const Case wrong = GENERATE(
      Case{"stages: [use: grass]", "the first stage must set the map's size"},
      Case{"stages: [use: parameters, {use: parameters, id: b}]", "must be the first stage"},
      Case{"stages: [use: parameters, use: grass, use: grass]", "an earlier stage has this id"},
      Case{"stages: [use: parameters, use: grass, {use: grass, id: b}]",
           "an earlier stage created the layer grass"},
      Case{"stages: [use: parameters, use: grass, use: free_cells, {use: items, layer: walkable}]",
           "is of the kind mask"},
      Case{"stages: [use: parameters, use: grass, use: free_cells, use: safe_area]",
           "move this stage before"},
      Case{"stages: [use: parameters, {use: grass, layers: {gras: lawn}}]", "did you mean grass?"},
      Case{"stages: [{use: parameters, revision: 99}]", "pins revision 99"},
      Case{"stages: [{use: parameters, size: [16385, 4]}]", "from 1 to 16384 cells, but got 16385"},
      Case{"stages: [{use: parameters, enemy_start: [45, 0]}]", "cell (45, 0) is outside the map"},
      Case{"stages: [{use: parameters, enemy_start: {pixel: [-1, 0]}}]",
           "cell (-1, 0) is outside the map"},
      Case{"stages: [{use: parameters, enemy_start: [44, 8]}]", "are both at (44, 8)"},
      Case{"stages: [{use: parameters, cell_size: }]", "but got nothing"},
      Case{"stages: [{use: parameters, size: [4, 4], SIZE: [5, 5]}]", "given twice"},
      Case{"stages: [parameters]", "expected a stage, as in `- use: grass`"},
      Case{"stages: [{size: [4, 4]}]", "no `use` key"},
      Case{"stage: [use: parameters]", "did you mean stages?"},
      Case{"stages: []", "the config has no stages"});
  CHECK_CONTAINS(problems_of(wrong.first), wrong.second);
}

TEST_CASE("tuning or adding a later stage leaves the road alone") {
  const MapContext plain = pipeline_of("battle_tank").run(9);
  const MapContext tuned = pipeline_of("battle_tank", {"stones.clusters=20"}).run(9);
  CHECK(hash_of(plain, "road") == hash_of(tuned, "road"));
  CHECK(hash_of(plain, "patrol") == hash_of(tuned, "patrol"));
  CHECK(hash_of(plain, "items") != hash_of(tuned, "items"));
  CHECK(hash_of(plain, "road") !=
        hash_of(pipeline_of("battle_tank", {"road.id=street"}).run(9), "road"));
}

TEST_CASE("a reused context gives the same map as a fresh one") {
  MapContext map;
  for (const std::string& name : builtin_configs()) {
    const Pipeline pipeline = pipeline_of(name);
    for (const int seed : {1, 2}) {
      pipeline.run(seed, map);
      CHECK(hash_map(map) == hash_map(pipeline.run(seed)));
    }
  }
}

TEST_CASE("code and the resolved config build the same pipeline as YAML") {
  Config config;
  config.add("parameters", {{"size", Value::List{30, 20}}})
      .add("grass")
      .add("road_astar", {{"waypoints", 3}});
  const Pipeline pipeline(config, registry());
  const Pipeline from_yaml = pipeline_from(
      "stages: [{use: parameters, size: [30, 20]}, use: grass, {use: road_astar, waypoints: 3}]");
  CHECK(hash_map(pipeline.run(4)) == hash_map(from_yaml.run(4)));
  const Pipeline classic = pipeline_of("classic");
  CHECK(hash_map(Pipeline(config_from(classic.resolved()), registry()).run(4)) ==
        hash_map(classic.run(4)));
}

TEST_CASE("rebinding layers lets a stage be used twice") {
  const MapContext map =
      pipeline_from(
          "stages: [use: parameters, use: grass, use: road_astar,"
          " {use: road_astar, id: b, layers: {road: river, route: flow, waypoints: bends}}]")
          .run(1);
  CHECK(map.get<Tiles>("river").used() != map.get<Tiles>("road").used());
  CHECK(map.get<Points>("bends").size() == 5);
}

TEST_CASE("what a stage throws becomes an error with stage and seed") {
  Registry own = registry();
  own.add<Thrower>();
  const Pipeline pipeline(Config().add("parameters").add("thrower"), own);
  CHECK(error_of<GenerationError>([&] { pipeline.run(Seed::parse("oak")); }) ==
        "seed oak: thrower: out of paint");
  CHECK_CONTAINS(error_of([&] { own.add<Thrower>(); }), "already registered");
}

TEST_CASE("hooks see each step and can cancel") {
  std::vector<std::size_t> layers;
  Hooks hooks;
  hooks.after_step = [&](std::size_t, const MapContext& map) {
    layers.push_back(map.layers().size());
  };
  hooks.cancelled = [&] { return layers.size() == 3; };
  MapContext map;
  CHECK_THROWS_AS(pipeline_of("battle_tank").run(1, map, hooks), Cancelled);
  CHECK(layers == std::vector<std::size_t>{3, 5, 6});
}

TEST_CASE("a batch delivers in seed order and stops at the first error") {
  const int jobs = GENERATE(1, 2, 7);
  std::vector<std::uint64_t> delivered;
  std::atomic<int> worked = 0;
  const auto run = [&](SeedRange seeds, std::uint64_t failing) {
    delivered.clear();
    worked = 0;
    run_batch(seeds, 3, jobs, [&](SeedRange chunk, MapContext&) -> Delivery {
      ++worked;
      if (chunk.first == failing) throw OutputError("full");
      return [&, chunk] { chunk.for_each([&](std::uint64_t seed) { delivered.push_back(seed); }); };
    });
  };
  run({5, 1004}, 0);
  CHECK((delivered.size() == 1000 && std::is_sorted(delivered.begin(), delivered.end())));
  run({~std::uint64_t{0} - 3, ~std::uint64_t{0}}, 0);
  CHECK(delivered.size() == 4);
  CHECK_THROWS_AS(run({0, ~std::uint64_t{0}}, 30), OutputError);
  CHECK(delivered.size() == 30);
  CHECK(worked < 50);
}

TEST_CASE("a cell may be blocked only if a way round it is near") {
  CHECK(can_block(mask_from({"###", "###", "..."}), {1, 1}));
  CHECK(!can_block(mask_from({"...", "###", "..."}), {1, 1}));
  CHECK(!can_block(mask_from({"##.", ".##"}), {1, 0}));
  CHECK(can_block(mask_from({"#####", "#...#", "#####"}), {2, 0}));
  CHECK(!can_block(mask_from({"#####", "#...#", "##.##"}), {2, 0}));
}
