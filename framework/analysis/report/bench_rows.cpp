#include "bench_rows.hpp"

namespace mapstage::report {

std::vector<Figure> overview(const BenchResult& result) {
  using Result = const VariantResult&;
  std::vector<Figure> figures;
  const auto add_time = [&](const std::string& name, Series VariantResult::*time) {
    figures.push_back(
        {name + " median", [time](Result of) { return duration((of.*time).summary.median); }});
    figures.push_back(
        {name + " p95", [time](Result of) { return duration((of.*time).summary.p95); }});
  };
  const Variant& first = result.variants.front().variant;
  std::string varied;
  for (const std::size_t step : first.varied_steps)
    varied += (varied.empty() ? "" : "+") + first.pipeline.steps()[step].id;
  if (!varied.empty()) add_time(varied, &VariantResult::varied_time);
  add_time("pipeline", &VariantResult::pipeline_time);
  figures.push_back(
      {"failed seeds", [](Result of) { return std::to_string(of.failures.total()); }});
  figures.push_back({"distinct maps", [](Result of) { return std::to_string(of.distinct); }});
  figures.push_back({"difference", [](Result of) { return percent(of.difference); }});
  return figures;
}

std::string mean_and_spread(const Series* series) {
  if (!series || series->summary.count == 0) return "-";
  return rounded(series->summary.mean) + " ± " + rounded(series->summary.deviation);
}

double time_share(const VariantResult& result, std::size_t step) {
  double total = 0;
  for (const Series& time : result.step_times) total += time.summary.median;
  return total > 0 ? result.step_times[step].summary.median / total : Summary::none;
}

}  // namespace mapstage::report
