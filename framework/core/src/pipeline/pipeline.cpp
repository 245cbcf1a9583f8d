#include "mapstage/pipeline.hpp"

#include <new>

#include "assembler.hpp"
#include "mapstage/keeper.hpp"
#include "mapstage/names.hpp"
#include "mapstage/parallel.hpp"
#include "mapstage/world.hpp"
#include "plots.hpp"
#include "requirements.hpp"

namespace mapstage {
namespace {

/// In an endless world, a site that fails would leave a hole that no other seed can mend.
constexpr int attempts_for_a_site = 50;

/// Whether kept cells can be worked round often hangs on chance, such as where a room falls.
constexpr int attempts_round_kept_cells = 20;

/// The stage `keep` reads it.
struct KeepSetting {
  static Value schema() { return Value::Table{{"type", "array"}}; }
  static Value read(Value& value) { return value; }
};

/// Turns the top-level key `keep` into the last stage, which is how a resolved config has it.
std::optional<Config> with_keeper(const Config& config) {
  const Value& cells = config.options["keep"];
  if (cells.is_null() || config.stages.empty()) return std::nullopt;
  Config changed = config;
  if (same_name(changed.stages.back().use(), keeper_stage)) changed.stages.pop_back();
  if (cells.get<Value::List>() && cells.items().empty()) return changed;
  changed.add(keeper_stage, {{"id", "kept_cells"}, {"cells", cells, cells.where}});
  changed.stages.back().keys.where = cells.where;
  return changed;
}

/// Kept tiles are on the map from the start, so the selections of any stage may name them.
void name_kept_tiles(const Config& config, Blueprint& blueprint) {
  if (config.stages.empty() || !same_name(config.stages.back().use(), keeper_stage)) return;
  for (const Value& item : config.stages.back().keys["cells"].items()) {
    const auto* tile = item["tile"].get<std::string>();
    if (tile && !same_name(*tile, "none")) blueprint.tiles.insert(*tile);
  }
}

const Keeper* keeper_of(std::span<const Step> steps) {
  // The name is much quicker to test than the type.
  return steps.back().about.name == keeper_stage
             ? dynamic_cast<const Keeper*>(steps.back().stage.get())
             : nullptr;
}

/// Changes a table of meanings, and gives the keys that were read.
struct MeaningsSetting {
  Meanings& meanings;

