// In a folder of its own, since Boost.Math is slow to compile.
#include "mapstage/statistics.hpp"

#include <algorithm>
#include <boost/math/distributions/binomial.hpp>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>

namespace mapstage {
namespace {

/// `long double` differs from platform to platform.
using InDoubles = boost::math::policies::policy<boost::math::policies::promote_double<false>>;

void sort_finite(std::vector<double>& values) {
  std::erase_if(values, [](double value) { return !std::isfinite(value); });
  std::sort(values.begin(), values.end());
}

double quantile_of(const std::vector<double>& sorted, double share) {
  const double place = share * double(sorted.size() - 1);
  const auto below = std::size_t(place);
  return std::lerp(sorted[below], sorted[std::min(below + 1, sorted.size() - 1)],
                   place - double(below));
}

}  // namespace

Summary Summary::of(std::vector<double> values) {
  sort_finite(values);
  if (values.empty()) return {};
  const auto count = double(values.size());
  // Summed from the lowest value, so that equal values have exactly that mean and no spread.
  double above = 0;
  for (const double value : values) above += value - values.front();
  const double mean = values.front() + above / count;
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  return {.count = values.size(),
          .mean = mean,
          .deviation = std::sqrt(squares / std::max(count - 1, 1.0)),
          .min = values.front(),
          .median = quantile_of(values, 0.5),
          .p95 = quantile_of(values, 0.95),
          .max = values.back()};
}

Estimate estimate_mean(std::vector<double> values, double risk) {
  const Summary summary = Summary::of(values);
  if (summary.count < 2) return {summary.mean};
  // Differences such as 0.3 - 0.2 and 0.2 - 0.1 are equal but for rounding.
  if (summary.deviation <= 1e-9 * std::abs(summary.mean))
    return estimate_median(std::move(values), risk);
  const auto count = double(summary.count);
  const boost::math::students_t_distribution<double, InDoubles> student(count - 1);
  const double margin =
      quantile(complement(student, risk / 2)) * summary.deviation / std::sqrt(count);
  return {summary.mean, summary.mean - margin, summary.mean + margin};
}

Estimate estimate_median(std::vector<double> values, double risk) {
  sort_finite(values);
  if (values.empty()) return {};
  const double median = quantile_of(values, 0.5);
  // How many values lie below the true median is a count of tosses of a fair coin.
  const boost::math::binomial_distribution<double, InDoubles> below(double(values.size()), 0.5);
  for (std::size_t cut = values.size() / 2; cut-- > 0;) {
    if (cdf(below, double(cut)) <= risk / 2)
      return {median, values[cut], values[values.size() - 1 - cut]};
  }
  return {median};
}

}  // namespace mapstage
