#include "mapstage/search.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "mapstage/names.hpp"
#include "src/remake.hpp"

namespace mapstage {
namespace {

struct Candidate {
  /// The objective, signed so that lower is better.
  double cost = 0;
  Found found;

  friend bool operator<(const Candidate& a, const Candidate& b) {
    return a.cost != b.cost ? a.cost < b.cost : a.found.seed < b.found.seed;
  }
};

/// What became of one seed. At most one of the three is set.
struct Verdict {
  std::optional<Candidate> match{};
  std::optional<std::size_t> missed{};
  std::optional<GenerationError> failure{};
};

/// Judges seeds on one thread, and measures a metric once however often the query names it.
class Judge {
 public:
  /// `metrics` are the objective's and the conditions', in this order and each once.
  Judge(const Pipeline& pipeline, const Query& query, std::span<const Metric> metrics)
      : pipeline_(pipeline), query_(query), metrics_(metrics), values_(metrics.size()) {
    for (const Condition& condition : query.where) {
      std::vector<std::size_t>& indexes = tested_.emplace_back();
      for (const Metric& metric : condition.metrics)
        indexes.push_back(std::size_t(find_named(metrics, metric.name) - metrics.data()));
    }
  }

  Verdict operator()(std::uint64_t seed, const Hooks& hooks, MapContext& map) {
    std::fill(values_.begin(), values_.end(), std::nan(""));
    // A metric with no value nearly always ends the trial, so it is seldom measured again.
    const auto value = [&](std::size_t index) {
      return std::isnan(values_[index]) ? values_[index] = metrics_[index].of(map) : values_[index];
    };
    try {
      pipeline_.run(seed, map, hooks);
      for (std::size_t i = 0; i < tested_.size(); ++i) {
        operands_.clear();
        for (const std::size_t index : tested_[i]) operands_.push_back(value(index));
        if (!query_.where[i].holds(operands_)) return {.missed = i};
      }
      const double cost = !query_.objective ? 0 : query_.objective->maximize ? -value(0) : value(0);
      if (std::isnan(cost)) return {};
      return {.match = Candidate{cost, {seed, values_}}};
    } catch (const GenerationError& error) {
      return {.failure = error};
    }
  }

