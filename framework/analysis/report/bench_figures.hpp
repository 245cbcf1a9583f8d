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

/// Times, failures and variety, and the maps' sizes if they differ.
std::vector<Figure> overview(const BenchResult& result);

/// Each figure in which some variant was compared with the first. Noise starts with `noise_mark`.
std::vector<Figure> changes(const BenchResult& result);
inline constexpr std::string_view noise_mark = "~";

/// The options that a variant was run with besides its own settings, as they would be typed.
std::string options_of(const Variant& variant);
std::string options_of(const BenchResult& result);
/// The configs, each once.
std::string subject_of(const BenchResult& result);
/// The version, the CPU and the threads.
std::string machine_of(const BenchResult& result);

/// "mean ± deviation", or "-".
std::string mean_and_spread(const Series* series);

/// A step's share of the time of all steps, by their medians.
double time_share(const VariantResult& result, std::size_t step);

}  // namespace mapstage::report
