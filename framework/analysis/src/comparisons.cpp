// Compares each variant with the first, seed by seed.
#include <algorithm>
#include <cmath>

#include "mapstage/bench.hpp"
#include "mapstage/names.hpp"

namespace mapstage {
namespace {

/// A comparison that waits for its interval, which depends on how many others there are.
struct Paired {
  VariantResult* variant;
  Comparison comparison;
  /// What is compared on the seed with this index: a difference, or the logarithm of a ratio.
  std::function<double(std::size_t)> gap;
};

std::vector<double> gaps_of(const Paired& paired, std::size_t first, std::size_t end) {
  std::vector<double> gaps;
  for (std::size_t i = first; i < std::min(end, paired.variant->outcomes.size()); ++i) {
    if (const double gap = paired.gap(i); std::isfinite(gap)) gaps.push_back(gap);
  }
  return gaps;
}

/// A passing load on the machine slows a whole turn, so the times within one are not independent.
/// Each turn therefore counts once. Medians give a rare long wait no more weight than any other.
Estimate ratio_of(const Paired& paired, std::size_t turn_length, double risk) {
  std::vector<double> turns;
  for (std::size_t first = 0; first < paired.variant->outcomes.size(); first += turn_length)
    turns.push_back(Summary::of(gaps_of(paired, first, first + turn_length)).median);
  const Estimate logarithm = estimate_median(std::move(turns), risk);
  return {std::exp(logarithm.value), std::exp(logarithm.low), std::exp(logarithm.high)};
}

void pair_up(const VariantResult& first, VariantResult& other, std::vector<Paired>& all) {
  const auto add = [&](const std::string& name, bool is_ratio, auto gap) {
    Paired paired{&other, {name, is_ratio}, gap};
    paired.comparison.pairs = gaps_of(paired, 0, SIZE_MAX).size();
    if (paired.comparison.pairs > 0) all.push_back(std::move(paired));
  };
  for (const auto time : {&VariantResult::varied_time, &VariantResult::pipeline_time}) {
    add((other.*time).name, true, [&from = first.*time, &to = other.*time](std::size_t i) {
      return std::log(to.values[i] / from.values[i]);
    });
  }
  // The other figures leave failed seeds out, which could flatter a variant that fails the hard
  // ones.
  if (first.failures.total() + other.failures.total() > 0) {
    add("failure_rate", false, [&from = first.outcomes, &to = other.outcomes](std::size_t i) {
      return double(int{to[i] != 0} - int{from[i] != 0});
    });
  }
  for (const Series& to : other.metrics) {
    if (const Series* from = find_named(first.metrics, to.name))
      add(to.name, false, [from, &to](std::size_t i) { return to.values[i] - from->values[i]; });
  }
}

}  // namespace

void compare_variants(BenchResult& result) {
  std::vector<Paired> all;
  for (std::size_t i = 1; i < result.variants.size(); ++i)
    pair_up(result.variants.front(), result.variants[i], all);
  for (Paired& paired : all) {
    // Bonferroni's rule. Without it, one in twenty differences that are noise would look real.
    const double risk = (1 - bench_confidence) / double(all.size());
    paired.comparison.estimate = paired.comparison.is_ratio
                                     ? ratio_of(paired, std::size_t(result.turn_length), risk)
                                     : estimate_mean(gaps_of(paired, 0, SIZE_MAX), risk);
    paired.variant->comparisons.push_back(paired.comparison);
  }
}

}  // namespace mapstage
