// What benchmarks and searches share: both go through many seeds and sum up what they meet.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "mapstage/batch.hpp"
#include "mapstage/pipeline.hpp"

namespace mapstage {

/// The metrics in "a,b,c", each once. "all" stands for every one that suits the layers. Throws
/// ConfigError for a name that is unknown or does not suit them.
std::vector<Metric> select_metrics(std::string_view names, const Registry& registry,
                                   std::span<const LayerSpec> layers);

/// Which seeds to go through, and how. The result never depends on `jobs`.
struct Survey {
  SeedRange seeds;
  int jobs = 1;
  /// Told how many more seeds are done, by one thread at a time.
  std::function<void(double)> progress{};
  /// Asked on every thread. True ends the survey with the results of the seeds so far, which are
  /// always an unbroken run from the first.
  std::function<bool()> cancelled{};
};

/// The seeds that failed for one cause.
struct Failure {
  /// That of the lowest seed, which reproduces it.
  GenerationError example;
  std::uint64_t count = 0;
};

/// Failed seeds by cause. Causes that differ only in their numbers are one.
class Failures {
 public:
  /// Further causes are counted in `total` alone, which keeps the memory constant.
  static constexpr std::size_t most_causes = 100;

  /// Returns the index of its cause, or `most_causes` if that is not kept.
  std::size_t add(const GenerationError& error);
  /// In the order first met.
  const std::vector<Failure>& causes() const { return causes_; }
  std::uint64_t total() const { return total_; }

 private:
  std::vector<Failure> causes_;
  /// One for each cause: its text without the numbers.
  std::vector<std::string> patterns_;
  std::uint64_t total_ = 0;
};

struct CheckResult {
  /// How many seeds were run, which is fewer than asked for if it was cancelled.
  std::uint64_t checked = 0;
  bool cancelled = false;
  /// The seeds on which a stage failed, or broke one of the rules in mapstage/rules.hpp.
  Failures failures{};
};

CheckResult check_seeds(const Pipeline& pipeline, const Survey& survey);

/// What a map looks like, in little memory: a hash of the tiles and masks at each cell of the
/// playing area, or at a fixed sample of 4,096 cells if there are more.
class Footprint {
 public:
  Footprint() = default;
  explicit Footprint(const MapContext& map);

  /// The share of cells at which two maps of the same size differ. A tile's variant does not count.
  double difference(const Footprint& other) const;

 private:
  std::vector<std::uint16_t> cells_;
};

}  // namespace mapstage
