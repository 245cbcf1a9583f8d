// Endless worlds: chunks in a row, a large window, a first window, two threads, and memory.
// The argument is the microseconds that GDScript takes to choose a chunk of 64×64 cells.
#include <fmt/format.h>
#include <sys/resource.h>

#include <chrono>
#include <numeric>

#include "mapstage/mapstage.hpp"

namespace {

using namespace mapstage;

/// What baseline/chunks.gd makes.
constexpr std::string_view recipe = R"(
stages:
  - {use: parameters, size: endless}
  - {id: height, use: noise, layer: height, scale: 64, octaves: 4}
  - {id: moisture, use: noise, layer: moisture, scale: 64, octaves: 2}
  - use: biomes
    biomes:
      - {tile: water, max: {height: 430}}
      - {tile: mountain, min: {height: 667}}
      - {tile: forest, min: {moisture: 550}, where: chance(0.3)}
      - {tile: grass}
)";

/// In microseconds by the clock, from the least to the most. `work` is given the number of the try.
template <class Work>
std::vector<double> times_of(int tries, Work work) {
  std::vector<double> times;
  for (int i = 0; i < tries; ++i) {
    const auto start = std::chrono::steady_clock::now();
    work(i);
    times.push_back(
        std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start)
            .count());
  }
  std::ranges::sort(times);
  return times;
}

double median(const std::vector<double>& times) { return times[times.size() / 2]; }

double peak_megabytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return double(usage.ru_maxrss) / 1024;
}

}  // namespace

int main(int argc, char** argv) {
  const double script = argc > 1 ? std::stod(argv[1]) : 0;
  const auto report = [&](std::string_view what, double microseconds) {
    fmt::print("{:<46} {:7.1f} µs a chunk, {:5.1f}× GDScript\n", what, microseconds,
               script / microseconds);
  };
  const ThreadLimit one_thread(1);
  const Registry registry = builtin_registry();
  const Pipeline endless(load_config("endless"), registry);
  MapContext map;

  const World plain(Pipeline(parse_config(std::string(recipe)), registry), 1);
  report("The script's recipe, chunk by chunk", median(times_of(1001, [&](int i) {
           plain.window({64 * i, 0, 64, 64}, map, {.surroundings = false});
         })));

  Random random(1);
  const auto anywhere = [&] { return random.between(-max_coordinate, max_coordinate); };
  const std::vector<double> firsts = times_of(41, [&](int seed) {
    const Cell corner{anywhere(), anywhere()};
    World(endless, seed).window({corner.x, corner.y, 64, 64}, map);
  });
  fmt::print("endless, a first window anywhere: median {:.1f} ms, slowest {:.1f} ms\n",
             median(firsts) / 1000, firsts.back() / 1000);
  const std::vector<double> starts = times_of(41, [&](int seed) { endless.run(seed, map); });
  fmt::print("endless, finding the start and its window: median {:.1f} ms, slowest {:.1f} ms\n",
             median(starts) / 1000, starts.back() / 1000);

  // 100,352 chunks, as a band that is 14 high.
  const World world(endless, 1);
  constexpr int windows = 512;
  double early = 0;
  const std::vector<double> band = times_of(windows, [&](int i) {
    world.window({896 * i, 0, 896, 896}, map);
    if (i == windows / 10) early = peak_megabytes();
  });
  report("endless, along a band of 896 rows", median(band) / 196);
  fmt::print("endless, peak memory: {:.0f} MB after 10,000 chunks, {:.0f} MB after 100,000\n",
             early, peak_megabytes());
  const std::vector<double> walk = times_of(400, [&](int i) {
    world.window({64 * (i / 4), 9000 + 64 * (i % 4), 64, 64}, map);
  });
  report("endless, chunk by chunk along 256 rows",
         std::accumulate(walk.begin(), walk.end(), 0.0) / 400);

  const auto large = [&](int jobs) {
    const ThreadLimit limit(jobs);
    return times_of(3, [&](int seed) {
      World(endless, seed).window({-2048, -2048, 4096, 4096}, map);
    })[1];
  };
  const double alone = large(1);
  report("endless, a window of 4096×4096", alone / 4096);
  fmt::print("endless, the same on two threads: {:.2f}× as fast\n", alone / large(2));
}
