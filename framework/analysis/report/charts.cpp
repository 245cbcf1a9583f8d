#include "charts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "mapstage/names.hpp"
#include "text.hpp"

namespace mapstage::report {
namespace {

/// Calls `visit(x, y)` for each map of the variant that has a value for both metrics.
template <class Visit>
void for_each_pair(const VariantResult& result, const std::string& x, const std::string& y,
                   Visit visit) {
  const Series* xs = find_named(result.metrics, x);
  const Series* ys = find_named(result.metrics, y);
  for (std::size_t i = 0; xs && ys && i < xs->values.size(); ++i) {
    if (std::isfinite(xs->values[i]) && std::isfinite(ys->values[i]))
      visit(xs->values[i], ys->values[i]);
  }
}

/// Adds the variant's maps to `counts`, which goes row by row from the lowest.
void count_pairs(const VariantResult& result, const Axis& across, const Axis& up,
                 std::vector<int>& counts) {
  counts.resize(std::size_t(across.bins() * up.bins()));
  for_each_pair(result, across.metric(), up.metric(), [&](double x, double y) {
    ++counts[std::size_t(up.bin_of(y) * across.bins() + across.bin_of(x))];
  });
}

/// How widely these variants' maps together are spread over the bins.
double entropy(std::span<const VariantResult> variants, const Axis& across, const Axis& up) {
  std::vector<int> counts;
  for (const VariantResult& variant : variants) count_pairs(variant, across, up, counts);
  const double total = std::accumulate(counts.begin(), counts.end(), 0.0);
  double sum = 0;
  for (const int count : counts) sum -= count > 0 ? count / total * std::log(count / total) : 0;
  return sum;
}

/// How well a metric tells the variants apart: its mutual information with them.
double separation(std::span<const VariantResult> variants, const Axis& axis) {
  double within = 0;
  for (const VariantResult& variant : variants) within += entropy({&variant, 1}, axis, axis);
  return entropy(variants, axis, axis) - within / double(variants.size());
}

}  // namespace

Axis::Axis(const BenchResult& result, const std::string& metric, int most_bins) : metric_(metric) {
  std::vector<double> seen;
  for (const VariantResult& variant : result.variants)
    for_each_pair(variant, metric, metric, [&](double value, double) { seen.push_back(value); });
  if (seen.empty()) return;
  std::sort(seen.begin(), seen.end());
  low_ = seen.front();
  high_ = seen.back();
  // Counts and shares of cells take evenly spaced values. Each bin gets the same number of those,
  // or else the chart would show stripes that the maps do not have.
  const double range = high_ - low_;
  double spacing = range > 0 ? range : 1;
  for (std::size_t i = 1; i < seen.size(); ++i) {
    if (seen[i] > seen[i - 1])
      spacing = std::min(spacing, std::max(seen[i] - seen[i - 1], range / 1e6));
  }
  const double values = std::round(range / spacing) + 1;
  if (!std::isfinite(values)) return;
  const double in_bin = std::ceil(values / most_bins);
  bins_ = int(std::ceil(values / in_bin));
  step_ = in_bin * spacing;
  start_ = low_ - spacing / 2;
}

std::string histogram(const Series& series, const Axis& axis) {
  if (series.summary.count == 0) return "";
  std::vector<int> counts(std::size_t(axis.bins()));
  for (const double value : series.values) {
    if (std::isfinite(value)) ++counts[std::size_t(axis.bin_of(value))];
  }
  const double tallest = *std::max_element(counts.begin(), counts.end());
  const double width = 100.0 / axis.bins();
  const double inset = std::max(width * 0.08, (width - 8) / 2);
  std::string bars;
  for (std::size_t bin = 0; bin < counts.size(); ++bin) {
    if (counts[bin] == 0) continue;
    // Even one map in thousands must show.
    bars += fmt::format("M{0:.2f} 20v-{1:.1f}h{2:.2f}v{1:.1f}z", double(bin) * width + inset,
                        std::max(19 * counts[bin] / tallest, 0.8), width - 2 * inset);
  }
  return fmt::format(
      R"(<svg class="histogram" viewBox="0 0 100 20" preserveAspectRatio="none" role="img">)"
      R"(<title>From {} to {}, median {}</title><path d="{}"/>)"
      R"(<path class="mean" d="M{:.2f} 0v20"/></svg>)",
      rounded(series.summary.min), rounded(series.summary.max), rounded(series.summary.median),
      bars, 100 * axis.place_of(series.summary.mean));
}

std::string heat_map(const VariantResult& result, const Axis& across, const Axis& up) {
  constexpr double left = 42;
  constexpr double top = 6;
  constexpr double side = 200;
  std::vector<int> counts;
  count_pairs(result, across, up, counts);
  const double fullest = *std::max_element(counts.begin(), counts.end());
  const double width = side / across.bins();
  const double height = side / up.bins();

  std::string svg = fmt::format(
      R"(<svg class="heat" viewBox="0 0 244 240" role="img" aria-label="{0} against {1}">)"
      R"(<rect class="plot" x="{2}" y="{3}" width="{4}" height="{4}"/>)",
      escaped(up.metric()), escaped(across.metric()), left, top, side);
  for (int i = 0; i < int(counts.size()); ++i) {
    const int count = counts[std::size_t(i)];
    if (count == 0) continue;
    const int row = i / across.bins();
    svg += fmt::format(
        R"(<rect x="{:.2f}" y="{:.2f}" width="{:.2f}" height="{:.2f}" opacity="{:.2f}">)"
        "<title>{}</title></rect>",
        left + i % across.bins() * width, top + side - (row + 1) * height, width, height,
        0.1 + 0.9 * std::sqrt(count / fullest), counted(std::uint64_t(count), "map"));
  }
  const auto label = [&](double x, double y, std::string_view anchor, std::string_view text) {
    svg += fmt::format(R"(<text x="{}" y="{}" text-anchor="{}">{}</text>)", x, y, anchor,
                       escaped(text));
  };
  label(left, top + side + 15, "start", rounded(across.low()));
  label(left + side, top + side + 15, "end", rounded(across.high()));
  label(left + side / 2, top + side + 28, "middle", across.metric());
  label(left - 5, top + side, "end", rounded(up.low()));
  label(left - 5, top + 9, "end", rounded(up.high()));
  svg += "<g transform=\"rotate(-90)\">";
  label(-top - side / 2, left - 18, "middle", up.metric());
  return svg + "</g></svg>";
}

std::vector<std::string> telling_axes(const BenchResult& result) {
  std::vector<Axis> axes;
  std::vector<double> separations;
  for (const Metric& metric : result.metrics()) {
    const Axis axis(result, metric.name, 16);
    // A metric that one variant lacks would tell them apart best, and leave its plot empty.
    const auto lacks_it = [&](const VariantResult& of) {
      const Series* series = find_named(of.metrics, metric.name);
      return of.maps() > 0 && (!series || series->summary.count == 0);
    };
    if (axis.bins() == 1 || std::ranges::any_of(result.variants, lacks_it)) continue;
    axes.push_back(axis);
    separations.push_back(separation(result.variants, axis));
  }
  std::vector<std::string> best;
  double best_score = 0;
  for (std::size_t i = 0; i < axes.size(); ++i) {
    for (std::size_t j = i + 1; j < axes.size(); ++j) {
      const double score =
          entropy(result.variants, axes[i], axes[j]) + separations[i] + separations[j];
      if (score <= best_score) continue;
      best_score = score;
      best = {axes[i].metric(), axes[j].metric()};
    }
  }
  return best;
}

}  // namespace mapstage::report
