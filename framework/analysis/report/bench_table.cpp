// A benchmark for the terminal.
#include <fmt/format.h>

#include <utility>

#include "bench_figures.hpp"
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

/// A column for each variant, under its settings.
std::string side_by_side(std::span<const Figure> figures, std::span<const VariantResult> variants) {
  std::vector<Row> rows;
  const Value::Table& varied = variants.front().variant.settings;
  for (std::size_t i = 0; i < varied.size(); ++i) {
    Row& row = rows.emplace_back(1, varied[i].name);
    for (const VariantResult& of : variants) row.push_back(of.variant.settings[i].value.text());
  }
  rows.emplace_back();
  for (const Figure& figure : figures) {
    Row& row = rows.emplace_back(1, figure.label);
    for (const VariantResult& of : variants) row.push_back(figure.text ? figure.text(of) : "");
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

/// As many tables as it takes to keep within `columns`.
std::string fitted(std::span<const Figure> figures, std::span<const VariantResult> rest,
                   int columns) {
  std::string text;
  for (std::size_t fit = 1; !rest.empty(); rest = rest.subspan(std::exchange(fit, 1))) {
    while (fit < rest.size() &&
           widest_line(side_by_side(figures, rest.first(fit + 1))) <= std::size_t(columns)) {
      ++fit;
    }
    text += side_by_side(figures, rest.first(fit));
  }
  return text;
}

std::string comparison(const BenchResult& bench, int columns) {
  std::vector<Figure> figures = overview(bench);
  const std::vector<Metric> metrics = bench.metrics();
  if (!metrics.empty()) figures.insert(figures.end(), {Figure{}, Figure{"mean ± sd"}});
  for (const Metric& metric : metrics) {
    figures.push_back({metric.name, [&](const VariantResult& of) {
                         return mean_and_spread(find_named(of.metrics, metric.name));
                       }});
  }
  std::string text = fitted(figures, bench.variants, columns);
  figures = changes(bench);
  if (figures.empty()) return text;
  text += fmt::format("\nChange from {}, seed by seed, with {:.0f}% intervals. {} marks noise.\n",
                      printable(bench.variants.front().variant.name()), 100 * bench_confidence,
                      noise_mark);
  return text + fitted(figures, std::span(bench.variants).subspan(1), columns);
}

}  // namespace

std::string bench_table(const BenchResult& result, int columns) {
  const bool varies = !result.variants.front().variant.settings.empty();
  const std::string options = options_of(result);
  std::string text = fmt::format(
      "{}{}, {}..{}{}\n{}{}{}\n{}\n",
      varies ? counted(result.variants.size(), "variant") + " on " : "",
      counted(std::uint64_t(result.seeds.count()), "seed"), result.seeds.first, result.seeds.last,
      result.cancelled ? " (interrupted)" : "", printable(subject_of(result)),
      options.empty() ? "" : " with ", printable(options), printable(machine_of(result)));
  text += varies ? comparison(result, columns) : profile(result);
  for (const VariantResult& each : result.variants) {
    if (each.failures.total() == 0) continue;
    text += "\n";
    if (varies) text += printable(each.variant.name()) + ":\n";
    for (const std::string& line : failure_lines(each.failures)) text += "  " + line + "\n";
  }
  return text;
}

}  // namespace mapstage
