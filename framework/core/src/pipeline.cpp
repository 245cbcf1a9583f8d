#include "mapstage/pipeline.hpp"

#include <new>

#include "assembler.hpp"

namespace mapstage {
namespace {

/// Runs one step. Whatever a stage throws becomes an error that names the stage and the seed.
void run_step(const Step& step, std::span<const LayerSpec> layers, std::uint64_t seed,
              MapContext& map, const Hooks& hooks) {
  Run run(map, step.id, Random(seed, step.stream), hooks.cancelled);
  run.checkpoint();
  try {
    for (std::size_t slot = map.layers().size(); slot < step.layer_count; ++slot)
      map.add(layers[slot]);
    step.stage->run(run);
  } catch (const GenerationError&) {
    throw;
  } catch (const Cancelled&) {
    throw;
  } catch (const std::bad_alloc&) {
    run.fail("there is not enough memory: make the map smaller");
  } catch (const std::exception& error) {
    run.fail(error.what());
  } catch (...) {
    run.fail("it threw something that is no std::exception");
  }
}

/// Text in the config, but a number there is fine too.
struct SeedSetting {
  static Value schema() { return Value::Table{{"type", Value::List{"string", "integer"}}}; }
  static Seed read(Value& value) { return Seed::parse(Text::read(value)); }
};

}  // namespace

Pipeline::Pipeline(const Config& config, const Registry& registry) {
  Settings options(config.options);
  declare_options(options);
  std::vector<Problem> problems = options.finish();
  // A misspelt `stages` is the cause, and the lack of stages only its effect.
  if (config.stages.empty() && !problems.empty()) throw ConfigError(std::move(problems));

  Assembly assembly = assemble(config, registry);
  problems.insert(problems.end(), assembly.problems.begin(), assembly.problems.end());
  if (!problems.empty()) throw ConfigError(std::move(problems));

  steps_ = std::move(assembly.steps);
  frame_ = assembly.blueprint.frame.value();
  layers_ = std::move(assembly.blueprint.layers);
  resolved_ = options.resolved();
  resolved_.at("stages") = std::move(assembly.resolved);
}

void Pipeline::declare_options(Settings& settings) {
  seed_ = settings.optional("seed", SeedSetting{},
                            "The seed to use when none is given: a number or any text.");
  tileset_ =
      settings
          .optional("tileset", FilePath{}, "The tileset description that turns meanings into art.")
          .value_or("");
}

Value Pipeline::options_schema() {
  Settings settings;
  Pipeline().declare_options(settings);
  return settings.schema();
}

MapContext Pipeline::run(const Seed& seed) const {
  MapContext map;
  run(seed, map);
  return map;
}

void Pipeline::run(const Seed& seed, MapContext& map, const Hooks& hooks) const {
  map.restart(frame_, seed);
  for (std::size_t index = 0; index < steps_.size(); ++index) {
    if (hooks.before_step) hooks.before_step(index);
    run_step(steps_[index], layers_, seed.number(), map, hooks);
    if (hooks.after_step) hooks.after_step(index, map);
  }
}

}  // namespace mapstage
