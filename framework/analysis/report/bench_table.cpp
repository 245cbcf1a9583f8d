// A benchmark for the terminal.
#include <fmt/format.h>

#include "bench_rows.hpp"
#include "mapstage/names.hpp"
#include "mapstage/reports.hpp"

namespace mapstage {
namespace {

using namespace report;

/// Where the time goes, and each metric in full.
std::string profile(const BenchResult& bench) {
  const VariantResult& result = bench.variants.front();
  std::vector<Row> stages{{"stage", "use", "median", "p95", "share"}};
  for (std::size_t i = 0; i < result.step_times.size(); ++i) {
    const Series& time = result.step_times[i];
    stages.push_back({time.name, result.variant.pipeline.steps()[i].about.name,
                      duration(time.summary.median), duration(time.summary.p95),
                      percent(time_share(result, i))});
  }
  std::vector<Row> totals;
  for (const Figure& figure : overview(bench))
    totals.push_back({figure.label, figure.text(result)});
  std::vector<Row> metrics{{"metric", "mean", "sd", "min", "median", "p95", "max"}};
  for (const Series& series : result.metrics) {
    const Summary& of = series.summary;
    metrics.push_back({series.name, rounded(of.mean), rounded(of.deviation), rounded(of.min),
                       rounded(of.median), rounded(of.p95), rounded(of.max)});
  }
  return "\n" + aligned(stages, 2) + "\n" + aligned(totals, 1) +
         (result.metrics.empty() ? "" : "\n" + aligned(metrics, 1));
}

/// A column for each variant.
std::string comparison(const BenchResult& bench, std::span<const VariantResult> variants) {
  std::vector<Row> rows;
  const auto add = [&](const Figure& figure) {
    Row& row = rows.emplace_back(1, figure.label);
    for (const VariantResult& result : variants) row.push_back(figure.text(result));
  };
  const Value::Table& varied = variants.front().variant.settings;
  for (std::size_t i = 0; i < varied.size(); ++i) {
    add({varied[i].name,
         [i](const VariantResult& of) { return of.variant.settings[i].value.text(); }});
  }
  rows.emplace_back();
  for (const Figure& figure : overview(bench)) add(figure);
  const std::vector<Metric> metrics = bench.metrics();
  if (!metrics.empty()) rows.insert(rows.end(), {Row{}, Row{"mean ± sd"}});
  for (const Metric& metric : metrics) {
    add({metric.name, [&](const VariantResult& of) {
           return mean_and_spread(find_named(of.metrics, metric.name));
         }});
  }
  return "\n" + aligned(rows, 1);
}

std::size_t widest_line(std::string_view text) {
  std::size_t widest = 0;
  for (std::size_t end = 0; (end = text.find('\n')) != std::string_view::npos;
       text.remove_prefix(end + 1)) {
    widest = std::max(widest, width_of(text.substr(0, end)));
  }
  return widest;
}

}  // namespace

std::string bench_table(const BenchResult& result, int columns) {
  std::span<const VariantResult> rest = result.variants;
  const bool varies = !rest.front().variant.settings.empty();
  std::string text = fmt::format(
      "{}{}, {}..{}\n", varies ? counted(rest.size(), "variant") + " on " : "",
      counted(std::uint64_t(result.seeds.count()), "seed"), result.seeds.first, result.seeds.last);
  if (!varies) text += profile(result);
  while (varies && !rest.empty()) {
    std::size_t fit = 1;
    while (fit < rest.size() &&
           widest_line(comparison(result, rest.first(fit + 1))) <= std::size_t(columns)) {
      ++fit;
    }
    text += comparison(result, rest.first(fit));
    rest = rest.subspan(fit);
  }
  for (const VariantResult& each : result.variants) {
    if (each.failures.total() == 0) continue;
    text += "\n";
    if (varies) text += printable(each.variant.name()) + ":\n";
    for (const std::string& line : failure_lines(each.failures)) text += "  " + line + "\n";
  }
  return text;
}

}  // namespace mapstage
