// Comparing variants of a config on the same seeds.
#pragma once

#include <functional>
#include <limits>

#include "mapstage/survey.hpp"

namespace mapstage {

inline constexpr std::size_t max_bench_variants = 256;
/// Variants times seeds. Every measurement is kept, at about 200 bytes a map.
inline constexpr std::uint64_t max_bench_maps = 2'000'000;

/// The values that one setting is to take.
struct Variation {
  /// As for `Config::set`, or `extends`.
  std::string key;
  Value::List values;

  /// Reads "ID.KEY=V1,V2,...", where each value is YAML. Throws ConfigError.
  static Variation parse(std::string_view text);
};

struct Variant {
  /// Its value for each variation.
  Value::Table settings;
  Pipeline pipeline;
  /// The indices of the steps whose settings vary.
  std::vector<std::size_t> varied_steps;
  /// What is to be measured.
  std::vector<Metric> metrics;

  /// As in "road.use=road_walk towers.count=4"; "default" if nothing varies.
  std::string name() const;
};

/// Gives the config to vary. `base` is a variant's `extends`, or null: see `load_config`.
using ConfigLoader = std::function<Config(const Value& base)>;

/// Every combination of the variations' values, the last changing fastest. `metrics` is as for
/// `select_metrics`. Throws ConfigError if one of them does not build.
std::vector<Variant> variants_of(const ConfigLoader& load, const Registry& registry,
                                 std::span<const Variation> variations,
                                 std::string_view metrics = "all");

/// 1..1000, or fewer where the maps are so large that a thousand would take long.
SeedRange default_bench_seeds(std::span<const Variant> variants);

/// Of the values that are finite. With none, all but `count` are NaN.
struct Summary {
  static constexpr double none = std::numeric_limits<double>::quiet_NaN();

  std::size_t count = 0;
  double mean = none;
  /// The sample standard deviation.
  double deviation = none;
  double min = none;
  double median = none;
  double p95 = none;
  double max = none;

  static Summary of(std::vector<double> values);
};

/// A value for each map that was made, in seed order.
struct Series {
  std::string name;
  std::vector<double> values{};
  Summary summary{};
};

/// How a variant fared. Times are in microseconds, and leave out metrics and failed seeds.
struct VariantResult {
  Variant variant;
  /// One for each step, named by its id. Under `require`, these time the attempt that passed.
  std::vector<Series> step_times{};
  /// The sum of the varied steps; empty if no step varies.
  Series varied_time{};
  /// With any retries.
  Series pipeline_time{};
  /// One for each of the variant's metrics.
  std::vector<Series> metrics{};
  Failures failures{};
  /// How many of the maps have different hashes.
  std::size_t distinct = 0;
  /// The mean `Footprint::difference` over the pairs among the first 64 seeds.
  double difference = Summary::none;

  std::size_t maps() const { return pipeline_time.values.size(); }
};

struct BenchResult {
  /// The seeds that were run, which are fewer than asked for if it was cancelled.
  SeedRange seeds;
  bool cancelled = false;
  std::vector<VariantResult> variants;

  /// Every metric that some variant has, each once.
  std::vector<Metric> metrics() const;
};

/// Throws ConfigError past `max_bench_maps`, and Cancelled if not even one seed was finished.
BenchResult run_bench(const std::vector<Variant>& variants, const Survey& survey);

}  // namespace mapstage
