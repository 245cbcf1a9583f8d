#include <fmt/format.h>

#include "common_options.hpp"
#include "console.hpp"
#include "mapstage/batch.hpp"
#include "mapstage/parallel.hpp"
#include "mapstage/survey.hpp"
#include "mapstage/warnings.hpp"
#include "outputs.hpp"
#include "progress.hpp"
#include "trace.hpp"
#include "world_output.hpp"

namespace mapstage::cli {
namespace {

Export measured(const MapContext& map, const std::vector<Metric>& metrics) {
  Export item{map};
  for (const Metric& metric : metrics) item.metrics.push_back({metric.name, metric.of(map)});
  return item;
}

Seed seed_from(const Arguments& arguments, const Pipeline& pipeline) {
  if (const auto text = arguments.get("seed")) return Seed::parse(*text);
  if (const auto& configured = pipeline.seed()) return *configured;
  Seed seed = Seed::fresh();
  tell(fmt::format("seed {0} (repeat this map with --seed {0})", seed.text()));
  return seed;
}

void generate_range(const Pipeline& pipeline, SeedRange seeds, int jobs,
                    const std::vector<Metric>& metrics, Outputs& outputs) {
  catch_interrupt();  // So that the maps under way are saved, and the bar is erased.
  Progress progress(seeds.count());
  const bool shows_progress = !outputs.uses_terminal();
  // Pictures and scenes are large and slow, so they go a few at a time.
  const std::uint64_t chunk_size = outputs.saves_each_map() ? 1 : chunk_size_for(pipeline.frame());
  run_batch(seeds, chunk_size, jobs, [&](SeedRange chunk, MapContext& map) -> Delivery {
    const auto pending = std::make_shared<Outputs::Pending>();
    std::exception_ptr failure;
    try {
      chunk.for_each([&](std::uint64_t seed) {
        if (interrupted()) throw Cancelled();
        pipeline.run(seed, map);
        outputs.encode(measured(map, metrics), *pending);
      });
    } catch (const GenerationError&) {
      failure = std::current_exception();  // The maps before it still count.
    }
    return [&, pending, failure, chunk] {
      outputs.deliver(*pending);
      if (failure) std::rethrow_exception(failure);
      if (shows_progress) progress.advance(chunk.count());
    };
  });
}

int generate(const Arguments& arguments) {
  const std::optional<SeedRange> range = seeds_from(arguments);
  if (range && arguments.has("seed")) throw ConfigError("give --seed or --seeds, not both");
  if (range && arguments.has("trace"))
    throw ConfigError("--trace follows one map: give --seed, not --seeds");
  const int jobs = jobs_from(arguments);
  const ThreadLimit limit(jobs);

  const Registry registry = registry_from(arguments);
  const Pipeline whole(config_from(arguments), registry);
  WriteOptions options = write_options_of(whole);
  options.several = range && range->first != range->last;
  const auto warn = [&] {
    for (const std::string& warning : warnings_of(whole, registry, options))
      tell("warning: " + warning);
  };
  if (writes_world(arguments)) {
    if (arguments.has("part") && !arguments.has("seed") && !whole.seed())
      throw ConfigError("the parts of a world need the same seed: add --seed");
    warn();
    write_world(arguments, whole, seed_from(arguments, whole), options);
    return 0;
  }

  const Pipeline pipeline = windowed(arguments, whole);
  const std::vector<Metric> metrics =
      select_metrics(arguments.get("metrics").value_or(""), registry, pipeline.layers());
  Outputs outputs(arguments, registry, options);
  warn();

  if (range) {
    generate_range(pipeline, *range, jobs, metrics, outputs);
  } else {
    MapContext map;
    const Seed seed = seed_from(arguments, pipeline);
    const std::optional<std::string> trace = arguments.get("trace");
    trace ? run_traced(pipeline, seed, options, *trace, map) : pipeline.run(seed, map);
    Outputs::Pending pending;
    outputs.encode(measured(map, metrics), pending);
    outputs.deliver(pending);
  }
  outputs.finish();
  return 0;
}

}  // namespace

void add_generate(std::vector<Command>& commands) {
  commands.push_back(
      {"generate",
       "Make maps from a config file, or a built-in config.",
       {{"CONFIG"}},
       with_config_options(
           {{"seed", "SEED",
             "A 64-bit number or any text. The default is the config's seed, or else a fresh one.",
             false, 's'},
            {"seeds", "A..B",
             "Make a map for every seed from A to B. It stops at the first that fails."},
            output_option(),
            map_format_option(),
            jobs_option(),
            chunk_option(),
            part_option(),
            {"metrics", "NAMES",
             "Measure these metrics, separated by commas, or all. They show in json and ascii."},
            {"trace", "DIR", "Save a picture after every stage, and the stages' times."}}),
       {{"mapstage generate --seed 7 -o level.png", "Draw the battle map of seed 7"},
        {"mapstage generate classic --set 'parameters.size=[64, 32]'",
         "Show a built-in config at another size"},
        {"mapstage generate --seeds 1..20 -o 'maps/{seed}.json'", "Save twenty maps"},
        {"mapstage generate --seed 7 --trace steps", "See what each stage does"},
        {"mapstage generate endless --window -60,-40,120,80 -o land.png",
         "Draw a part of an endless world"},
        {"mapstage generate endless --window 0,0,512,512 -o land.world",
         "Save a part as many Tiled maps"}},
       generate});
}

}  // namespace mapstage::cli
