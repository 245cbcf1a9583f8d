// Any window equals the same part of any larger one.
#include "world/windows.hpp"

#include <cstdlib>
#include <thread>

#include "mapstage/rules.hpp"
#include "support/catch.hpp"
#include "support/right_map.hpp"

namespace mapstage::test {
namespace {

Rect part_of(Rect whole, Random& random) {
  const int width = random.between(1, 70);
  const int height = random.between(1, 70);
  const int x = whole.x + random.below(whole.width - width + 1);
  return {x, whole.y + random.below(whole.height - height + 1), width, height};
}

const std::vector<Cell> corners{
    {-130, -110}, {max_coordinate - 260, -max_coordinate}, {-max_coordinate, max_coordinate - 220}};

/// Terrain, rivers, sites, roads and things, with settings at random.
class Mixture {
 public:
  explicit Mixture(Random& random) : random_(random) {
    add_terrain();
    add_sites_and_roads();
    add_buildings();
    add_things();
  }

  std::string yaml =
      "meanings: {barn: {role: thing, blocks: true, size: [3, 2]},"
      " rug: {role: thing, blocks: false, size: [2, 3]}}\n" +
      landscape;

 private:
  /// Each $A..B becomes a number in that range.
  void add(const std::string& stage) {
    yaml += fmt::format("- {{id: s{}, ", count_++);
    for (std::size_t at = 0; at < stage.size(); ++at) {
      if (stage[at] == '$') {
        std::size_t digits = 0;
        const int low = std::stoi(stage.substr(at + 1), &digits);
        at += digits + 2;
        yaml += std::to_string(random_.between(low, std::stoi(stage.substr(at + 1), &digits)));
        at += digits;
      } else {
        yaml += stage[at];
      }
    }
    yaml += "}\n";
  }

  void add_some(const std::vector<std::string>& stages) {
    for (const std::string& stage : stages) {
      if (random_.chance(0.45)) add(stage);
    }
  }

  std::string any(const std::vector<std::string>& choices) {
    return choices[random_.below(choices.size())];
  }

  void add_terrain() {
    const std::string pools =
        "use: group, within: 'near(water, 5)', stages: [{use: noise, layer: damp, scale: 5}, "
        "{use: paint, tile: pool, where: 'damp > 700 and chance(0.8)'}]";
    add_some({"use: cellular, mode: dig, within: mountain",
              "use: cellular, fill: 0.36, steps: $0..6, floor: none, within: 'height > 640'",
              "use: field, layer: cost, value: '1 + (distance(water) < 3) + abs(x) % 2'",
              "use: mask, layer: shore, where: 'walk(sand) <= 4 and not at(water, 2, -3)'",
              "use: paint, tile: dirt, where: 'inside(grass, 3) and chance(0.3)'",
              "use: biomes, biomes: [{tile: forest, where: 'near(mountain, $1..9)'}]", pools,
              "use: river, width: [1, $1..6], spacing: $2..30, min_length: $2..60",
              "use: river, spacing: $4..12, layers: {rivers: brooks}, within: grass"});
    add("use: free_cells");
    add_some({"use: scatter, tile: bush, spacing: 7", "use: scatter, tile: barn, spacing: 15",
              "use: scatter, tile: rug, where: sand, spacing: $1..4"});
  }

  void add_road(const std::string& places, const std::string& more) {
    std::string stage = fmt::format("from: {0}, to: {0}, link_range: $32..100{1}", places, more);
    stage += ", use: road_" + any({"astar", "spline", "walk", "maze", "network"});
    stage += ", waypoints: $0..2, width: " + any({"1", "1", "$2..3", "$1..8"});
    add(stage + any({"", ", bridge: [water]", ", bridge: [water, mountain]"}));
  }

  void add_sites_and_roads() {
    add("use: scatter, regions: sites, points: towns, names: [A, B, C], size: [12, 10], "
        "spacing: $5..50");
    add_road(places_, "");
    if (random_.chance(0.3)) {
      add("use: scatter, regions: mines, size: [$1..4, $1..4], spacing: $20..50");
      add_road("mines", ", tile: dirt, layers: {route: tracks, waypoints: bends}");
    }
    add_some({"use: spawns, where: 'near(road, 3) or x > 300'", "use: safe_area, radius: $0..9"});
  }

  void add_buildings() {
    add_some({"use: group, each: sites, " +
              any({"stages: [{use: cellular}, {use: connect}]",
                   "stages: [{use: bsp}, {use: connect}], where: sites.name == 'A'",
                   "stages: [{use: group, each: 'x != 5', stages: [{use: scatter, tile: rug}]}]",
                   "stages: [{use: paint, tile: floor, where: x > y}, "
                   "{use: scatter, tile: chest, points: chests}]"})});
    if (places_ == "sites" || random_.chance(0.5)) return;
    // Once a group has freed the first sites, these may overlap them.
    add("use: scatter, regions: sites, size: [$5..16, $5..16], spacing: $1..30");
    add("use: group, each: sites, stages: [{use: prefab, spacing: 3, pieces: [{rows: ['_._']}]}]");
  }

  void add_things() {
    add_some({"use: towers, spacing: $1..20", "use: scatter, tile: rug, spacing: $1..6",
              "use: scatter, tile: stone, variants: 2, spacing: $1..20",
              "use: scatter, tile: barn, points: barns, clearance: $0..1, spacing: $1..20",
              "use: prefab, pieces: [{rows: ['##.', '#.o']}], near: {water: 4}, spacing: $1..20",
              "use: prefab, pieces: [{rows: ['#']}], spacing: $1..3",
              "use: scatter, within: sand, spacing: 2.5, table: [{tile: tree}, {tile: fence}]",
              "use: paint, tile: pillar, where: 'near(mountain, 2) and chance(0.6)'",
              "use: paint, tile: wall, where: 'chance(0.1)', within: 'x % 20 < 9'"});
  }

