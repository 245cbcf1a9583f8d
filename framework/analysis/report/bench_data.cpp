// A benchmark for programs: JSON and CSV.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "failures.hpp"
#include "mapstage/json.hpp"
#include "mapstage/names.hpp"
#include "mapstage/reports.hpp"
#include "text.hpp"

namespace mapstage {
namespace {

using Table = Value::Table;

/// To the nanosecond, which is all that the clock knows.
double microseconds(double time) { return std::round(time * 1000) / 1000; }

Table time_value(const Series& time) {
  return {{"median_us", microseconds(time.summary.median)},
          {"p95_us", microseconds(time.summary.p95)}};
}

Table summary_value(const Summary& of) {
  return {{"count", of.count},   {"mean", of.mean}, {"sd", of.deviation}, {"min", of.min},
          {"median", of.median}, {"p95", of.p95},   {"max", of.max}};
}

Table variant_value(const VariantResult& result) {
  Value::List stages;
  for (std::size_t i = 0; i < result.step_times.size(); ++i) {
    const Step& step = result.variant.pipeline.steps()[i];
    Table stage = time_value(result.step_times[i]);
    stage.insert(stage.begin(), {{"id", step.id}, {"use", step.about.name}});
    stages.emplace_back(std::move(stage));
  }
  Table metrics;
  for (const Series& series : result.metrics)
    metrics.push_back({series.name, summary_value(series.summary)});
  return {{"name", result.variant.name()},
          {"settings", result.variant.settings},
          {"maps", result.maps()},
          {"failed", result.failures.total()},
          {"failures", report::failures_value(result.failures)},
          {"distinct", result.distinct},
          {"difference", result.difference},
          {"varied_time", time_value(result.varied_time)},
          {"pipeline_time", time_value(result.pipeline_time)},
          {"stages", stages},
          {"metrics", metrics}};
}

}  // namespace

std::string bench_json(const BenchResult& result) {
  Value::List variants;
  for (const VariantResult& each : result.variants) variants.emplace_back(variant_value(each));
  const Value::List seeds{std::to_string(result.seeds.first), std::to_string(result.seeds.last)};
  const Table document{{"seeds", seeds}, {"interrupted", result.cancelled}, {"variants", variants}};
  return to_json(document, 2) + "\n";
}

std::string bench_csv(const BenchResult& result) {
  using report::exact;
  const std::vector<Metric> metrics = result.metrics();
  std::vector<report::Row> rows(1);
  for (const VariantResult& each : result.variants) {
    rows.emplace_back();
    const auto add = [&](const std::string& heading, std::string text) {
      if (rows.size() == 2) rows.front().push_back(heading);
      rows.back().push_back(std::move(text));
    };
    const auto add_time = [&](const std::string& name, const Series& time) {
      add(name + "_median_us", exact(microseconds(time.summary.median)));
      add(name + "_p95_us", exact(microseconds(time.summary.p95)));
    };
    for (const Entry& setting : each.variant.settings) add(setting.name, setting.value.text());
    add("maps", std::to_string(each.maps()));
    add("failed", std::to_string(each.failures.total()));
    add("distinct", std::to_string(each.distinct));
    add("difference", exact(each.difference));
    add_time("varied", each.varied_time);
    add_time("pipeline", each.pipeline_time);
    for (const Metric& metric : metrics) {
      const Series* series = find_named(each.metrics, metric.name);
      add(metric.name + "_mean", series ? exact(series->summary.mean) : "");
      add(metric.name + "_sd", series ? exact(series->summary.deviation) : "");
    }
    for (const Series& time : each.step_times) add_time("stage_" + time.name, time);
    add("failures", fmt::format("{}", fmt::join(failure_lines(each.failures), " | ")));
  }
  return report::csv(rows);
}

}  // namespace mapstage