  static Value schema() { return Meanings::schema(); }
  Value read(Value& value) const {
    meanings.read(value);
    return value;
  }
};

void repair(const Step& step, std::span<const PromiseSpan> promises, Run& run) {
  // One repair may undo another, as digging does a door's frame, so there is a second round.
  std::optional<Violation> violation;
  for (int round = 0; round < 2; ++round) {
    for (const std::size_t index : step.repairs) {
      if (const Promise& promise = promises[index].promise; promise.repair) promise.repair(run);
    }
    for (const std::size_t index : step.repairs) {
      if ((violation = promises[index].promise.check(run.map()))) break;
    }
    if (!violation) return;
  }
  run.fail(violation->text());
}

/// Text in the config, but a number there is fine too.
struct SeedSetting {
  static Value schema() { return Value::Table{{"type", Value::List{"string", "integer"}}}; }
  static Seed read(Value& value) { return Seed::parse(Text::read(value)); }
};

/// A list of texts, or one text alone. Each keeps its place in the file.
struct ConditionsSetting {
  static Value schema() {
    return Value::Table{{"anyOf", Value::List{ListOf{Text{}}.schema(), Text::schema()}}};
  }
  static Value::List read(Value& value) {
    if (!value.get<Value::List>()) value.data = Value::List{value};
    for (Value& item : *value.get<Value::List>()) {
      if (!item.get<std::string>()) throw_expected("a condition, as in route_length >= 90", item);
    }
    return value.items();
  }
};

}  // namespace

std::vector<std::string> Step::written() const {
  std::vector<std::string> names;
  for (const LayerUse& use : layers) {
    if (use.writes() && use.slot) names.push_back(use.bound_name);
  }
  return names;
}

WriteOptions WriteOptions::of(const Pipeline& pipeline, FileReader files) {
  WriteOptions options{.config = pipeline.resolved(), .tileset = pipeline.tileset()};
  // A tileset that cannot be read is a mistake of the line that names it.
  options.files = [files = std::move(files), tileset = options.tileset,
                   where = options.config["tileset"].where](const std::string& path,
                                                            std::size_t limit) {
    try {
      return files(path, limit);
    } catch (const ConfigError& error) {
      if (path != tileset || where.line == 0) throw;
      throw ConfigError(error.what(), where);
    }
  };
  return options;
}

Pipeline::Pipeline(const Config& config, const Registry& registry) {
  Settings options(config.options);
  Blueprint blueprint{.meanings = registry.meanings()};
  const Value::List conditions = declare_options(options, blueprint);
  std::vector<Problem> problems = options.finish({"stages", "extends"});
  // A misspelt `stages` is the cause, and the lack of stages only its effect.
  if (config.stages.empty() && !problems.empty()) throw ConfigError(std::move(problems));

  const std::optional<Config> keeping = with_keeper(config);
  name_kept_tiles(keeping ? *keeping : config, blueprint);
  Assembly assembly = assemble(keeping ? *keeping : config, registry, std::move(blueprint));
  problems.insert(problems.end(), assembly.problems.begin(), assembly.problems.end());
  const std::optional<Frame>& frame = assembly.blueprint.frame;
  for (const Value& text : conditions) {
    try {
      if (frame && frame->endless)
        throw ConfigError("an endless world cannot be measured whole: remove this", text.where);
      requirements_.push_back(
          Condition::parse(text.text(), registry, text.where, assembly.blueprint.constants()));
      // After a stage's mistake, its layers may be missing for no other reason.
      if (!assembly.problems.empty()) continue;
      for (const Metric& metric : requirements_.back().metrics)
        metric.check(assembly.blueprint.layers, text.where);
    } catch (const ConfigError& error) {
      for (const Problem& problem : error.problems())
        problems.push_back({problem.where, "", "require: " + problem.message});
    }
  }
  if (!problems.empty()) throw ConfigError(std::move(problems));

  steps_ = std::move(assembly.steps);
  frame_ = frame.value();
  legends_ = std::move(assembly.blueprint.legends);
  first_rows_ = std::move(assembly.blueprint.first_rows);
  if (is_endless() && !options.resolved().find("max_attempts")) max_attempts_ = attempts_for_a_site;
  layers_ = std::move(assembly.blueprint.layers);
  meanings_ = std::make_shared<const Meanings>(std::move(assembly.blueprint.meanings));
  promises_ = std::move(assembly.blueprint.promises);
  for (std::size_t index = 0; index < promises_.size(); ++index) {
    if (!promises_[index].promise.holds) steps_[promises_[index].first].repairs.push_back(index);
  }
  resolved_ = options.resolved();
  if (!requirements_.empty()) resolved_.at("max_attempts") = max_attempts_;
  resolved_.erase("keep");
  resolved_.at("stages") = std::move(assembly.resolved);
}

Value::List Pipeline::declare_options(Settings& settings, Blueprint& blueprint) {
  seed_ = settings.optional("seed", SeedSetting{},
                            "The seed to use when none is given: a number or any text.");
  tileset_ =
      settings
          .optional("tileset", FilePath{}, "The tileset description that turns meanings into art.")
          .value_or("");
  const auto conditions = settings.optional(
      "require", ConditionsSetting{},
      "Conditions on metrics, as in route_length >= 90. A map that misses one is made again.");
  max_attempts_ =
      settings
          .optional("max_attempts", Integer{1, 1'000'000},
                    "How many maps a seed may try, if a stage fails or `require` is "
                    "missed. Left out, it is 1000 with `require` and else 1. In an endless "
                    "world it counts for each site, and is 50.")
          .value_or(conditions && !conditions->empty() ? 1000 : 1);
  blueprint.own_meanings =
      settings
          .optional("meanings", MeaningsSetting{blueprint.meanings},
                    "Adds to the built-in meanings or changes them, as in {lava: {blocks: true}}.")
          .value_or(Value::Table{});
  blueprint.params = settings
                         .optional("params", ParamsSetting{},
                                   "Values that expressions can name, as in {depth: 1}. Change one "
                                   "with --set params.depth=5.")
                         .value_or(Value::Table{});
  settings.optional("keep", KeepSetting{},
                    "Cells that stay as they are given, and which the stages work round.");
  return conditions.value_or(Value::List{});
}

Value Pipeline::options_schema() {
  Settings settings;
  Blueprint blueprint;
  Pipeline().declare_options(settings, blueprint);
  return settings.schema();
}

MapContext Pipeline::run(const Seed& seed) const {
  MapContext map;
  run(seed, map);
  return map;
}

Pipeline Pipeline::with_window(Rect window) const {
  if (!is_endless())
    throw ConfigError("only an endless world has windows: give the first stage size: endless");
  check_window(window);
  Pipeline copy = *this;
  copy.frame_ = frame_.window(window);
  copy.window_ = window;
  return copy;
}

void Pipeline::run(const Seed& seed, MapContext& map, const Hooks& hooks) const {
  if (is_endless()) {
    const World world(*this, seed);
    const Rect window = world.home(hooks.cancelled);
    if (hooks.before_step || hooks.after_step) return world.trace(window, map, hooks);
    return world.window(window, map, {.cancelled = hooks.cancelled});
  }
  const Keeper* keeper = keeper_of(steps_);
  if (!keeper && !retries()) return attempt(seed, seed.number(), map, hooks);
  const Hooks unwatched{.cancelled = hooks.cancelled};
  std::uint64_t passed = 0;
  const auto make = [&](bool tries_harder) {
    const bool is_set = !tries_harder || resolved_.find("max_attempts");
    passed = attempt_until_met(
        requirements_, is_set ? max_attempts_ : attempts_round_kept_cells, seed, map,
        [&](std::uint64_t source) { attempt(seed, source, map, unwatched); });
  };
  const auto show = [&] {
    if (hooks.before_step || hooks.after_step) attempt(seed, passed, map, hooks);
  };
  if (keeper) return keeper->find(map, make, show);
  make(false);
  show();
}

void Pipeline::put_first_rows(MapContext& map, std::size_t first, std::size_t end) const {
  for (const auto& [slot, rows] : first_rows_) {
    if (slot >= first && slot < std::min(end, map.layers().size())) map.layers()[slot].data = rows;
  }
}

void Pipeline::run_step(std::size_t index, std::uint64_t source, MapContext& map,
                        const Hooks& hooks, const Run::InWorld& world) const {
  const Step& step = steps_[index];
  Run run(map, step.id, Random(source, step.stream), hooks.cancelled, step.pinned);
  run.set_in_world(world);
  run.checkpoint();
  try {
    for (std::size_t slot = map.layers().size(); slot < step.layer_count; ++slot)
      map.add(layers_[slot]);
    // A world gives them to its finished windows.
    if (!is_endless())
      put_first_rows(map, index > 0 ? steps_[index - 1].layer_count : 0, step.layer_count);
    for (const auto& [slot, role] : step.roles) map.layers()[slot].role = role;
    const auto work = [&] {
      step.group || step.division ? run_in_plots(step, index, run)
                                  : step.stage->run_on(thread_limit(), run);
    };
    const Keeper* keeper = keeper_of(steps_);
    keeper ? keeper->guard(step, index, run, work) : work();
    if (!step.repairs.empty()) repair(step, promises_, run);
  } catch (const GenerationError&) {
    throw;
  } catch (const Cancelled&) {
    throw;
  } catch (const std::bad_alloc&) {
    throw MemoryError(step.id, map.seed().text(),
                      "there is not enough memory: make the map smaller");
  } catch (const std::exception& error) {
    run.fail(error.what());
  } catch (...) {
    run.fail("it threw something that is no std::exception");
  }
}

void Pipeline::attempt(const Seed& seed, std::uint64_t source, MapContext& map,
                       const Hooks& hooks) const {
  map.restart(frame_, seed, meanings_);
  for (std::size_t index = 0; index < steps_.size(); ++index) {
    if (hooks.before_step) hooks.before_step(index);
    run_step(index, source, map, hooks);
    if (hooks.after_step) hooks.after_step(index, map);
  }
}

}  // namespace mapstage
