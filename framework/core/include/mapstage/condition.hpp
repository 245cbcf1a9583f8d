// A test on metrics, such as "route_length >= 90" or "loops > 0 or turns / route_length > 0.2".
#pragma once

#include <string>
#include <string_view>

#include "mapstage/expression.hpp"
#include "mapstage/registry.hpp"

namespace mapstage {

struct Condition {
  /// Those that it names, each once. They are the variables of `test`.
  std::vector<Metric> metrics;
  Expression test;

  /// Throws ConfigError. `where` is the place of the text.
  static Condition parse(std::string_view text, const Registry& registry,
                         const Location& where = {}, const Constants& constants = {});

  /// `values` are those of `metrics`. NaN, a metric's "no value", meets no comparison.
  bool holds(std::span<const double> values) const { return evaluate(test, values) != 0; }
  /// What `parse` turns back into this condition.
  std::string text() const { return spelling_of(test); }
};

}  // namespace mapstage
