// A benchmark for programs: JSON and CSV.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "bench_figures.hpp"
#include "mapstage/json.hpp"
#include "mapstage/names.hpp"
#include "mapstage/reports.hpp"
#include "mapstage/setting_types.hpp"
#include "text.hpp"
#include "values.hpp"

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

/// Rows that need not all have the same columns. A column comes where it is first used.
class Sheet {
 public:
  explicit Sheet(std::size_t rows) : rows_(rows + 1) {}

  void set(std::size_t row, const std::string& heading, std::string text) {
    const auto [column, is_new] = columns_.try_emplace(heading, columns_.size());
    for (std::size_t i = 0; is_new && i < rows_.size(); ++i)
      rows_[i].push_back(i == 0 ? heading : "");
    rows_[row + 1][column->second] = std::move(text);
  }

  std::string csv() const { return report::csv(rows_); }

 private:
  std::map<std::string, std::size_t> columns_;
  std::vector<report::Row> rows_;
};

/// The columns of the raw rows that hold numbers.
struct RawColumns {
  report::Row headings;
  /// By variant and column. Null where a variant has no such figure.
  std::vector<std::vector<const Series*>> series;
  /// The metrics come before it.
  std::size_t first_time = 0;

  explicit RawColumns(const BenchResult& result) : series(result.variants.size()) {
    const auto add = [&](std::size_t variant, const std::string& heading, const Series& values) {
      const auto column = std::size_t(std::ranges::find(headings, heading) - headings.begin());
      if (column == headings.size()) headings.push_back(heading);
      for (auto& each : series) each.resize(headings.size());
      series[variant][column] = &values;
    };
    for (std::size_t i = 0; i < series.size(); ++i) {
      for (const Series& metric : result.variants[i].metrics) add(i, metric.name, metric);
    }
    first_time = headings.size();
    for (std::size_t i = 0; i < series.size(); ++i) {
      const VariantResult& each = result.variants[i];
      add(i, "pipeline_us", each.pipeline_time);
      for (const Series& time : each.step_times)
        add(i, fmt::format("stage_{}_us", time.name), time);
    }
  }
};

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
  return Table{{"name", variant.name},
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

std::string bench_csv(const BenchResult& result) {
  Sheet sheet(result.variants.size());
  // Pass by pass, so that columns of one kind stay together whichever variant brings them.
  const auto for_each_row = [&](const auto& fill) {
    for (std::size_t row = 0; row < result.variants.size(); ++row) {
      fill(result.variants[row], [&](const std::string& heading, std::string text) {
        sheet.set(row, heading, std::move(text));
      });
    }
  };
  const auto text_of = [](const Value& value) {
    return value.get<double>() ? report::exact(*value.get<double>()) : value.text();
  };
  for_each_row([&](const VariantResult& each, const auto& set) {
    for (const Entry& setting : each.variant.settings) set(setting.name, setting.value.text());
    for (const Entry& figure : report::figures_of(report::variant_value(each)))
      set(figure.name, text_of(figure.value));
  });
  for_each_row([&](const VariantResult& each, const auto& set) {
    for (const Comparison& comparison : each.comparisons) {
      for (const Entry& part : comparison_value(comparison))
        set(fmt::format("{}_{}", comparison.name, part.name), text_of(part.value));
    }
  });
  for_each_row([&](const VariantResult& each, const auto& set) {
    set("failures", fmt::format("{}", fmt::join(failure_lines(each.failures), " | ")));
    set("variant", each.variant.name);
    set("seeds", fmt::format("{}..{}", result.seeds.first, result.seeds.last));
    set("version", result.version);
    set("cpu", result.cpu);
    set("jobs", std::to_string(result.jobs));
    set("config", each.variant.config);
    set("options", report::options_of(each.variant));
    set("resolved", to_json(each.variant.pipeline.resolved()));
  });
  return sheet.csv();
}

void bench_raw_csv(const BenchResult& result, const std::function<void(std::string_view)>& write) {
  const RawColumns columns(result);
  report::Row row{"seed", "variant", "failed_stage"};
  const std::size_t first_number = row.size();
  row.insert(row.end(), columns.headings.begin(), columns.headings.end());
  std::string text = report::csv({&row, 1});
  for (std::size_t index = 0; index < result.variants.front().outcomes.size(); ++index) {
    row[0] = std::to_string(result.seeds.first + index);
    for (std::size_t variant = 0; variant < result.variants.size(); ++variant) {
      const VariantResult& each = result.variants[variant];
      const std::vector<Failure>& causes = each.failures.causes();
      const std::size_t outcome = each.outcomes[index];
      row[1] = each.variant.name;
      row[2] = outcome == 0               ? ""
               : outcome <= causes.size() ? causes[outcome - 1].example.stage()
                                          : "unknown";
      for (std::size_t column = 0; column < columns.headings.size(); ++column) {
        const Series* series = columns.series[variant][column];
        const double value = series ? series->values[index] : Summary::none;
        row[first_number + column] =
            report::exact(column < columns.first_time ? value : microseconds(value));
      }
      text += report::csv({&row, 1});
    }
    constexpr std::size_t piece = 1 << 16;
    if (text.size() >= piece) write(std::exchange(text, {}));
  }
  write(text);
}

}  // namespace mapstage
