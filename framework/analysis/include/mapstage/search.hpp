// Finding the seeds that make the best maps.
#pragma once

#include <optional>

#include "mapstage/survey.hpp"

namespace mapstage {

inline constexpr int max_top = 100'000;
/// Each of the diverse maps is compared with every candidate.
inline constexpr int max_diverse_top = 500;
/// The diverse maps are picked from this many times as many of the best.
inline constexpr int diverse_pool_factor = 20;

struct Objective {
  Metric metric;
  bool maximize = true;
};

struct Query {
  /// A map must meet them all.
  std::vector<Condition> where{};
  /// Equal maps rank by seed. Without an objective all are equal, so the search ends as soon as it
  /// has enough.
  std::optional<Objective> objective{};
  int top = 10;
  /// Take the best map, and then each time the good one that is least like those taken.
  bool diverse = false;
  /// Measured as well, for the maps that are listed.
  std::vector<Metric> also{};
};

/// A query as a user types it.
struct QueryText {
  std::vector<std::string> where;
  std::optional<std::string> maximize;
  std::optional<std::string> minimize;
  std::optional<int> top;
  bool diverse = false;
  /// As for `select_metrics`.
  std::string metrics;
  /// Where the conditions come from, for messages.
  Location origin = Location::in("where");
};

/// Throws ConfigError.
Query query_of(const QueryText& text, const Registry& registry, const Pipeline& pipeline);

struct Found {
  std::uint64_t seed = 0;
  /// One for each of `SearchResult::metrics`.
  std::vector<double> values{};
};

struct SearchResult {
  /// The objective's metric, those of the conditions, and the rest.
  std::vector<Metric> metrics;
  /// The best first.
  std::vector<Found> best{};
  /// Seeds, counted from the first of the range.
  std::uint64_t scanned = 0;
  /// Those that met every condition and had a value for the objective.
  std::uint64_t matched = 0;
  /// For each condition, the maps for which it was the first one missed.
  std::vector<std::uint64_t> rejected{};
  Failures failures{};
  bool cancelled = false;
};

/// Its memory does not grow with the range. Throws ConfigError if a metric does not suit the
/// pipeline, or `top` is past its limit.
SearchResult run_search(const Pipeline& pipeline, const Query& query, const Survey& survey);

}  // namespace mapstage
