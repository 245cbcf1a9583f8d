// Comparing configs, or variants of one, on the same seeds.
#pragma once

#include <optional>

#include "mapstage/config_file.hpp"
#include "mapstage/scenario.hpp"
#include "mapstage/statistics.hpp"
#include "mapstage/survey.hpp"

namespace mapstage {

inline constexpr std::size_t max_bench_variants = 256;
/// Variants times seeds. Every measurement is kept, at about 200 bytes a map.
inline constexpr std::uint64_t max_bench_maps = 2'000'000;
/// The chance that all the intervals of a benchmark hold at once.
inline constexpr double bench_confidence = 0.95;

/// The values that one setting is to take.
struct Variation {
  /// As for `Config::set`; or `extends`; or `config`, whose values are whole configs.
  std::string key;
  Value::List values;

  /// Reads "ID.KEY=V1,V2,...", where each value is YAML. Throws ConfigError.
  static Variation parse(std::string_view text);
};

/// What is to be compared.
struct BenchPlan {
  /// As for `load_config`. A variation of `config` takes its place.
  std::string config{default_config};
  /// Made to every variant, as by `load_changed_config`.
  Value::Table changes{};
  std::vector<Variation> variations{};
  /// As for `select_metrics`. A variant gets those that suit it, and each must suit some variant.
  std::string metrics = "all";
  std::optional<Scenario> scenario{};
  FileReader files = read_disk_file;
};

struct Variant {
  /// Its value for each variation.
  Value::Table settings;
  Pipeline pipeline;
  /// The indices of the steps whose settings vary.
  std::vector<std::size_t> varied_steps;
  /// What is to be measured.
  std::vector<Metric> metrics{};

  /// What it was made from: see BenchPlan. `scenario` is a path, or empty.
  std::string config = "<config>";
  Value::Table changes{};
  std::string scenario{};
  /// As in " #2" if an earlier variant has the same settings, or else empty.
  std::string suffix{};

  /// As in "road.use=road_walk towers.count=4" or "a.yaml #2"; "default" if nothing varies.
  std::string name() const;
};

/// Every combination of the variations' values, the last changing fastest. Throws ConfigError if
/// one of them does not build.
std::vector<Variant> variants_of(const BenchPlan& plan, Registry registry);
/// The same for a config that is loaded already, so neither `config` nor `extends` can vary.
std::vector<Variant> variants_of(const Config& config, const Registry& registry,
                                 std::span<const Variation> variations,
                                 std::string_view metrics = "all");

/// 1..1000, or fewer where the maps are so large that a thousand would take long.
SeedRange default_bench_seeds(std::span<const Variant> variants);

/// A value for each seed, in order. It is NaN where the seed failed, or the map has no such value.
struct Series {
  std::string name;
  std::vector<double> values{};
  Summary summary{};
};

/// How a variant differs from the first one in one figure.
struct Comparison {
  /// A metric's name, "varied_time", "pipeline_time" or "failure_rate".
  std::string name;
  /// Times are compared by division, and the rest by subtraction.
  bool is_ratio = false;
  /// The seeds on which both have a value. No others count.
  std::size_t pairs = 0;
  Estimate estimate{};

  /// Whether chance could explain it.
  bool is_noise() const { return !estimate.excludes(is_ratio ? 1 : 0); }
};

/// How a variant fared. Times are in microseconds, and leave out metrics.
struct VariantResult {
  /// Before any seed is run.
  explicit VariantResult(Variant of);

  Variant variant;
  /// One for each step, named by its id. Under `require`, these time the attempt that passed.
  std::vector<Series> step_times;
  /// The sum of the varied steps; NaN if no step varies.
  Series varied_time{"varied_time"};
  /// With any retries.
  Series pipeline_time{"pipeline_time"};
  /// One for each of the variant's metrics.
  std::vector<Series> metrics;
  Failures failures;
  /// For each seed, 0 if it made a map, or else one more than what `Failures::add` returned.
  std::vector<std::uint8_t> outcomes;
  /// How many of the maps have different hashes.
  std::size_t distinct = 0;
  /// The mean `Footprint::difference` over the pairs among the first 64 seeds.
  double difference = Summary::none;
  /// Empty for the first variant.
  std::vector<Comparison> comparisons;

  std::size_t maps() const { return pipeline_time.summary.count; }
};

struct BenchResult {
  BenchResult() = default;
  /// Before any seed is run.
  BenchResult(const std::vector<Variant>& compared, const Survey& survey);

  /// The seeds that were run, which are fewer than asked for if it was cancelled.
  SeedRange seeds{};
  bool cancelled = false;
  std::vector<VariantResult> variants;

  /// Mapstage's.
  std::string version;
  /// The processor's model, or "unknown".
  std::string cpu;
  int jobs = 1;
  /// The variants take turns, with this many seeds each.
  std::uint64_t turn_length = 1;

  /// Every metric that some variant has, each once.
  std::vector<Metric> metrics() const;
};

/// Throws ConfigError past `max_bench_maps`, and Cancelled if not even one seed was finished.
BenchResult run_bench(const std::vector<Variant>& variants, const Survey& survey);

/// Fills in the variants' `comparisons`, as `run_bench` does. docs/benchmarking.md has the method.
void compare_variants(BenchResult& result);

}  // namespace mapstage
