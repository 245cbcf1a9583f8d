#include "bench_figures.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "mapstage/names.hpp"

namespace mapstage::report {
namespace {

/// As in "road+towers"; empty if no stage varies.
std::string varied_stages(const BenchResult& result) {
  const Variant& first = result.variants.front().variant;
  std::vector<std::string> ids;
  for (const std::size_t step : first.varied_steps) {
    const std::string& id = first.pipeline.steps()[step].id;
    if (ids.empty() || !is_in_group(id, ids.back())) ids.push_back(id);
  }
  return fmt::format("{}", fmt::join(ids, "+"));
}

std::string size_of(const VariantResult& of) {
  const Size size = of.variant.pipeline.frame().size;
  return fmt::format("{}×{}", size.width, size.height);
}

/// As in "+12.8 [11.6, 14.0]", "~ ×1.02 [0.97, 1.04]" or "same".
std::string change_text(const Comparison& comparison, std::size_t seeds) {
  const Estimate& estimate = comparison.estimate;
  const bool is_share = comparison.name == "failure_rate";
  const double scale = is_share ? 100 : 1;
  const double margin = scale * (estimate.high - estimate.low) / 2;
  const auto number = [&](double value) {
    const std::string_view unit = is_share ? "%" : "";
    if (std::isnan(margin) || margin == 0) return fmt::format("{}{}", rounded(scale * value), unit);
    // All three numbers have the decimals that give the margin two digits.
    const int decimals = std::clamp(1 - int(std::floor(std::log10(margin))), 0, 9);
    return fmt::format("{:.{}f}{}", scale * value, decimals, unit);
  };
  std::string text = "same";
  if (comparison.is_ratio || estimate.low != 0 || estimate.high != 0) {
    const std::string_view sign = comparison.is_ratio ? "×" : estimate.value > 0 ? "+" : "";
    text = fmt::format("{}{}", sign, number(estimate.value));
    if (comparison.is_noise()) text = fmt::format("{} {}", noise_mark, text);
    text += std::isnan(estimate.low)
                ? " [?]"
                : fmt::format(" [{}, {}]", number(estimate.low), number(estimate.high));
  }
  return comparison.pairs < seeds ? fmt::format("{} n={}", text, comparison.pairs) : text;
}

}  // namespace

std::vector<Figure> overview(const BenchResult& result) {
  using Result = const VariantResult&;
  std::vector<Figure> figures;
  const auto add_time = [&](const std::string& name, Series VariantResult::*time) {
    figures.push_back(
        {name + " median", [time](Result of) { return duration((of.*time).summary.median); }});
    figures.push_back(
        {name + " p95", [time](Result of) { return duration((of.*time).summary.p95); }});
  };
  const auto has_other_size = [&](Result of) { return size_of(of) != size_of(result.variants[0]); };
  if (std::ranges::any_of(result.variants, has_other_size)) figures.push_back({"size", size_of});
  if (const std::string varied = varied_stages(result); !varied.empty())
    add_time(varied, &VariantResult::varied_time);
  add_time("pipeline", &VariantResult::pipeline_time);
  figures.push_back(
      {"failed seeds", [](Result of) { return std::to_string(of.failures.total()); }});
  figures.push_back({"distinct maps", [](Result of) { return std::to_string(of.distinct); }});
  figures.push_back({"difference", [](Result of) { return percent(of.difference); }});
  return figures;
}

std::vector<Figure> changes(const BenchResult& result) {
  std::vector<Figure> figures;
  const auto add = [&](std::string label, const std::string& name) {
    const auto has_it = [&](const VariantResult& of) {
      return find_named(of.comparisons, name) != nullptr;
    };
    if (std::ranges::none_of(result.variants, has_it)) return;
    figures.push_back({std::move(label), [name](const VariantResult& of) {
                         const Comparison* comparison = find_named(of.comparisons, name);
                         return comparison ? change_text(*comparison, of.outcomes.size()) : "-";
                       }});
  };
  add(varied_stages(result) + " time", "varied_time");
  add("pipeline time", "pipeline_time");
  add("failure rate", "failure_rate");
  for (const Metric& metric : result.metrics()) add(metric.name, metric.name);
  return figures;
}

std::string options_of(const Variant& variant) {
  std::vector<std::string> options;
  if (!variant.scenario.empty()) options.push_back("--scen " + variant.scenario);
  for (const Entry& change : variant.changes)
    options.push_back(fmt::format("--set {}={}", change.name, change.value.text()));
  if (const std::optional<Rect>& window = variant.pipeline.window()) {
    options.push_back(
        fmt::format("--window {},{},{},{}", window->x, window->y, window->width, window->height));
  }
  return fmt::format("{}", fmt::join(options, " "));
}

std::string options_of(const BenchResult& result) {
  // They differ only in the window, which finite maps lack.
  std::string longest;
  for (const VariantResult& each : result.variants)
    longest = std::max(longest, options_of(each.variant));
  return longest;
}

std::string subject_of(const BenchResult& result) {
  std::vector<std::string> configs;
  for (const VariantResult& each : result.variants) {
    const std::string& config = each.variant.config;
    const std::string name = config == default_scenario_config ? "Roads" : config;
    if (std::ranges::count(configs, name) == 0) configs.push_back(name);
  }
  return fmt::format("{}", fmt::join(configs, ", "));
}

std::string machine_of(const BenchResult& result) {
  return fmt::format("Mapstage {} on {}, {}", result.version, result.cpu,
                     counted(std::uint64_t(result.jobs), "thread"));
}

std::string mean_and_spread(const Series* series) {
  if (!series || series->summary.count == 0) return "-";
  return rounded(series->summary.mean) + " ± " + rounded(series->summary.deviation);
}

double time_share(const VariantResult& result, std::size_t step) {
  double total = 0;
  for (const Series& time : result.step_times) total += time.summary.median;
  return total > 0 ? result.step_times[step].summary.median / total : Summary::none;
}

}  // namespace mapstage::report
