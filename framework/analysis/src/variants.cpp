#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "mapstage/bench.hpp"
#include "mapstage/names.hpp"
#include "mapstage/yaml.hpp"

namespace mapstage {
namespace {

std::string name_of(const Value::Table& settings) {
  std::vector<std::string> parts;
  for (const Entry& setting : settings) {
    const std::string value = setting.value.text();
    parts.push_back(same_name(setting.name, "config") ? value
                                                      : fmt::format("{}={}", setting.name, value));
  }
  return parts.empty() ? "default" : fmt::format("{}", fmt::join(parts, " "));
}

bool swaps_algorithm(const Entry& setting) { return lower_case(setting.name).ends_with(".use"); }

std::vector<Value::Table> combinations(std::span<const Variation> variations) {
  std::vector<Value::Table> grid(1);
  for (const Variation& variation : variations) {
    if (find_named(grid.front(), variation.key)) {
      throw ConfigError(
          fmt::format("{} is varied twice: list all its values in one place", variation.key));
    }
    if (variation.values.empty() || grid.size() * variation.values.size() > max_bench_variants) {
      throw ConfigError(fmt::format("{} makes {} variants, but there must be 1 to {}",
                                    variation.key, grid.size() * variation.values.size(),
                                    max_bench_variants));
    }
    std::vector<Value::Table> wider;
    for (const Value::Table& settings : grid) {
      for (const Value& value : variation.values)
        wider.emplace_back(settings).push_back({variation.key, value});
    }
    grid = std::move(wider);
  }
  return grid;
}

/// The steps that the settings belong to. A group's own setting bears on all its members.
std::vector<std::size_t> steps_of(const Value::Table& settings, const std::vector<Step>& steps) {
  std::vector<std::size_t> found;
  const auto is_step = [&](std::string_view id) {
    return std::ranges::any_of(steps, [&](const Step& step) { return same_name(step.id, id); });
  };
  for (const Entry& setting : settings) {
    std::string_view owner = group_of(setting.name);
    while (!owner.empty() && !is_step(owner)) owner = group_of(owner);
    for (std::size_t i = 0; i < steps.size(); ++i) {
      const bool is_owned = same_name(steps[i].id, owner) || is_in_group(steps[i].id, owner);
      if (is_owned && std::ranges::count(found, i) == 0) found.push_back(i);
    }
  }
  return found;
}

/// Swaps come first, so that the other settings count as written for the new stage.
Value::Table swaps_first(Value::Table settings) {
  std::stable_partition(settings.begin(), settings.end(), swaps_algorithm);
  return settings;
}

Variant variant_of(const Config& config, const Registry& registry, const Value::Table& settings) {
  const Pipeline pipeline(config, registry);
  return {settings, pipeline, steps_of(settings, pipeline.steps())};
}

Variant variant_of(const BenchPlan& plan, const Registry& registry, const Value::Table& settings) {
  std::string name = plan.config;
  Value::Table changes = plan.changes;
  for (const Entry& setting : swaps_first(settings)) {
    if (same_name(setting.name, "config")) {
      name = setting.value.text();
    } else {
      changes.push_back(setting);
    }
  }
  Config config = load_changed_config(name, changes, plan.files);
  if (plan.scenario) plan.scenario->add_to(config, changes);
  Variant variant = variant_of(config, registry, settings);
  variant.config = name;
  variant.changes = plan.changes;
  if (plan.scenario) variant.scenario = plan.scenario->path;
  return variant;
}

void choose_metrics(std::string_view names, const Registry& registry,
                    std::vector<Variant>& variants) {
  std::vector<LayerSpec> layers;
  for (const Variant& variant : variants)
    layers.insert(layers.end(), variant.pipeline.layers().begin(), variant.pipeline.layers().end());
  for (const Metric& metric : select_metrics(names, registry, layers)) {
    for (Variant& variant : variants) {
      if (metric.suits(variant.pipeline.layers())) variant.metrics.push_back(metric);
    }
  }
}

std::vector<Variant> build_all(std::span<const Variation> variations, std::string_view metrics,
                               const Registry& registry,
                               const std::function<Variant(const Value::Table&)>& build) {
  std::vector<Variant> variants;
  std::map<std::string, int> namesakes;
  for (const Value::Table& settings : combinations(variations)) {
    try {
      variants.push_back(build(settings));
    } catch (const ConfigError& error) {
      if (settings.empty()) throw;
      std::vector<Problem> problems = error.problems();
      problems.push_back({{}, "", "the variant " + name_of(settings) + " cannot be built"});
      throw ConfigError(std::move(problems));
    }
    if (const int count = ++namesakes[name_of(settings)]; count > 1)
      variants.back().suffix = fmt::format(" #{}", count);
  }
  choose_metrics(metrics, registry, variants);
  return variants;
}

}  // namespace

Variation Variation::parse(std::string_view text) {
  const std::size_t equals = text.find('=');
  if (equals != std::string_view::npos && equals != 0) {
    // As a YAML list, commas within brackets and quotes stay with their value.
    const Value list =
        parse_yaml_argument(fmt::format("[{}]", text.substr(equals + 1)), std::string(text));
    if (!list.items().empty()) return {std::string(text.substr(0, equals)), list.items()};
  }
  throw ConfigError(
      fmt::format("{} varies nothing: write ID.KEY=V1,V2, as in towers.count=4,8", text));
}

std::string Variant::name() const { return name_of(settings) + suffix; }

std::vector<Variant> variants_of(const BenchPlan& plan, Registry registry) {
  if (plan.scenario) plan.scenario->add_to(registry);
  return build_all(plan.variations, plan.metrics, registry, [&](const Value::Table& settings) {
    return variant_of(plan, registry, settings);
  });
}

std::vector<Variant> variants_of(const Config& config, const Registry& registry,
                                 std::span<const Variation> variations, std::string_view metrics) {
  return build_all(variations, metrics, registry, [&](const Value::Table& settings) {
    Config changed = config;
    for (const Entry& setting : swaps_first(settings)) changed.set(setting.name, setting.value);
    return variant_of(changed, registry, settings);
  });
}

SeedRange default_bench_seeds(std::span<const Variant> variants) {
  constexpr std::int64_t cells_in_all = 50'000'000;
  std::int64_t largest = 1;
  for (const Variant& variant : variants) {
    // A window of an endless world is made with its margins.
    Rect cells = variant.pipeline.frame().area();
    for (const Step& step : variant.pipeline.steps()) cells = step.reach.needs(cells);
    largest = std::max(largest, cells.area());
  }
  return {1, std::uint64_t(std::clamp<std::int64_t>(cells_in_all / largest, 5, 1000))};
}

}  // namespace mapstage
