// The time and the memory that writing a large map takes, in each format that a game reads.
#include <fmt/format.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include <chrono>
#include <fstream>

#include "best_time.hpp"
#include "mapstage/parallel.hpp"
#include "resized.hpp"

using namespace mapstage;

namespace {

constexpr double megabyte = 1e6;

/// A figure of Linux's about this process, such as VmRSS; 0 elsewhere.
double status_bytes(const std::string& key) {
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word;) {
    if (double kibibytes = 0; word == key + ":" && status >> kibibytes) return kibibytes * 1024;
  }
  return 0;
}

double bytes_of(const MapContext& map) {
  const auto mask = double(Mask(map.frame().bounds).words().size_bytes());
  double bytes = 0;
  for (const Layer& layer : map.layers()) {
    std::visit(
        Overloaded{[&](const Tiles& tiles) { bytes += mask * double(1 + tiles.planes().size()); },
                   [&](const Mask& /*cells*/) { bytes += mask; },
                   [&](const Field& field) { bytes += double(field.values().size_bytes()); },
                   [&](const Paths& paths) {
                     for (std::size_t i = 0; i < paths.size(); ++i)
                       bytes += double(paths[i].size_bytes());
                   },
                   [&](const auto& items) { bytes += double(std::span(items).size_bytes()); }},
        layer.data);
  }
  return bytes;
}

}  // namespace

/// One format a process, since memory that an earlier one freed would hide the next one's peak.
int main(int count, char** words) {
  if (count != 4 && count != 5) {
    fmt::print(stderr, "usage: bench_writers CONFIG SIDE FORMAT [TILESET]\n");
    return 2;
  }
  const std::string format = words[3];
  const std::string path = "map." + format;
  const std::string tileset = count == 5 ? words[4] : "";
  const Writer writer = builtin_formats().format(format).prepare({.tileset = tileset});
  Written written;
  // A small map first, so that the tileset and the program's own pages are not counted.
  writer({Pipeline(load_config(words[1]), builtin_registry()).run(1), path}, written);
  written = {};

  const int side = std::stoi(words[2]);
  const MapContext map = bench::resized(words[1], {side, side}).run(1);
#ifdef __GLIBC__
  malloc_trim(0);  // Or the writer would reuse, uncounted, what generating the map has freed.
#endif
  std::ofstream("/proc/self/clear_refs") << 5;  // Resets the peak.
  const double before = status_bytes("VmRSS");
  writer({map, path}, written);
  const double peak = status_bytes("VmHWM") - before + bytes_of(map);
  const auto write = [&] {
    Written again;
    writer({map, path}, again);
  };
  const double writing = bench::best_ms(5, write);
  std::chrono::duration<double, std::milli> shared = std::chrono::hours(1);
  for (int i = 0; i < 5; ++i) {
    const auto start = std::chrono::steady_clock::now();
    write();
    shared = std::min<decltype(shared)>(shared, std::chrono::steady_clock::now() - start);
  }

  const auto file = double(written.bytes.size());
  fmt::print(
      "{:12} {:>5}² {:5} {:6.1f} ms, {:6.1f} on all cores, "
      "file {:5.1f} MB, peak {:5.1f} MB = {:.2f} × (map + file) {}\n",
      words[1], words[2], format, writing, shared.count(), file / megabyte, peak / megabyte,
      peak / (bytes_of(map) + file), tileset);
}
