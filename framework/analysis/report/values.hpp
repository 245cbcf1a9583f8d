// Parts of the JSON reports, as plain data.
#pragma once

#include <cmath>

#include "mapstage/bench.hpp"

namespace mapstage::report {

/// To the nanosecond, which is all that the clock knows.
inline double microseconds(double time) { return std::round(time * 1000) / 1000; }

Value::List failures_value(const Failures& failures);

/// An item of a benchmark's "variants".
Value variant_value(const VariantResult& result);

/// The figures of such an item in one flat table, under the names that CSV and conditions share.
/// Each is a double, and NaN if it has no value.
Value::Table figures_of(const Value& variant);

}  // namespace mapstage::report