  Random& random_;
  /// What the first road joins.
  std::string places_ = any({"towns", "sites"});
  int count_ = 0;
};

}  // namespace

TEST_CASE("a window of endless equals that part of a larger one, near the origin and far away") {
  const Pipeline pipeline = pipeline_of("endless");
  Random random(1);
  for (const Cell corner : corners) {
    const Seed seed = random.next();
    const Rect rect{corner.x, corner.y, 260, 220};
    const MapContext whole = World(pipeline, seed).window(rect);
    CHECK(whole.frame().area() == rect);
    CHECK(whole.frame().bounds == rect);
    const World warm(pipeline, seed);
    for (int i = 0; i < 12; ++i) {
      const World world = i < 2 ? World(pipeline, seed) : warm;
      CHECK(difference(world.window(part_of(rect, random)), whole) == no_fault);
    }
  }
}

TEST_CASE("the chunk size, the threads, the cache and the hooks change nothing") {
  const Pipeline pipeline = pipeline_of("endless");
  const Rect rect{-170, -90, 333, 201};
  const std::uint64_t hash = hash_map(World(pipeline, 5).window(rect));
  const ThreadLimit limit(3);
  for (const WindowOptions& options :
       {WindowOptions{.chunk = 37}, {.chunk = 64}, {.chunk = 1000, .surroundings = false}})
    CHECK(hash_map(World(pipeline, 5).window(rect, options)) == hash);
  CHECK(hash_map(World(pipeline, 5, 0).window(rect, {.chunk = 200})) == hash);

  MapContext map;
  std::vector<std::size_t> seen;
  pipeline.with_window(rect).run(5, map,
                                 {.after_step = [&](std::size_t step, const MapContext& so_far) {
                                   CHECK(so_far.frame().bounds == rect);
                                   seen.push_back(step);
                                 }});
  CHECK(hash_map(map) == hash);
  CHECK(seen.size() == pipeline.steps().size());
  CHECK(hash_map(World(pipeline, 6).window(rect)) != hash);
}

TEST_CASE("threads that share a world get the same windows") {
  const Rect rect{-150, -150, 300, 300};
  const MapContext whole = World(pipeline_of("endless"), 2).window(rect);
  const World world(pipeline_of("endless"), 2, 4 << 20);
  std::array<std::string, 3> faults;
  std::vector<std::thread> threads;
  threads.reserve(faults.size());
  for (std::size_t i = 0; i < faults.size(); ++i) {
    threads.emplace_back([&, i] {
      Random random(i);
      for (int n = 0; n < 5; ++n)
        faults[i] += difference(world.window(part_of(rect, random)), whole);
    });
  }
  for (std::thread& thread : threads) thread.join();
  for (const std::string& fault : faults) CHECK(fault == no_fault);
}

// WORLDS=1000 runs more.
TEST_CASE("random worlds obey the rules, and their windows agree", "[worlds]") {
  const char* wanted = std::getenv("WORLDS");
  const int count = wanted ? std::stoi(wanted) : 12;
  for (int seed = 0; seed < count; ++seed) {
    Random random(seed);
    const std::string yaml = Mixture(random).yaml;
    INFO("seed " << seed << "\n" << yaml);
    const Cell corner = corners[random.below(corners.size())];
    const Rect rect{corner.x, corner.y, 150, 130};
    const Pipeline pipeline = pipeline_from(yaml).with_window(rect);
    MapContext whole;
    CHECK_NOTHROW(run_checked(pipeline, seed, whole));
    CHECK(fault_of(whole) == no_fault);
    const World world(pipeline, seed, random.chance(0.5) ? World::default_cache_bytes : 1 << 18);
    for (int i = 0; i < 4; ++i) {
      const Rect part = part_of(rect, random);
      const WindowOptions options{.chunk = random.between(25, 80), .surroundings = i % 2 == 1};
      CHECK(difference(world.window(part, options), whole) == no_fault);
    }
  }
}

TEST_CASE("the resolved config of a world builds the same world") {
  const Pipeline pipeline = pipeline_of("endless");
  Config config = load_config("endless");
  config.stages.clear();
  for (const Value& stage : pipeline.resolved()["stages"].items()) config.stages.push_back({stage});
  CHECK(hash_map(Pipeline(config, registry()).run(3)) == hash_map(pipeline.run(3)));
}

TEST_CASE("a window outside the limits is refused") {
  const World world(pipeline_from(landscape), 1);
  CHECK_CONTAINS(error_of([&] { world.window({0, 0, 0, 5}); }), "1 to 16384 a side");
  CHECK_CONTAINS(error_of([&] { world.window({0, 0, 16385, 5}); }), "1 to 16384 a side");
  CHECK_CONTAINS(error_of([&] { world.window({INT32_MAX, 0, 5, 5}); }), "outside the world");
  CHECK_CONTAINS(error_of([&] { world.window({0, INT32_MIN, 5, 5}); }), "outside the world");
  CHECK_CONTAINS(error_of([] { World(pipeline_of("caves"), 1).start(); }), "size: endless");
  CHECK_THROWS_AS(world.window({0, 0, 9, 9}, {.cancelled = [] { return true; }}), Cancelled);
}

}  // namespace mapstage::test
