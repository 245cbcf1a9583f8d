// A benchmark as JSON, which CSV and the guard also take their figures from.
#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "mapstage/json.hpp"
#include "mapstage/reports.hpp"
#include "mapstage/setting_types.hpp"
#include "values.hpp"

namespace mapstage {
namespace {

using Table = Value::Table;
using report::microseconds;

Table time_value(const Series& time) {
  return {{"median_us", microseconds(time.summary.median)},
          {"p95_us", microseconds(time.summary.p95)}};
}

Table summary_value(const Summary& of) {
  return {{"count", of.count},   {"mean", of.mean}, {"sd", of.deviation}, {"min", of.min},
          {"median", of.median}, {"p95", of.p95},   {"max", of.max}};
}

Table comparison_value(const Comparison& of) {
  return {{of.is_ratio ? "ratio" : "change", of.estimate.value},
          {"low", of.estimate.low},
          {"high", of.estimate.high},
          {"pairs", of.pairs},
          {"noise", of.is_noise()}};
}

Value window_value(const Pipeline& pipeline) {
  const std::optional<Rect>& window = pipeline.window();
  return window ? Value::List{window->x, window->y, window->width, window->height} : Value();
}

}  // namespace

Value report::variant_value(const VariantResult& result) {
  const Variant& variant = result.variant;
  Value::List stages;
  for (std::size_t i = 0; i < result.step_times.size(); ++i) {
    const Step& step = variant.pipeline.steps()[i];
    Table stage = time_value(result.step_times[i]);
    stage.insert(stage.begin(), {{"id", step.id}, {"use", step.about.name}});
    stages.emplace_back(std::move(stage));
  }
  Table metrics;
  for (const Series& series : result.metrics)
    metrics.push_back({series.name, summary_value(series.summary)});
  Table comparisons;
  for (const Comparison& comparison : result.comparisons)
    comparisons.push_back({comparison.name, comparison_value(comparison)});
  return Table{{"name", variant.name()},
               {"settings", variant.settings},
               {"maps", result.maps()},
               {"failed", result.failures.total()},
               {"failures", failures_value(result.failures)},
               {"distinct", result.distinct},
               {"difference", result.difference},
               {"varied_time", time_value(result.varied_time)},
               {"pipeline_time", time_value(result.pipeline_time)},
               {"stages", stages},
               {"metrics", metrics},
               {"comparisons", comparisons},
               {"config", variant.config},
               {"set", variant.changes},
               {"window", window_value(variant.pipeline)},
               {"scenario", variant.scenario.empty() ? Value() : variant.scenario},
               {"resolved", variant.pipeline.resolved()}};
}

Value::Table report::figures_of(const Value& variant) {
  Table figures;
  const auto add = [&](std::string name, const Value& value) {
    const double number = parse_number(value.text()).value_or(Summary::none);
    figures.push_back({std::move(name), std::isfinite(number) ? number : Summary::none});
  };
  const auto add_time = [&](const std::string& name, const Value& time) {
    for (const char* key : {"median_us", "p95_us"}) add(fmt::format("{}_{}", name, key), time[key]);
  };
  for (const char* key : {"maps", "failed", "distinct", "difference"}) add(key, variant[key]);
  add_time("varied", variant["varied_time"]);
  add_time("pipeline", variant["pipeline_time"]);
  for (const Entry& metric : variant["metrics"].entries()) {
    for (const char* key : {"mean", "sd", "min", "median", "p95", "max", "count"})
      add(fmt::format("{}_{}", metric.name, key), metric.value[key]);
  }
  for (const Value& stage : variant["stages"].items())
    add_time("stage_" + stage["id"].text(), stage);
  return figures;
}

std::string bench_json(const BenchResult& result) {
  Value::List variants;
  for (const VariantResult& each : result.variants) variants.push_back(report::variant_value(each));
  const Value::List seeds{std::to_string(result.seeds.first), std::to_string(result.seeds.last)};
  const Table document{{"version", result.version},
                       {"cpu", result.cpu},
                       {"jobs", result.jobs},
                       {"seeds", seeds},
                       {"interrupted", result.cancelled},
                       {"confidence", bench_confidence},
                       {"variants", variants}};
  return to_json(document, 2) + "\n";
}

}  // namespace mapstage
