// Summing up measurements. Values that are not finite are left out throughout.
#pragma once

#include <cstddef>
#include <limits>
#include <vector>

namespace mapstage {

/// With no values, all but `count` are NaN.
struct Summary {
  static constexpr double none = std::numeric_limits<double>::quiet_NaN();

  std::size_t count = 0;
  double mean = none;
  /// The sample standard deviation.
  double deviation = none;
  double min = none;
  double median = none;
  double p95 = none;
  double max = none;

  static Summary of(std::vector<double> values);
};

/// A figure with its two-sided confidence interval. The ends are NaN if there are too few values.
struct Estimate {
  double value = Summary::none;
  double low = Summary::none;
  double high = Summary::none;

  bool excludes(double other) const { return other < low || other > high; }
};

/// The mean, with Student's t interval. `risk` is the chance that the interval misses.
///
/// For equal values that interval would be a point, however few they were. They get it only when
/// `estimate_median` would give it too.
Estimate estimate_mean(std::vector<double> values, double risk);

/// The median, with the interval of the sign test. That lies between two of the values, and
/// assumes nothing about their distribution.
Estimate estimate_median(std::vector<double> values, double risk);

}  // namespace mapstage
