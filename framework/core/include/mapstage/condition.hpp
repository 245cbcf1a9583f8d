// A test on a metric, such as "route_length >= 90".
#pragma once

#include <string>
#include <string_view>

#include "mapstage/registry.hpp"

namespace mapstage {

enum class Comparison { at_least, at_most, equal, unequal, above, below };

struct Condition {
  Metric metric;
  Comparison comparison = Comparison::at_least;
  double bound = 0;

  /// Reads "METRIC OPERATOR NUMBER". Throws ConfigError, at `where`.
  static Condition parse(std::string_view text, const Registry& registry,
                         const Location& where = {});

  /// NaN, a metric's "no value", meets no condition.
  bool holds(double value) const;
  /// What `parse` turns back into this condition.
  std::string text() const;
};

}  // namespace mapstage
