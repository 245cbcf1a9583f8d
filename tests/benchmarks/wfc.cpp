// How often the wfc stage succeeds, and how its time grows with the area. Run in the top folder.
#include <fmt/format.h>

#include "best_time.hpp"
#include "mapstage/mapstage.hpp"

int main() {
  using namespace mapstage;
  const Registry registry = builtin_registry();
  fmt::print("{:28} {:>5} {:>9} {:>10} {:>10}\n", "config", "side", "solved", "ms a map",
             "ns a cell");
  for (const char* name : {"tests/stages/wfc/hard_tiles.yaml", "wfc_town"}) {
    for (const int side : {48, 128, 256, 512, 1024}) {
      Config config = load_config(name);
      apply_override(config, fmt::format("parameters.size=[{0}, {0}]", side));
      const Pipeline pipeline(config, registry);
      const int seeds = side <= 128 ? 100 : side <= 512 ? 10 : 3;
      int failed = 0;
      MapContext map;
      const double total = bench::best_ms(1, [&] {
        for (int seed = 0; seed < seeds; ++seed) {
          try {
            pipeline.run(std::uint64_t(seed), map);
          } catch (const GenerationError&) {
            ++failed;
          }
        }
      });
      fmt::print("{:28} {:5} {:>9} {:10.2f} {:10.0f}\n", name, side,
                 fmt::format("{}/{}", seeds - failed, seeds), total / seeds,
                 total / seeds * 1e6 / side / side);
    }
  }
}
