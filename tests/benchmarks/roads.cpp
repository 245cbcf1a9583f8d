// Each road generator's time as a multiple of road_astar's, and how it grows with the map.
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <ctime>
#include <numeric>

#include "mapstage/mapstage.hpp"

using namespace mapstage;

namespace {

constexpr std::array generators{"road_astar", "road_maze", "road_network", "road_spline",
                                "road_walk"};

Pipeline road_alone(const char* generator, Size size) {
  // Waypoints grow with the root of the area, as in the other benchmarks.
  const auto waypoints = std::lround(5 * std::sqrt(size.width * size.height / (45.0 * 22)));
  Config config;
  config.add("parameters", {{"size", Value::List{size.width, size.height}}});
  config.add("grass").add(generator, {{"waypoints", waypoints}});
  return {config, builtin_registry()};
}

struct Times {
  double median = 0;
  double mean = 0;
};

/// Of the last stage, in microseconds. Each seed counts with the best of several
/// passes, which leaves out other programs' work but not the slow seeds.
Times stage_time(const Pipeline& pipeline, std::size_t seeds) {
  using Clock = std::chrono::steady_clock;
  Clock::time_point start;
  std::chrono::duration<double, std::micro> took{};
  std::clock_t cpu_start = 0;
  Hooks hooks;
  hooks.before_step = [&](std::size_t) {
    cpu_start = std::clock();
    start = Clock::now();
  };
  hooks.after_step = [&](std::size_t, const MapContext&) {
    took = Clock::now() - start;
    // A long run is interrupted in every pass. CPU time is not, but is too coarse for a short one.
    const std::chrono::duration<double> cpu(double(std::clock() - cpu_start) / CLOCKS_PER_SEC);
    if (cpu > std::chrono::milliseconds(1)) took = cpu;
  };
  std::vector<double> best(seeds, HUGE_VAL);
  MapContext map;
  for (int pass = 0; pass < 3; ++pass) {
    for (std::size_t seed = 0; seed < seeds; ++seed) {
      pipeline.run(seed, map, hooks);
      best[seed] = std::min(best[seed], took.count());
    }
  }
  std::sort(best.begin(), best.end());
  return {best[seeds / 2], std::reduce(best.begin(), best.end()) / double(seeds)};
}

}  // namespace

int main() {
  fmt::print("{:<11} {:<13} {:>10} {:>8} {:>10} {:>8} {:>10}\n", "size", "generator", "median µs",
             "× astar", "mean µs", "× astar", "ns a cell");
  for (const Size size : {Size{45, 22}, {256, 256}, {1024, 1024}, {2048, 2048}, {8192, 32}}) {
    const double cells = double(size.width) * size.height;
    std::optional<Times> astar;
    for (const char* generator : generators) {
      const Times time = stage_time(road_alone(generator, size), 3 + std::size_t(5e6 / cells));
      if (!astar) astar = time;
      fmt::print("{:<11} {:<13} {:>10.2f} {:>8.2f} {:>10.2f} {:>8.2f} {:>10.2f}\n",
                 fmt::format("{}×{}", size.width, size.height), generator, time.median,
                 time.median / astar->median, time.mean, time.mean / astar->mean,
                 time.mean * 1000 / cells);
    }
  }
}
