// Failing a build by the figures of a benchmark, as in "route_length < 0.9 *
// baseline.route_length".
#pragma once

#include "mapstage/bench.hpp"

namespace mapstage {

inline constexpr std::size_t max_baseline_bytes = 64 * mebibyte;

/// The JSON report of an earlier benchmark, from any release.
struct Baseline {
  std::string path;
  SeedRange seeds;
  Value report;

  /// Throws ConfigError.
  static Baseline read(const std::string& path, const FileReader& files = read_disk_file);
};

/// Conditions, none of which may hold for any variant.
class BenchGuard {
 public:
  /// `planned` is the result before any seed is run. Throws ConfigError for whatever is sure to be
  /// missing: a figure of a variant, a variant of the baseline, or a value there.
  BenchGuard(std::span<const std::string> conditions, const BenchResult& planned,
             const std::optional<Baseline>& baseline, const Location& where = {});

  /// What makes the baseline hard to compare with, such as other seeds.
  const std::vector<std::string>& warnings() const { return warnings_; }

  /// A line for each variant and condition that holds, or cannot be decided for lack of a value.
  std::vector<std::string> breaches(const BenchResult& result) const;

 private:
  struct Test {
    std::size_t variant;
    Expression condition;
    /// The condition's variables. Only the baseline's have their values yet.
    Value::Table figures;
  };

  void warn_of_changes(const BenchResult& planned, const Baseline& baseline);

  std::vector<Test> tests_;
  std::vector<std::string> warnings_;
};

}  // namespace mapstage
