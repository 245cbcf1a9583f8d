#include <fmt/format.h>

#include <algorithm>

#include "mapstage/bench.hpp"
#include "mapstage/names.hpp"
#include "mapstage/yaml.hpp"

namespace mapstage {
namespace {

std::string name_of(const Value::Table& settings) {
  std::string text;
  for (const Entry& setting : settings)
    text += fmt::format("{}{}={}", text.empty() ? "" : " ", setting.name, setting.value.text());
  return text.empty() ? "default" : text;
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

Variant variant_of(Config config, const Registry& registry, const Value::Table& settings,
                   std::string_view metrics) {
  // Swaps come first, so that the other settings count as written for the new stage.
  Value::Table ordered = settings;
  std::erase_if(ordered, [](const Entry& setting) { return same_name(setting.name, "extends"); });
  std::stable_partition(ordered.begin(), ordered.end(), swaps_algorithm);
  std::vector<std::size_t> varied;
  for (const Entry& setting : ordered) {
    const std::size_t dot = setting.name.find('.');
    if (dot != std::string::npos && !lower_case(setting.name).starts_with("params.")) {
      const std::size_t step = config.index_of(setting.name.substr(0, dot), setting.value.where);
      if (std::find(varied.begin(), varied.end(), step) == varied.end()) varied.push_back(step);
    }
    config.set(setting.name, setting.value);
  }
  const Pipeline pipeline(config, registry);
  return {settings, pipeline, varied, select_metrics(metrics, registry, pipeline.layers())};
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

std::string Variant::name() const { return name_of(settings); }

std::vector<Variant> variants_of(const ConfigLoader& load, const Registry& registry,
                                 std::span<const Variation> variations, std::string_view metrics) {
  std::vector<Variant> variants;
  std::optional<Config> shared;
  for (const Value::Table& settings : combinations(variations)) {
    const Entry* base = find_named(settings, "extends");
    if (!base && !shared) shared = load({});
    try {
      variants.push_back(
          variant_of(base ? load(base->value) : *shared, registry, settings, metrics));
    } catch (const ConfigError& error) {
      if (settings.empty()) throw;
      std::vector<Problem> problems = error.problems();
      problems.push_back({{}, "", "the variant " + name_of(settings) + " cannot be built"});
      throw ConfigError(std::move(problems));
    }
  }
  return variants;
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
