// sweep CONFIG A..B [ID.KEY=VALUE]...: runs the independent checker on every seed.
#include <fmt/format.h>

#include "mapstage/batch.hpp"
#include "support/checker.hpp"
#include "support/maps.hpp"
#include "support/right_map.hpp"

namespace {

using namespace mapstage;

/// What the config asks for, read from its resolved settings.
test::Expected expected_of(const Pipeline& pipeline) {
  test::Expected expected;
  for (const Value& stage : pipeline.resolved()["stages"].items()) {
    const std::string use = stage["use"].text();
    const auto number = [&](const char* key) { return std::stoi(stage[key].text()); };
    if (use.starts_with("road_")) {
      expected.clean = stage["clean"].text() == "true";
      expected.waypoints = number("waypoints");
    } else if (use == "towers") {
      expected.towers = number("count");
      expected.tower_distance = number("min_player_distance");
    } else if (use == "patrol") {
      expected.patrol_points = number("points");
    } else if (use == "safe_area") {
      expected.safe_radius = number("radius");
    }
  }
  return expected;
}

/// Only the four rules apply to a map with more lanes, or with locks.
bool is_one_lane(const MapContext& map) {
  const auto* routes = map.find<Paths>("route");
  return routes ? routes->size() == 1 : !map.find<Points>("locks");
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 3) return 2;
  const Pipeline pipeline = test::pipeline_of(argv[1], {argv + 3, argv + argc});
  const test::Expected expected = expected_of(pipeline);
  const test::Promised promised = test::promised_by(pipeline);
  const bool has_one_lane = !pipeline.is_endless() && is_one_lane(pipeline.run(1));
  const SeedRange seeds = SeedRange::parse(argv[2]);
  std::size_t failed = 0;
  run_batch(seeds, 256, thread_limit(), [&](SeedRange chunk, MapContext& map) -> Delivery {
    std::vector<std::string> flaws;
    chunk.for_each([&](std::uint64_t seed) {
      try {
        pipeline.run(seed, map);
        const std::string rule =
            has_one_lane ? test::broken_rule(map, expected) : test::fault_of(map, promised);
        if (!rule.empty()) flaws.push_back(fmt::format("seed {}: {}", seed, rule));
      } catch (const GenerationError& error) {
        flaws.emplace_back(error.what());
      }
    });
    return [&, flaws] {
      for (const std::string& flaw : flaws) {
        if (++failed <= 5) fmt::print("{}\n", flaw);
      }
    };
  });
  fmt::print("{}: {} of {} seeds failed\n", argv[1], failed, seeds.count());
  return failed == 0 ? 0 : 1;
}
