#include "assembler.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "endless.hpp"
#include "groups.hpp"
#include "mapstage/keeper.hpp"
#include "mapstage/names.hpp"
#include "swaps.hpp"

namespace mapstage {
namespace {

class Assembler {
 public:
  Assembler(const Config& config, const Registry& registry, Blueprint blueprint)
      : config_(config), registry_(registry), result_{.blueprint = std::move(blueprint)} {}

  Assembly run() && {
    for (const StageConfig& stage : config_.stages) {
      try {
        add(stage);
      } catch (const ConfigError& error) {
        all_known_ = result_.blueprint.tiles_known = false;
        started_ = true;
        result_.problems.insert(result_.problems.end(), error.problems().begin(),
                                error.problems().end());
      }
    }
    endless_.enter("");
    for (const auto& pending : result_.blueprint.stale) result_.problems.push_back(pending.second);
    for (const Missing& missing : missing_) {
      const Step& step = result_.steps[missing.step];
      result_.problems.push_back(
          {missing.where, "",
           fmt::format("{} needs the layer {}: {}", step.id, missing.layer.name, mend(missing))});
    }
    return std::move(result_);
  }

 private:
  struct Missing {
    std::size_t step;
    LayerSpec layer;
    Location where;
  };

  const StageType& type_of(const StageConfig& config) const {
    if (!config.keys.get<Value::Table>())
      throw_expected("a stage, as in `- use: grass`", config.keys);
    if (config.use().empty()) {
      throw ConfigError("this stage has no `use` key: name its algorithm, as in `use: grass`",
                        config.keys.where);
    }
    return registry_.stage(config.use(), config.keys["use"].where);
  }

  void add(const StageConfig& config) {
    const StageType& type = type_of(config);
    Step step{config.id(), type, {}, nullptr, hash_text(lower_case(config.id()))};
    Value keys = keys_for(config, type, registry_);
    endless_.enter(step.id);
    Inset* inset = groups_.join(step, type, result_, keys.where);
    const Within within =
        take_within(keys, type, step, config_, registry_, result_.blueprint, inset);
    Declaration declare(keys, result_.blueprint, config_.files, registry_.formats(),
                        step.group || step.division, inset);
    const CommonKeys common(declare);
    check_identity(declare, step, common);
    step.pinned = common.revision.value_or(type.revision) < type.revision;

    std::vector<Problem> problems;
    try {
      step.stage = type.make(declare);
      declare.close(step.id, result_.steps.size());
      step.is_group = declare.division().has_value();
      if (step.is_group) step.division = *declare.division();
      step.sees_outside = step.is_group || declare.is_seeing_outside();
      if (inset) step.own_size = declare.starts();
      check_place(declare, config, step);
      endless_.admit(declare, within.looks, step);
      problems = declare.finish({"within"});
    } catch (const ConfigError& error) {
      problems = broken(declare, error);
    } catch (const std::exception& error) {
      problems = broken(declare,
                        ConfigError(fmt::format("it threw while it was set up: {}", error.what())));
    } catch (...) {
      problems = broken(
          declare, ConfigError("it threw something that is no std::exception while it was set up"));
    }
    problems.insert(problems.begin(), within.problems.begin(), within.problems.end());
    for (Problem& problem : problems) {
      problem.stage = step.id;
      result_.problems.push_back(std::move(problem));
    }
    // A stage that starts the map from a file it cannot read leaves the layers unknown.
    if (!problems.empty() && result_.blueprint.layers.empty()) all_known_ = false;
    if (!problems.empty()) result_.blueprint.tiles_known = false;

    for (auto& [slot, problem] : result_.blueprint.stale) {
      if (problem.stage.empty()) problem = {config.keys.where, step.id, problem.message};
    }
    step.layers = declare.uses();
    step.layers.insert(step.layers.end(), within.layers.begin(), within.layers.end());
    step.layer_count = result_.blueprint.layers.size();
    roles_.resize(step.layer_count);
    for (std::size_t slot = 0; slot < step.layer_count; ++slot) {
      const Role role = result_.blueprint.layers[slot].role;
      if (std::exchange(roles_[slot], role) != role) step.roles.emplace_back(slot, role);
    }
    Value resolved = Value::Table{
        {"id", step.id}, {"use", type.name}, {"revision", common.revision.value_or(type.revision)}};
    for (const Entry& entry : declare.resolved().entries()) {
      if (!resolved.find(entry.name)) resolved.at(entry.name) = entry.value;
    }
    if (!within.resolved.is_null() && step.division) resolved.at("within") = within.resolved;
    result_.resolved.push_back(std::move(resolved));
    started_ = started_ || !step.is_group || step.division;
    result_.steps.push_back(std::move(step));
  }

  /// The problems of a stage whose constructor threw. Its later keys and layers are unknown.
  std::vector<Problem> broken(Declaration& declare, const ConfigError& error) {
    all_known_ = false;
    declare.reject("", error);
    return declare.problems();
  }

