#include "world_output.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "common_options.hpp"
#include "console.hpp"
#include "mapstage/tiled_world.hpp"
#include "outputs.hpp"
#include "progress.hpp"

namespace mapstage::cli {

Option chunk_option() {
  return {"chunk", "N",
          fmt::format("For -o NAME.world: the cells along a side of each map. The default is {}.",
                      TiledWorldOptions{}.chunk)};
}

Option part_option() {
  return {"part", "I/N",
          "For -o NAME.world: write only share I of N. All N runs together write the world, in any "
          "order or at once."};
}

bool writes_world(const Arguments& arguments) {
  const std::vector<std::string> outputs = arguments.all("output");
  if (std::ranges::none_of(outputs, is_world_path)) {
    for (const char* name : {"chunk", "part"}) {
      if (arguments.has(name))
        throw ConfigError(fmt::format("--{} is for a Tiled world: add -o NAME.world", name));
    }
    return false;
  }
  if (outputs.size() > 1) throw ConfigError("a .world is written alone: give one -o");
  for (const char* name : {"seeds", "trace", "metrics"}) {
    if (arguments.has(name)) throw ConfigError(fmt::format("--{} does not go with a .world", name));
  }
  return true;
}

void write_world(const Arguments& arguments, const Pipeline& pipeline, const Seed& seed,
                 const WriteOptions& writing) {
  TiledWorldOptions options{.cancelled = interrupted};
  options.chunk = arguments.integer("chunk", 1, max_map_side).value_or(options.chunk);
  options.format = arguments.get("format").value_or(options.format);
  options.check_path = refuse_if_input;
  if (const auto part = arguments.integers("part", '/', 2, "two numbers, as in 3/8")) {
    options.part = part->front();
    options.parts = part->back();
  }
  std::optional<Progress> progress;
  options.saved_one_of = [&](int chunks) {
    (progress ? *progress : progress.emplace(chunks)).advance(1);
  };
  // Not `windowed`, since a world may be larger than any one map.
  const std::optional<Rect> window = window_from(arguments);
  const World world(pipeline, seed);
  catch_interrupt();
  save_tiled_world(world, window ? *window : world.home(interrupted),
                   with_seed(*arguments.get("output"), seed), writing, options);
}

}  // namespace mapstage::cli
