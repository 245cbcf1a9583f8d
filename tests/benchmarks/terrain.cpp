// The cellular stage beside a padded byte loop, and every step of the terrain configs at three
// sizes. Times are the best of several runs, in CPU time. Arguments choose workloads by name.
#include <fmt/format.h>

#include <algorithm>
#include <ctime>
#include <random>

#include "best_time.hpp"
#include "mapstage/mapstage.hpp"

namespace {

using namespace mapstage;

double now_ms() { return 1e3 * double(std::clock()) / CLOCKS_PER_SEC; }

/// The peer: 45% fill from mt19937, and five steps over bytes with a ring of wall round them.
void byte_loop(int side, std::vector<std::uint8_t>& cells, std::vector<std::uint8_t>& next) {
  const int pitch = side + 2;
  cells.assign(std::size_t(pitch) * pitch, 1);
  next = cells;
  std::mt19937 random(1);
  for (int y = 1; y <= side; ++y) {
    for (int x = 1; x <= side; ++x) cells[y * pitch + x] = random() < 1932735283U;
  }
  for (int step = 0; step < 5; ++step) {
    for (int y = 1; y <= side; ++y) {
      const std::uint8_t* row = &cells[y * pitch];
      std::uint8_t* out = &next[y * pitch];
      for (int x = 1; x <= side; ++x) {
        const auto three = [&](int at) { return row[at - 1] + row[at] + row[at + 1]; };
        out[x] = std::uint8_t(three(x - pitch) + three(x) + three(x + pitch)) >= 5;
      }
    }
    std::swap(cells, next);
  }
}

std::vector<double> step_times(Config config, Size size, int runs) {
  config.set("parameters.size", Value::List{size.width, size.height});
  const Pipeline pipeline(config, builtin_registry());
  std::vector<double> best(pipeline.steps().size(), 1e9);
  double start = 0;
  Hooks hooks;
  hooks.before_step = [&](std::size_t) { start = now_ms(); };
  hooks.after_step = [&](std::size_t step, const MapContext&) {
    best[step] = std::min(best[step], now_ms() - start);
  };
  MapContext map;
  for (int run = 0; run < runs; ++run) pipeline.run(1, map, hooks);
  return best;
}

Config staged(std::string_view stages) {
  return parse_config(fmt::format("stages: [{{use: parameters}}, {}]", stages), "bench.yaml",
                      read_disk_file);
}

void compare_cellular() {
  std::vector<std::uint8_t> cells;
  std::vector<std::uint8_t> next;
  const double peer = bench::best_ms(20, [&] { byte_loop(1024, cells, next); });
  const double ours = step_times(staged("{use: cellular}"), {1024, 1024}, 20).back();
  fmt::print("cellular at 1024²: {:.2f} ms; byte loop {:.2f} ms ({} walls); {:.1f}× (target 5×)\n",
             ours, peer, std::count(cells.begin(), cells.end(), 1), peer / ours);
}

void time_steps(std::string_view name, const Config& config) {
  const std::vector<double> square = step_times(config, {1024, 1024}, 5);
  const std::vector<double> large = step_times(config, {4096, 4096}, 2);
  const std::vector<double> wide = step_times(config, {16384, 64}, 3);
  const std::vector<double> tall = step_times(config, {64, 16384}, 3);
  fmt::print("\n{:<24}{:>9}{:>9}{:>9}{:>10}{:>10}\n", fmt::format("{}, ms", name), "1024²", "4096²",
             "growth", "16384×64", "64×16384");
  for (std::size_t i = 1; i < square.size(); ++i) {
    if (large[i] < 1) continue;
    const StageConfig& stage = config.stages[i];
    fmt::print("{:<12}{:<12}{:9.2f}{:9.1f}{:8.0f}×{:10.2f}{:10.2f}\n", stage.use(), stage.id(),
               square[i], large[i], large[i] / square[i], wide[i], tall[i]);
  }
}

}  // namespace

int main(int count, char** arguments) {
  const auto wanted = [&](std::string_view name) {
    return count == 1 || std::count(arguments + 1, arguments + count, name) > 0;
  };
  if (wanted("cellular")) compare_cellular();
  for (const char* name : {"caves", "dungeon", "island", "arena"}) {
    if (wanted(name)) time_steps(name, load_config(name));
  }
  // Settings that make each stage work much harder than the shipped configs do.
  if (wanted("crowded")) {
    time_steps("crowded", staged(R"(
        {use: cellular, fill: 0.53}, {use: connect, width: 2, min_area: 0}, {use: spawns},
        {use: free_cells}, {use: prefab, spacing: 8, pieces: [{rows: ['ooo.', 'o...', 'o.oo']}]},
        {use: scatter, tile: stone, spacing: 2}, {use: symmetry})"));
  }
}
