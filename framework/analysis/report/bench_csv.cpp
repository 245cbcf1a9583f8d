// A benchmark as CSV: a row for each variant, or for each seed and variant.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <utility>

#include "bench_figures.hpp"
#include "mapstage/json.hpp"
#include "mapstage/reports.hpp"
#include "text.hpp"
#include "values.hpp"

namespace mapstage {
namespace {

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
  const auto add_figures = [&](const auto& is_wanted) {
    for_each_row([&](const VariantResult& each, const auto& set) {
      for (const Entry& figure : report::figures_of(report::variant_value(each))) {
        if (is_wanted(figure.name)) set(figure.name, text_of(figure.value));
      }
    });
  };
  // Scripts may count columns, so those of Mapstage 0.1.0 come first, and new ones go last.
  for_each_row([&](const VariantResult& each, const auto& set) {
    for (const Entry& setting : each.variant.settings) set(setting.name, setting.value.text());
  });
  add_figures([](std::string_view name) {
    return name.find('_') == std::string_view::npos ||
           (name.ends_with("_us") && !name.starts_with("stage_"));
  });
  add_figures(
      [](std::string_view name) { return name.ends_with("_mean") || name.ends_with("_sd"); });
  add_figures([](std::string_view name) { return name.ends_with("_us"); });
  for_each_row([&](const VariantResult& each, const auto& set) {
    set("failures", fmt::format("{}", fmt::join(failure_lines(each.failures), " | ")));
  });
  add_figures([](std::string_view /*name*/) { return true; });
  for_each_row([&](const VariantResult& each, const auto& set) {
    const Value figures = report::variant_value(each);
    for (const Entry& comparison : figures["comparisons"].entries()) {
      for (const Entry& part : comparison.value.entries())
        set(fmt::format("{}_{}", comparison.name, part.name), text_of(part.value));
    }
  });
  for_each_row([&](const VariantResult& each, const auto& set) {
    set("variant", each.variant.name());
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
      row[1] = each.variant.name();
      row[2] = outcome == 0               ? ""
               : outcome <= causes.size() ? causes[outcome - 1].example.stage()
                                          : "unknown";
      for (std::size_t column = 0; column < columns.headings.size(); ++column) {
        const Series* series = columns.series[variant][column];
        const double value = series ? series->values[index] : Summary::none;
        row[first_number + column] =
            report::exact(column < columns.first_time ? value : report::microseconds(value));
      }
      text += report::csv({&row, 1});
    }
    constexpr std::size_t piece = 1 << 16;
    if (text.size() >= piece) write(std::exchange(text, {}));
  }
  write(text);
}

}  // namespace mapstage
