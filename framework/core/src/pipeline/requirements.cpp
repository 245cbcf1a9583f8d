#include "requirements.hpp"

#include <fmt/format.h>

#include <cmath>
#include <optional>

namespace mapstage {
namespace {

/// How one condition has fared.
struct Misses {
  int count = 0;
  /// For a comparison, its left side when that was nearest to its right, and how near.
  std::optional<double> nearest;
  double gap = 0;

  void add(const Expression& test, std::span<const double> values) {
    ++count;
    if (!is_comparison(test.op)) return;
    const double value = evaluate(test.operands[0], values);
    const double off = std::abs(value - evaluate(test.operands[1], values));
    if (std::isnan(off) || (nearest && off >= gap)) return;
    nearest = value;
    gap = off;
  }
};

/// A stage that fails this often before any map is finished will not do better later.
constexpr int hopeless_failures = 50;

std::string summary_of(std::span<const Condition> conditions, std::span<const Misses> misses) {
  std::string text;
  for (std::size_t i = 0; i < conditions.size(); ++i) {
    const Misses& missed = misses[i];
    if (missed.count == 0) continue;
    text += fmt::format("{} failed {} time{}", conditions[i].text(), missed.count,
                        missed.count == 1 ? "" : "s");
    if (is_comparison(conditions[i].test.op)) {
      text += missed.nearest ? fmt::format(" (the nearest was {:.7g})", *missed.nearest)
                             : " (it never had a value)";
    }
    text += "; ";
  }
  return text;
}

}  // namespace

std::uint64_t attempt_until_met(std::span<const Condition> conditions, int max_attempts,
                                const Seed& seed, const MapContext& map,
                                const std::function<void(std::uint64_t)>& make) {
  // A stream of its own, so that the retries of one seed are not the maps of the next.
  Random derived(seed.number(), hash_text("require"));
  std::vector<Misses> misses(conditions.size());
  std::optional<GenerationError> first_failure;
  int failures = 0;
  std::vector<double> values;

  for (int attempt = 0; attempt < max_attempts; ++attempt) {
    const std::uint64_t source = attempt == 0 ? seed.number() : derived.next();
    try {
      make(source);
    } catch (const FinalError&) {
      throw;
    } catch (const GenerationError& error) {
      if (!first_failure) first_failure = error;
      const bool always = ++failures == attempt + 1;
      // Without conditions, the user has asked for the retries in order to get past such failures.
      const int most =
          conditions.empty() ? max_attempts : std::min(hopeless_failures, max_attempts);
      if (always && failures == most) throw GenerationError(*first_failure);
      continue;
    }
    bool met = true;
    for (std::size_t i = 0; i < conditions.size(); ++i) {
      values.clear();
      for (const Metric& metric : conditions[i].metrics) values.push_back(metric.of(map));
      if (conditions[i].holds(values)) continue;
      misses[i].add(conditions[i].test, values);
      met = false;
    }
    if (met) return source;
  }

  std::string causes = summary_of(conditions, misses);
  if (first_failure) {
    causes += fmt::format("a stage failed in {} ({}: {}); ", failures, first_failure->stage(),
                          first_failure->cause());
  }
  throw GenerationError(
      "require", seed.text(),
      fmt::format("no map passed in {} attempt{}: {}loosen a condition, or raise max_attempts",
                  max_attempts, max_attempts == 1 ? "" : "s", causes));
}

}  // namespace mapstage
