// Charts as inline SVG. Their colour is the page's currentColor.
#pragma once

#include <string>

#include "mapstage/bench.hpp"

namespace mapstage::report {

/// A metric's range over all variants, cut into bins, so that their charts can be compared.
class Axis {
 public:
  Axis(const BenchResult& result, const std::string& metric, int most_bins);

  const std::string& metric() const { return metric_; }
  int bins() const { return bins_; }
  int bin_of(double value) const {
    return int(std::min(bins_ - 1.0, std::max(0.0, place_of(value) * bins_)));
  }
  /// From 0 to 1 along the axis.
  double place_of(double value) const { return (value - start_) / (step_ * bins_); }
  /// The lowest and highest values seen; NaN if there were none.
  double low() const { return low_; }
  double high() const { return high_; }

 private:
  std::string metric_;
  double low_ = Summary::none;
  double high_ = Summary::none;
  double start_ = 0;
  double step_ = 1;
  int bins_ = 1;
};

/// With a mark at the mean.
std::string histogram(const Series& series, const Axis& axis);

/// How many of the variant's maps fall at each pair of values.
std::string heat_map(const VariantResult& result, const Axis& across, const Axis& up);

/// The two metrics that best spread the maps out and tell the variants apart. Empty if fewer than
/// two vary.
std::vector<std::string> telling_axes(const BenchResult& result);

}  // namespace mapstage::report
