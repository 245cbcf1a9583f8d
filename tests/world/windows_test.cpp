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

std::string one_of(Random& random, const std::vector<std::string>& choices) {
  return choices[random.below(choices.size())];
}

/// Terrain, rivers, sites, roads and things, with settings at random.
std::string mixture(Random& random) {
  const auto some = [&](const std::vector<std::string>& stages) {
    std::string text;
    for (const std::string& stage : stages) {
      if (random.chance(0.45))
        text += fmt::format("- {{id: s{}, {}}}\n", random.next() % 100000, stage);
    }
    return text;
  };
  const auto any = [&](const std::vector<std::string>& choices) { return one_of(random, choices); };
  const auto number = [&](int low, int high) { return std::to_string(random.between(low, high)); };
  std::string yaml = "meanings: {barn: {role: thing, blocks: true, size: [3, 2]}}\n" + landscape;
  yaml +=
      some({"use: cellular, mode: dig, within: mountain",
            "use: cellular, fill: 0.36, steps: 3, floor: none, within: 'height > 640'",
            "use: field, layer: cost, value: '1 + (distance(water) < 3) + abs(x) % 2'",
            "use: mask, layer: shore, where: 'walk(sand) <= 4 and not at(water, 2, -3)'",
            "use: paint, tile: dirt, where: 'inside(grass, 3) and chance(0.3)'",
            "use: group, within: 'near(water, 5)', stages: [{use: noise, layer: damp, scale: 5}, "
            "{use: paint, tile: pool, where: 'damp > 700 and chance(0.8)'}]"});
  const std::string spacing = number(6, 30);
  yaml += some({"use: river, width: [1, 4], spacing: " + spacing});
  yaml += "- use: free_cells\n";
  yaml += some({"use: scatter, tile: bush, spacing: 7", "use: scatter, tile: barn, spacing: 15"});
  yaml +=
      "- {id: sites, use: scatter, regions: sites, points: towns, names: [A, B, C], size: [12, "
      "10], spacing: ";
  yaml += number(5, 50) + "}\n";
  const std::string places = any({"towns", "sites"});
  yaml += fmt::format("- {{id: road, from: {0}, to: {0}, use: ", places);
  yaml += any({"road_astar", "road_spline", "road_walk", "road_maze", "road_network"});
  yaml += ", link_range: " + number(32, 100);
  yaml += ", width: " + any({"1", "1", "2", "3"});
  yaml += ", waypoints: " + number(0, 2);
  yaml += any({"", ", bridge: [water]", ", bridge: [water, mountain]"}) + "}\n";
  yaml += some({"use: spawns, where: 'near(road, 3)'"});
  const std::string members = any({"stages: [{use: cellular}, {use: connect}]",
                                   "stages: [{use: bsp}, {use: connect}], where: sites.name == 'A'",
                                   "stages: [{use: paint, tile: floor, where: x > y}, "
                                   "{use: scatter, tile: chest, points: chests, count: 1}]"});
  yaml += some({"use: group, each: sites, " + members});
  const std::string gap = number(1, 20);
  yaml += some(
      {"use: towers, spacing: " + gap, "use: scatter, tile: stone, variants: 2, spacing: " + gap,
       "use: scatter, tile: barn, points: barns, clearance: 1, spacing: " + gap,
       "use: prefab, pieces: [{rows: ['##.', '#..', '..o']}], near: {water: 4}, spacing: " + gap,
       "use: scatter, within: sand, spacing: 2.5, table: [{tile: tree}, {tile: fence}]",
       "use: paint, tile: pillar, where: 'near(mountain, 2) and chance(0.6)'"});
  return yaml;
}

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
  for (const WindowOptions& options : {WindowOptions{.chunk = 37},
                                       {.jobs = 3, .chunk = 64},
                                       {.chunk = 1000, .surroundings = false}})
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
    const std::string yaml = mixture(random);
    INFO("seed " << seed << "\n" << yaml);
    const Cell corner = corners[random.below(corners.size())];
    const Rect rect{corner.x, corner.y, 150, 130};
    const Pipeline pipeline = pipeline_from(yaml).with_window(rect);
    MapContext whole;
    CHECK_NOTHROW(run_checked(pipeline, seed, whole));
    CHECK(fault_of(whole) == no_fault);
    const World world(pipeline, seed);
    for (int i = 0; i < 4; ++i)
      CHECK(difference(world.window(part_of(rect, random)), whole) == no_fault);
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
