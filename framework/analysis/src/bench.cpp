#include "mapstage/bench.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <numeric>
#include <utility>

#include "mapstage/names.hpp"
#include "mapstage/rules.hpp"

namespace mapstage {
namespace {

using Clock = std::chrono::steady_clock;

/// All pairs of the maps of this many seeds are compared.
constexpr std::uint64_t seeds_compared = 64;

/// One variant on one seed.
struct Trial {
  std::optional<GenerationError> failure;
  std::vector<double> step_times;
  double pipeline_time = 0;
  std::vector<double> metrics;
  std::uint64_t hash = 0;
  std::optional<Footprint> footprint;
};

void run_timed(const Pipeline& pipeline, std::uint64_t seed, const Survey& survey, MapContext& map,
               Trial& trial) {
  Clock::time_point last;
  const auto lap = [&] {
    const Clock::time_point before = std::exchange(last, Clock::now());
    return std::chrono::duration<double, std::micro>(last - before).count();
  };
  double before_steps = 0;
  Hooks hooks{.cancelled = survey.cancelled};
  hooks.before_step = [&](std::size_t index) {
    if (index == 0) before_steps = lap();
  };
  hooks.after_step = [&](std::size_t index, const MapContext&) { trial.step_times[index] = lap(); };
  trial.step_times.resize(pipeline.steps().size());
  last = Clock::now();
  pipeline.run(seed, map, hooks);
  // With retries the real work comes before the first hook, and the steps are a replay.
  trial.pipeline_time = pipeline.retries() ? before_steps
                                           : std::accumulate(trial.step_times.begin(),
                                                             trial.step_times.end(), before_steps);
}

Trial run_trial(const Variant& variant, std::uint64_t seed, const Survey& survey, MapContext& map) {
  Trial trial;
  try {
    run_timed(variant.pipeline, seed, survey, map, trial);
    // Only a wrong map is made again, to find the stage that is to blame.
    if (!obeys_rules(variant.pipeline, map))
      run_checked(variant.pipeline, seed, map, survey.cancelled);
    trial.metrics.reserve(variant.metrics.size());
    for (const Metric& metric : variant.metrics) trial.metrics.push_back(metric.of(map));
    trial.hash = hash_map(map);
    if (seed - survey.seeds.first < seeds_compared) trial.footprint.emplace(map);
  } catch (const GenerationError& error) {
    trial.failure = error;
  }
  return trial;
}

/// Gathers a variant's trials, in seed order.
class Tally {
 public:
  explicit Tally(const Variant& variant) : result_{variant} {
    for (const Step& step : variant.pipeline.steps()) result_.step_times.push_back({step.id});
    for (const Metric& metric : variant.metrics) result_.metrics.push_back({metric.name});
  }

  void add(const Trial& trial) {
    if (trial.failure) return result_.failures.add(*trial.failure);
    append(result_.step_times, trial.step_times);
    append(result_.metrics, trial.metrics);
    result_.pipeline_time.values.push_back(trial.pipeline_time);
    if (!result_.variant.varied_steps.empty()) {
      double& sum = result_.varied_time.values.emplace_back();
      for (const std::size_t step : result_.variant.varied_steps) sum += trial.step_times[step];
    }
    hashes_.push_back(trial.hash);
    if (!trial.footprint) return;
    for (const Footprint& earlier : footprints_)
      differences_.push_back(earlier.difference(*trial.footprint));
    footprints_.push_back(*trial.footprint);
  }

  VariantResult finish() {
    const auto summarise = [](Series& series) { series.summary = Summary::of(series.values); };
    std::for_each(result_.step_times.begin(), result_.step_times.end(), summarise);
    std::for_each(result_.metrics.begin(), result_.metrics.end(), summarise);
    summarise(result_.varied_time);
    summarise(result_.pipeline_time);
    std::sort(hashes_.begin(), hashes_.end());
    result_.distinct = std::size_t(std::unique(hashes_.begin(), hashes_.end()) - hashes_.begin());
    result_.difference = Summary::of(differences_).mean;
    return std::move(result_);
  }

 private:
  static void append(std::vector<Series>& series, const std::vector<double>& values) {
    for (std::size_t i = 0; i < values.size(); ++i) series[i].values.push_back(values[i]);
  }

  VariantResult result_;
  std::vector<std::uint64_t> hashes_;
  std::vector<Footprint> footprints_;
  std::vector<double> differences_;
};

}  // namespace

Summary Summary::of(std::vector<double> values) {
  std::erase_if(values, [](double value) { return !std::isfinite(value); });
  if (values.empty()) return {};
  std::sort(values.begin(), values.end());
  const auto count = double(values.size());
  // Summed from the lowest value, so that equal values have exactly that mean and no spread.
  double above = 0;
  for (const double value : values) above += value - values.front();
  const double mean = values.front() + above / count;
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  const auto quantile = [&](double share) {
    const double place = share * (count - 1);
    const auto below = std::size_t(place);
    return std::lerp(values[below], values[std::min(below + 1, values.size() - 1)],
                     place - double(below));
  };
  return {.count = values.size(),
          .mean = mean,
          .deviation = std::sqrt(squares / std::max(count - 1, 1.0)),
          .min = values.front(),
          .median = quantile(0.5),
          .p95 = quantile(0.95),
          .max = values.back()};
}

std::vector<Metric> BenchResult::metrics() const {
  std::vector<Metric> all;
  for (const VariantResult& result : variants) {
    for (const Metric& metric : result.variant.metrics) {
      if (!find_named(all, metric.name)) all.push_back(metric);
    }
  }
  return all;
}

BenchResult run_bench(const std::vector<Variant>& variants, const Survey& survey) {
  if (const double maps = survey.seeds.count() * double(variants.size()); maps > max_bench_maps) {
    throw ConfigError(fmt::format(
        "that is {:.0f} maps, past a benchmark's limit of {}: give fewer seeds or variants", maps,
        max_bench_maps));
  }
  std::vector<Tally> tallies(variants.begin(), variants.end());
  // Variants take turns in short runs: long enough to warm the caches, and short enough that a
  // passing load on the machine slows all alike.
  std::uint64_t chunk_size = 16;
  for (const Variant& variant : variants)
    chunk_size = std::min(chunk_size, chunk_size_for(variant.pipeline.frame()));

  BenchResult result{survey.seeds};
  bool any = false;
  try {
    run_batch(survey.seeds, chunk_size, survey.jobs, [&](SeedRange chunk, MapContext& map) {
      std::vector<Trial> trials;
      for (const Variant& variant : variants) {
        chunk.for_each(
            [&](std::uint64_t seed) { trials.push_back(run_trial(variant, seed, survey, map)); });
      }
      return [&, chunk, trials = std::move(trials)] {
        const std::size_t each = trials.size() / tallies.size();
        for (std::size_t i = 0; i < trials.size(); ++i) tallies[i / each].add(trials[i]);
        result.seeds.last = chunk.last;
        any = true;
        if (survey.progress) survey.progress(chunk.count());
      };
    });
  } catch (const Cancelled&) {
    if (!any) throw;
    result.cancelled = true;
  }
  for (Tally& tally : tallies) result.variants.push_back(tally.finish());
  return result;
}

}  // namespace mapstage
