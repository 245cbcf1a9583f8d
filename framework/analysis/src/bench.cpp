#include "mapstage/bench.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <numeric>
#include <utility>

#include "mapstage/keeper.hpp"
#include "mapstage/names.hpp"
#include "mapstage/parallel.hpp"
#include "mapstage/rules.hpp"
#include "src/cpu.hpp"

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
  // With retries or kept cells, the real work comes before the first hook. The steps are a replay.
  const bool replays = pipeline.retries() || (!pipeline.is_endless() &&
                                              pipeline.steps().back().about.name == keeper_stage);
  trial.pipeline_time =
      replays ? before_steps
              : std::accumulate(trial.step_times.begin(), trial.step_times.end(), before_steps);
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
  Tally(VariantResult& result, std::size_t seeds) : result_(result) {
    for_each_series([&](Series& series) { series.values.reserve(seeds); });
  }

  void add(const Trial& trial) {
    for_each_series([](Series& series) { series.values.push_back(Summary::none); });
    result_.outcomes.push_back(
        std::uint8_t(trial.failure ? result_.failures.add(*trial.failure) + 1 : 0));
    if (trial.failure) return;
    fill_last(result_.step_times, trial.step_times);
    fill_last(result_.metrics, trial.metrics);
    result_.pipeline_time.values.back() = trial.pipeline_time;
    if (!result_.variant.varied_steps.empty()) {
      double& sum = result_.varied_time.values.back() = 0;
      for (const std::size_t step : result_.variant.varied_steps) sum += trial.step_times[step];
    }
    hashes_.push_back(trial.hash);
    if (!trial.footprint) return;
    for (const Footprint& earlier : footprints_)
      differences_.push_back(earlier.difference(*trial.footprint));
    footprints_.push_back(*trial.footprint);
  }

  void finish() {
    for_each_series([](Series& series) { series.summary = Summary::of(series.values); });
    std::sort(hashes_.begin(), hashes_.end());
    result_.distinct = std::size_t(std::unique(hashes_.begin(), hashes_.end()) - hashes_.begin());
    result_.difference = Summary::of(differences_).mean;
  }

 private:
  template <class Visit>
  void for_each_series(Visit visit) {
    std::ranges::for_each(result_.step_times, visit);
    std::ranges::for_each(result_.metrics, visit);
    visit(result_.varied_time);
    visit(result_.pipeline_time);
  }

  static void fill_last(std::vector<Series>& series, const std::vector<double>& values) {
    for (std::size_t i = 0; i < values.size(); ++i) series[i].values.back() = values[i];
  }

  VariantResult& result_;
  std::vector<std::uint64_t> hashes_;
  std::vector<Footprint> footprints_;
  std::vector<double> differences_;
};

/// Long enough to warm the caches, and short enough that a passing load on the machine slows all
/// variants alike. Times are compared turn by turn, so even a short run needs many.
std::uint64_t turn_length_for(const std::vector<Variant>& variants, SeedRange seeds) {
  constexpr double longest = 16;
  constexpr double fewest_turns = 50;
  auto length = std::uint64_t(std::clamp(seeds.count() / fewest_turns, 1.0, longest));
  for (const Variant& variant : variants)
    length = std::min(length, chunk_size_for(variant.pipeline.frame()));
  return length;
}

/// One turn of each variant. The trials are by variant, and then by seed.
std::vector<std::vector<Trial>> take_turns(const std::vector<Variant>& variants, SeedRange seeds,
                                           const Survey& survey, MapContext& map) {
  const ThreadLimit one_thread(1);
  // Whoever comes later finds the caches warmer, so no variant has a fixed place.
  std::vector<std::size_t> order(variants.size());
  std::iota(order.begin(), order.end(), 0);
  Random(seeds.first).shuffle(order);
  std::vector<std::vector<Trial>> trials(variants.size());
  for (const std::size_t i : order) {
    seeds.for_each([&](std::uint64_t seed) {
      trials[i].push_back(run_trial(variants[i], seed, survey, map));
    });
  }
  return trials;
}

}  // namespace

VariantResult::VariantResult(Variant of) : variant(std::move(of)) {
  for (const Step& step : variant.pipeline.steps()) step_times.push_back({step.id});
  for (const Metric& metric : variant.metrics) metrics.push_back({metric.name});
}

BenchResult::BenchResult(const std::vector<Variant>& compared, const Survey& survey)
    : seeds(survey.seeds),
      variants(compared.begin(), compared.end()),
      version(MAPSTAGE_VERSION),
      cpu(cpu_model()),
      jobs(survey.jobs),
      turn_length(turn_length_for(compared, survey.seeds)) {}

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
  BenchResult result(variants, survey);
  std::vector<Tally> tallies;
  tallies.reserve(variants.size());
  for (VariantResult& each : result.variants)
    tallies.emplace_back(each, std::size_t(survey.seeds.count()));
  try {
    run_batch(survey.seeds, result.turn_length, survey.jobs, [&](SeedRange chunk, MapContext& map) {
      return [&, chunk, trials = take_turns(variants, chunk, survey, map)] {
        for (std::size_t i = 0; i < trials.size(); ++i) {
          for (const Trial& trial : trials[i]) tallies[i].add(trial);
        }
        result.seeds.last = chunk.last;
        if (survey.progress) survey.progress(chunk.count());
      };
    });
  } catch (const Cancelled&) {
    if (result.variants.front().outcomes.empty()) throw;
    result.cancelled = true;
  }
  for (Tally& tally : tallies) tally.finish();
  compare_variants(result);
  return result;
}

}  // namespace mapstage
