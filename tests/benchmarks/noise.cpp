// The noise stage beside stb_perlin: 4 octaves at a scale of 64 cells, on one thread.
#include <fmt/format.h>

#define STB_PERLIN_IMPLEMENTATION
#include <stb/stb_perlin.h>

#include "best_time.hpp"
#include "mapstage/mapstage.hpp"

int main() {
  using namespace mapstage;
  const Registry registry = builtin_registry();
  fmt::print("{:>12} {:>12} {:>14} {:>7}\n", "size", "noise ms", "stb_perlin ms", "ratio");
  for (const Size size : {Size{45, 22}, {256, 256}, {1024, 1024}, {4096, 4096}, {8, 16384}}) {
    const std::string yaml =
        fmt::format("stages: [{{use: parameters, size: [{}, {}]}}, {{use: noise, scale: 64}}]",
                    size.width, size.height);
    const Pipeline pipeline(parse_config(yaml, "noise.yaml"), registry);
    MapContext map;
    std::uint64_t seed = 0;
    const double ours = bench::best_ms(20, [&] { pipeline.run(++seed, map); });

    std::vector<float> values(std::size_t(size.width) * size.height);
    const double theirs = bench::best_ms(3, [&] {
      for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
          values[std::size_t(y) * size.width + x] =
              stb_perlin_fbm_noise3(float(x) / 64, float(y) / 64, 0, 2, 0.5F, 4);
        }
      }
      [[maybe_unused]] const volatile float used = values[++seed % values.size()];
    });
    fmt::print("{:>12} {:12.4f} {:14.3f} {:6.0f}x\n", fmt::format("{}x{}", size.width, size.height),
               ours, theirs, theirs / ours);
  }
}
