// The figures of a benchmark that the terminal and the page both show.
#pragma once

#include "mapstage/bench.hpp"
#include "text.hpp"

namespace mapstage::report {

/// A line of the overview: a label, and a way to fill it in for a variant.
struct Figure {
  std::string label;
  std::function<std::string(const VariantResult&)> text;
};

/// Times, failures and variety.
std::vector<Figure> overview(const BenchResult& result);

/// "mean ± deviation", or "-".
std::string mean_and_spread(const Series* series);

/// A step's share of the time of all steps, by their medians.
double time_share(const VariantResult& result, std::size_t step);

}  // namespace mapstage::report