  void check_identity(Declaration& declare, const Step& step, const CommonKeys& common) const {
    if (step.id.find('=') != std::string::npos)
      declare.reject("id", "an id cannot hold an equals sign");
    for (const Step& earlier : result_.steps) {
      if (!same_name(earlier.id, step.id)) continue;
      declare.reject(
          "id", fmt::format("an earlier stage has this id: give this one its own, as in id: {}_2",
                            step.id));
      break;
    }
    if (common.revision &&
        (*common.revision > step.about.revision || *common.revision < step.about.oldest_revision)) {
      declare.reject(
          "revision",
          fmt::format(
              "the config pins revision {}, but {} is at revision {}, which gives other maps: "
              "use the release that the config was made with, or change the pin",
              *common.revision, step.about.name, step.about.revision));
    }
  }

  /// Checks what depends on the stages before this one.
  void check_place(Declaration& declare, const StageConfig& config, const Step& step) {
    const bool first = (!step.is_group || step.division) && !started_;
    if (first && !declare.starts() && declare.ok()) {
      const auto starts = [](const Description& stage) { return stage.starts_map; };
      declare.reject("", fmt::format("the first stage must set the map's size: add {} before it",
                                     stages_that(starts)));
    }
    if (step.about.name == keeper_stage && &config != &config_.stages.back())
      declare.reject("",
                     "keep must be the last stage: list its cells under the top-level key keep");
    if (started_ && declare.starts() && !step.own_size)
      declare.reject("", step.about.name + " starts a new map, so it must be the first stage");

    for (const Entry& rename : config.keys["layers"].entries()) {
      if (find_named(declare.uses(), rename.name)) continue;
      declare.reject("layers",
                     fmt::format("layers: {} uses no layer {}: {}", step.about.name, rename.name,
                                 suggest(rename.name, names_of(declare.uses()))));
    }
    for (const LayerUse& use : declare.uses()) {
      if (use.slot || (use.is_optional() && use.name == use.bound_name) || !all_known_) continue;
      missing_.push_back({result_.steps.size(), {use.bound_name, use.kind}, config.keys.where});
    }
  }

  std::string mend(const Missing& missing) const {
    const auto creates = [&](const std::vector<LayerUse>& uses) {
      return std::any_of(uses.begin(), uses.end(), [&](const LayerUse& use) {
        return use.bound_name == missing.layer.name && use.kind == missing.layer.kind &&
               use.may_create();
      });
    };
    for (const Step& later : std::span(result_.steps).subspan(missing.step + 1)) {
      if (creates(later.layers)) return fmt::format("move {} before it", later.id);
    }
    const std::string makers =
        stages_that([&](const Description& stage) { return creates(stage.layers); });
    if (!makers.empty()) return fmt::format("add {} before it", makers);
    return "no earlier stage creates it; " +
           suggest(missing.layer.name, names_of(result_.blueprint.layers));
  }

  /// "a or b", for the registered stages that pass `test`.
  std::string stages_that(const std::function<bool(const Description&)>& test) const {
    if (descriptions_.empty()) {
      for (const StageType& type : registry_.stages())
        descriptions_.push_back(type.describe(registry_.meanings()));
    }
    std::vector<std::string> names;
    for (std::size_t i = 0; i < descriptions_.size(); ++i) {
      if (test(descriptions_[i])) names.push_back(registry_.stages()[i].name);
    }
    return fmt::format("{}", fmt::join(names, " or "));
  }

  const Config& config_;
  const Registry& registry_;
  Assembly result_;
  std::vector<Missing> missing_;
  Groups groups_;
  EndlessRules endless_{result_};
  /// Whether a stage has come that needs a map.
  bool started_ = false;
  /// By slot, as the last step left them.
  std::vector<std::optional<Role>> roles_;
  /// False after a stage whose layers are unknown. A missing layer may then be a false alarm.
  bool all_known_ = true;
  mutable std::vector<Description> descriptions_;
};

}  // namespace

CommonKeys::CommonKeys(Settings& settings)
    : use(settings.optional("use", Text{}, "The algorithm: a stage's name.")),
      id(settings.optional(
          "id", Text{},
          "Names this step and selects its random stream. The default is the stage's name.")),
      revision(settings.optional(
          "revision", Integer{1, 1000000},
          "Pins the stage's revision: another one is an error, not a different map.")) {
  settings.optional("layers", MapOf{Text{}},
                    "Gives the stage's layers other names, as in {road: river}.");
}

Assembly assemble(const Config& config, const Registry& registry, Blueprint blueprint) {
  if (config.stages.empty()) {
    throw ConfigError(
        "the config has no stages: list them under `stages:`, starting with `- use: parameters`",
        config.options.where);
  }
  if (config.stages.size() > max_stages) {
    throw ConfigError(fmt::format("the config has more stages than the limit of {}", max_stages),
                      config.options.where);
  }
  Assembly assembly = Assembler(config, registry, blueprint).run();
  if (assembly.problems.empty()) return assembly;
  // Later stages may name the tiles and layers of a stage that was swapped out.
  const std::optional<Config> kept = with_old_defaults(config, registry);
  if (!kept) return assembly;
  Assembly second = Assembler(*kept, registry, std::move(blueprint)).run();
  return std::move(second.problems.size() < assembly.problems.size() ? second : assembly);
}

}  // namespace mapstage