 private:
  const Pipeline& pipeline_;
  const Query& query_;
  std::span<const Metric> metrics_;
  /// For each condition, the indexes of its metrics.
  std::vector<std::vector<std::size_t>> tested_;
  std::vector<double> values_;
  std::vector<double> operands_;
};

/// The best `wanted` candidates, best first. The counts go into `result`, whose metrics are
/// so far those that the query judges by.
std::vector<Candidate> scan(const Pipeline& pipeline, const Query& query, const Survey& survey,
                            std::size_t wanted, SearchResult& result) {
  struct Enough {};
  // A heap with the worst on top.
  std::vector<Candidate> kept;
  const auto record = [&](const Verdict& verdict) {
    ++result.scanned;
    if (verdict.failure) result.failures.add(*verdict.failure);
    if (verdict.missed) ++result.rejected[*verdict.missed];
    if (!verdict.match) return;
    ++result.matched;
    const Candidate& candidate = *verdict.match;
    if (kept.size() == wanted) {
      if (kept.front() < candidate) return;
      std::pop_heap(kept.begin(), kept.end());
      kept.pop_back();
    }
    kept.push_back(candidate);
    std::push_heap(kept.begin(), kept.end());
    if (!query.objective && kept.size() == wanted) throw Enough();
  };

  // Short enough for the slowest stages to keep every thread busy and the progress moving.
  const std::uint64_t chunk_size = std::clamp<std::uint64_t>(
      (survey.seeds.last - survey.seeds.first) / 256, 1, chunk_size_for(pipeline.frame()));
  const Hooks hooks{.cancelled = survey.cancelled};
  try {
    run_batch(survey.seeds, chunk_size, survey.jobs, [&](SeedRange chunk, MapContext& map) {
      std::vector<Verdict> verdicts;
      verdicts.reserve(chunk_size);
      Judge judge(pipeline, query, result.metrics);
      bool cancelled = false;
      try {
        chunk.for_each([&](std::uint64_t seed) { verdicts.push_back(judge(seed, hooks, map)); });
      } catch (const Cancelled&) {
        cancelled = true;  // The seeds before it still count.
      }
      return [&, cancelled, verdicts = std::move(verdicts)] {
        std::for_each(verdicts.begin(), verdicts.end(), record);
        if (cancelled) throw Cancelled();
        if (survey.progress) survey.progress(double(verdicts.size()));
      };
    });
  } catch (const Cancelled&) {
    result.cancelled = true;
  } catch (const Enough&) {
    // No later seed could rank higher.
  }
  std::sort_heap(kept.begin(), kept.end());
  return kept;
}

/// Farthest-point sampling (Gonzalez, 1985), starting from the best. Keeps the order of `pool`.
std::vector<Found> most_diverse(const std::vector<Found>& pool, std::size_t count,
                                const Pipeline& pipeline, int jobs) {
  std::vector<Footprint> footprints(pool.size());
  remake(pool, pipeline, jobs, [&](std::size_t index, const MapContext& map) {
    footprints[index] = Footprint(map);
    return Delivery();
  });
  constexpr double taken = -1;
  // Each map's difference from the most similar one that was taken.
  std::vector<double> novelty(pool.size(), 1);
  for (std::size_t round = 0; round < count; ++round) {
    const auto next =
        std::size_t(std::max_element(novelty.begin(), novelty.end()) - novelty.begin());
    novelty[next] = taken;
    for (std::size_t i = 0; i < pool.size(); ++i)
      novelty[i] = std::min(novelty[i], footprints[i].difference(footprints[next]));
  }
  std::vector<Found> picked;
  for (std::size_t i = 0; i < pool.size(); ++i) {
    if (novelty[i] == taken) picked.push_back(pool[i]);
  }
  return picked;
}

/// Adds more metrics to the result. One that throws here leaves a gap and a failure, so that the
/// scan is not lost.
void measure_best(SearchResult& result, std::span<const Metric> more, const Pipeline& pipeline,
                  int jobs) {
  if (more.empty()) return;
  result.metrics.insert(result.metrics.end(), more.begin(), more.end());
  remake(result.best, pipeline, jobs, [&](std::size_t index, const MapContext& map) {
    Delivery delivery;
    for (const Metric& metric : more) {
      double& value = result.best[index].values.emplace_back(std::nan(""));
      try {
        value = metric.of(map);
      } catch (const GenerationError& error) {
        delivery = [&result, error] { result.failures.add(error); };
      }
    }
    return delivery;
  });
}

}  // namespace

Query query_of(const QueryText& text, const Registry& registry, const Pipeline& pipeline) {
  Query query;
  for (const std::string& condition : text.where)
    query.where.push_back(Condition::parse(condition, registry, text.origin, pipeline.constants()));
  if (text.maximize && text.minimize) throw ConfigError("give maximize or minimize, not both");
  if (text.maximize) query.objective = {registry.metric(*text.maximize), true};
  if (text.minimize) query.objective = {registry.metric(*text.minimize), false};
  query.top = text.top.value_or(query.top);
  query.diverse = text.diverse;
  query.also = select_metrics(text.metrics, registry, pipeline.layers());
  return query;
}

SearchResult run_search(const Pipeline& pipeline, const Query& query, const Survey& survey) {
  if (const int most = query.diverse ? max_diverse_top : max_top;
      query.top < 1 || query.top > most) {
    throw ConfigError(fmt::format("a {}search lists 1 to {} maps, not {}",
                                  query.diverse ? "diverse " : "", most, query.top));
  }
  SearchResult result;
  std::vector<Metric> more;
  const auto add = [&](const Metric& metric, std::vector<Metric>& to) {
    metric.check(pipeline.layers());
    if (!find_named(result.metrics, metric.name) && !find_named(more, metric.name))
      to.push_back(metric);
  };
  if (query.objective) add(query.objective->metric, result.metrics);
  for (const Condition& condition : query.where) {
    for (const Metric& metric : condition.metrics) add(metric, result.metrics);
  }
  for (const Metric& metric : query.also) add(metric, more);

  result.rejected.resize(query.where.size());
  const auto top = std::size_t(query.top);
  const std::size_t wanted = query.diverse ? top * diverse_pool_factor : top;
  for (const Candidate& candidate : scan(pipeline, query, survey, wanted, result))
    result.best.push_back(candidate.found);
  if (result.best.size() > top) result.best = most_diverse(result.best, top, pipeline, survey.jobs);
  measure_best(result, more, pipeline, survey.jobs);
  return result;
}

}  // namespace mapstage
