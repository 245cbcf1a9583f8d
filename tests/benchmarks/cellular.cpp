// The cellular stage beside a padded byte loop. Times are the best of several runs.
#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "best_time.hpp"
#include "mapstage/mapstage.hpp"
#include "step_times.hpp"

namespace {

using namespace mapstage;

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

}  // namespace

int main() {
  std::vector<std::uint8_t> cells;
  std::vector<std::uint8_t> next;
  const double peer = bench::best_ms(20, [&] { byte_loop(1024, cells, next); });
  Config config = Config().add("parameters", {{"size", Value::List{1024, 1024}}}).add("cellular");
  const auto cellular_ms = [&] {
    return bench::step_times(Pipeline(config, builtin_registry()), 1, 20)[1].median / 1000;
  };
  const double alone = cellular_ms();
  // The peer places no spawns, so leave them to a later stage.
  config.add("connect");
  const double ours = cellular_ms();
  fmt::print("cellular at 1024²: {:.2f} ms; byte loop {:.2f} ms ({} walls); {:.1f}× (target 5×)\n",
             ours, peer, std::count(cells.begin(), cells.end(), 1), peer / ours);
  fmt::print("with no connect after it, when it also moves the spawns: {:.2f} ms\n", alone);
}
