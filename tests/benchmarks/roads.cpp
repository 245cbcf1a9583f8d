// Each road generator's time as a multiple of road_astar's, and how it grows with the map.
#include <fmt/format.h>

#include "mapstage/mapstage.hpp"
#include "step_times.hpp"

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

}  // namespace

int main() {
  fmt::print("{:<11} {:<13} {:>10} {:>8} {:>10} {:>8} {:>10}\n", "size", "generator", "median µs",
             "× astar", "mean µs", "× astar", "ns a cell");
  for (const Size size : {Size{45, 22}, {256, 256}, {1024, 1024}, {2048, 2048}, {8192, 32}}) {
    const double cells = double(size.width) * size.height;
    std::optional<bench::Times> astar;
    for (const char* generator : generators) {
      const bench::Times time =
          bench::step_times(road_alone(generator, size), 3 + std::size_t(5e6 / cells)).back();
      if (!astar) astar = time;
      fmt::print("{:<11} {:<13} {:>10.2f} {:>8.2f} {:>10.2f} {:>8.2f} {:>10.2f}\n",
                 fmt::format("{}×{}", size.width, size.height), generator, time.median,
                 time.median / astar->median, time.mean, time.mean / astar->mean,
                 time.mean * 1000 / cells);
    }
  }
}
