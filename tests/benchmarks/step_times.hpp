#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>
#include <ctime>
#include <numeric>
#include <vector>

#include "mapstage/parallel.hpp"
#include "mapstage/pipeline.hpp"

namespace mapstage::bench {

/// In microseconds.
struct Times {
  double median = 0;
  double mean = 0;
};

/// For each step on one thread, over some seeds. A seed counts with the best of several passes,
/// which leaves out other programs' work but not the slow seeds.
inline std::vector<Times> step_times(const Pipeline& pipeline, std::size_t seeds, int passes = 3) {
  using Clock = std::chrono::steady_clock;
  const ThreadLimit limit(1);
  std::vector<std::vector<double>> best(pipeline.steps().size(), std::vector(seeds, HUGE_VAL));
  std::size_t seed = 0;
  Clock::time_point start;
  std::clock_t cpu_start = 0;
  Hooks hooks;
  hooks.before_step = [&](std::size_t) {
    cpu_start = std::clock();
    start = Clock::now();
  };
  hooks.after_step = [&](std::size_t step, const MapContext&) {
    const std::chrono::duration<double, std::micro> wall = Clock::now() - start;
    // A long run is interrupted in every pass. CPU time is not, but is too coarse for a short one.
    const double cpu = 1e6 * double(std::clock() - cpu_start) / CLOCKS_PER_SEC;
    best[step][seed] = std::min(best[step][seed], cpu > 1000 ? cpu : wall.count());
  };
  MapContext map;
  for (int pass = 0; pass < passes; ++pass) {
    for (seed = 0; seed < seeds; ++seed) pipeline.run(seed, map, hooks);
  }

  std::vector<Times> times;
  for (std::vector<double>& step : best) {
    std::sort(step.begin(), step.end());
    times.push_back({step[seeds / 2], std::reduce(step.begin(), step.end()) / double(seeds)});
  }
  return times;
}

}  // namespace mapstage::bench
