// bench_rooms [SEEDS]: the time and the failures of a plan and its layout, with several sets of
// templates.
#include <fmt/format.h>

#include <algorithm>
#include <ctime>

#include "mapstage/mapstage.hpp"

namespace {

using namespace mapstage;

void measure(const std::string& set, int rooms, int side, int seeds) {
  Config config = load_config("tests/stages/rooms/sets/" + set + ".yaml");
  apply_override(config, fmt::format("plan.rooms={}", rooms));
  apply_override(config, fmt::format("plan.loops={}", rooms / 10));
  apply_override(config, fmt::format("parameters.size=[{0}, {0}]", side));
  const Pipeline pipeline(config, builtin_registry());
  MapContext map;
  std::vector<double> times;
  int failed = 0;
  for (int seed = 1; seed <= seeds; ++seed) {
    const std::clock_t start = std::clock();
    try {
      pipeline.run(seed, map);
    } catch (const GenerationError&) {
      ++failed;
    }
    times.push_back(1e3 * double(std::clock() - start) / CLOCKS_PER_SEC);
  }
  std::ranges::sort(times);
  fmt::print(
      "{:<9}{:>4} rooms on {:>3}²: median {:6.2f} ms, p95 {:6.2f}, worst {:7.2f}; {} of {} "
      "failed\n",
      set, rooms, side, times[times.size() / 2], times[times.size() * 95 / 100], times.back(),
      failed, seeds);
}

}  // namespace

int main(int argc, char** argv) {
  const int seeds = argc > 1 ? std::max(100, std::stoi(argv[1])) : 1000;
  for (const char* set : {"plain", "fixed", "unturned", "odd"}) {
    const int side = set == std::string_view("odd") ? 120 : 100;
    measure(set, 30, side, seeds);
    measure(set, 300, side * 16 / 5, seeds / 50);
  }
  measure("north", 30, 160, seeds / 10);
  measure("north", 30, 100, seeds / 50);
}
