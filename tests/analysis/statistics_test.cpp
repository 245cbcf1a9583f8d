// The ends of the intervals are those of SciPy 1.10's ttest_1samp and binom.ppf.
#include <cmath>
#include <numbers>
#include <numeric>

#include "mapstage/bench.hpp"
#include "mapstage/names.hpp"
#include "support/catch.hpp"
#include "support/maps.hpp"

using namespace mapstage;
using namespace mapstage::test;

namespace {

bool agrees(double value, double wanted) { return std::abs(value / wanted - 1) < 1e-9; }

/// A benchmark of two variants, whose measurements the test makes up.
BenchResult made_up(std::size_t seeds, std::string_view metrics) {
  static const Variation twice{"config", {"battle_tank", "battle_tank"}};
  BenchResult result(
      variants_of({.variations = {twice}, .metrics = std::string(metrics)}, registry()),
      {{1, seeds}});
  for (VariantResult& each : result.variants) {
    each.outcomes.resize(seeds);
    each.varied_time.values.assign(seeds, Summary::none);
    each.pipeline_time.values.assign(seeds, Summary::none);
  }
  return result;
}

Comparison compared(BenchResult result, std::string_view name) {
  compare_variants(result);
  const Comparison* found = find_named(result.variants[1].comparisons, name);
  REQUIRE(found);
  return *found;
}

}  // namespace

TEST_CASE("a summary leaves out what has no value") {
  const Summary summary = Summary::of({9, 2, std::nan(""), 4, 4, 4, 5, 5, 7});
  CHECK(summary.count == 8);
  CHECK(summary.mean == 5);
  CHECK(summary.deviation == std::sqrt(32.0 / 7));
  CHECK(summary.min == 2);
  CHECK(summary.median == 4.5);
  CHECK(std::abs(summary.p95 - 8.3) < 1e-9);
  CHECK(summary.max == 9);
  CHECK(Summary::of({0.1, 0.1, 0.1}).deviation == 0);
  CHECK(std::isnan(Summary::of({}).mean));
}

TEST_CASE("a mean has Student's interval") {
  const Estimate eight = estimate_mean({2, 4, 4, 4, std::nan(""), 5, 5, 7, 9}, 0.05);
  CHECK(agrees(eight.low, 3.2125120822041073));
  CHECK(agrees(eight.high, 6.787487917795893));
  // With two values it is Cauchy's distribution, whose quantiles have a closed form.
  CHECK(agrees(estimate_mean({1, 3}, 0.001).high, 2 + 1 / std::tan(std::numbers::pi * 0.0005)));
}

TEST_CASE("one value, or a few equal ones, prove nothing") {
  CHECK(std::isnan(estimate_mean({}, 0.05).value));
  CHECK(estimate_mean({3}, 0.05).value == 3);
  CHECK(!estimate_mean({3}, 0.05).excludes(0));
  CHECK(!estimate_mean({0.3 - 0.2, 0.2 - 0.1}, 0.05).excludes(0));
  // Five tosses of a coin come out alike once in 16 times, and six once in 32.
  CHECK(!estimate_mean({3, 3, 3, 3, 3}, 0.05).excludes(0));
  CHECK(estimate_mean({3, 3, 3, 3, 3, 3}, 0.05).low == 3);
}

TEST_CASE("a median has the sign test's interval, whatever the tails") {
  std::vector<double> values(100);
  std::iota(values.begin(), values.end(), 1);
  values.back() = 1e300;
  const Estimate usual = estimate_median(values, 0.05);
  CHECK(std::vector{usual.low, usual.value, usual.high} == std::vector{40.0, 50.5, 61.0});
  CHECK(estimate_median(values, 0.001).low == 34);
}

TEST_CASE("variants are paired by seed, on the seeds where both have a value") {
  BenchResult result = made_up(6, "turns");
  const double none = Summary::none;
  result.variants[0].metrics[0].values = {100, none, 300, 400, 9000, 600};
  result.variants[1].metrics[0].values = {110, 200, 311, 409, none, 610};
  const Comparison turns = compared(result, "turns");
  CHECK(turns.pairs == 4);
  CHECK(turns.estimate.value == 10);
  CHECK(!turns.is_noise());
}

TEST_CASE("intervals widen with the number of comparisons") {
  BenchResult result = made_up(8, "turns,loops");
  for (const std::size_t metric : {0U, 1U}) {
    result.variants[0].metrics[metric].values.assign(8, 0);
    result.variants[1].metrics[metric].values = {2, 4, 4, 4, 5, 5, 7, 9};
  }
  CHECK(agrees(compared(result, "loops").estimate.low,
               estimate_mean({2, 4, 4, 4, 5, 5, 7, 9}, 0.025).low));
}

TEST_CASE("times that drift, stall and vary by turn raise few false alarms, and hide no change") {
  constexpr std::size_t seeds = 800;
  Random random(3);
  int false_alarms = 0;
  int found = 0;
  BenchResult result = made_up(seeds, "");
  for (int run = 0; run < 200; ++run) {
    for (VariantResult& each : result.variants) {
      double load = 1;
      for (std::size_t i = 0; i < seeds; ++i) {
        if (i % result.turn_length == 0) load = random.between(1000, 1200) / 1000.0;
        const double stall = random.chance(0.02) ? 1000 : 1;
        each.pipeline_time.values[i] = (10 + double(i) / 20) * load * stall;
      }
    }
    false_alarms += compared(result, "pipeline_time").is_noise() ? 0 : 1;
    for (double& time : result.variants[1].pipeline_time.values) time *= 1.1;
    found += compared(result, "pipeline_time").estimate.low > 1 ? 1 : 0;
  }
  CHECK(false_alarms <= 15);
  CHECK(found >= 195);
}
