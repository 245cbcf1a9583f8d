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
  std::uint64_t seed = 0;

  friend bool operator<(Candidate a, Candidate b) {
    return a.cost != b.cost ? a.cost < b.cost : a.seed < b.seed;
  }
};

/// What became of one seed. At most one of the three is set.
struct Verdict {
  std::optional<double> cost{};
  std::optional<std::size_t> missed{};
  std::optional<GenerationError> failure{};
};

Verdict judge(const Pipeline& pipeline, const Query& query, std::uint64_t seed, const Hooks& hooks,
              MapContext& map) {
  try {
    pipeline.run(seed, map, hooks);
    for (std::size_t i = 0; i < query.where.size(); ++i) {
      if (!query.where[i].holds(query.where[i].metric.of(map))) return {.missed = i};
    }
    if (!query.objective) return {.cost = 0};
    const double value = query.objective->metric.of(map);
    if (std::isnan(value)) return {};
    return {.cost = query.objective->maximize ? -value : value};
  } catch (const GenerationError& error) {
    return {.failure = error};
  }
}

/// The best `wanted` candidates, best first. The counts go into `result`.
std::vector<Candidate> scan(const Pipeline& pipeline, const Query& query, const Survey& survey,
                            std::size_t wanted, SearchResult& result) {
  struct Enough {};
  // A heap with the worst on top.
  std::vector<Candidate> kept;
  const auto record = [&](const Verdict& verdict) {
    const std::uint64_t seed = survey.seeds.first + result.scanned++;
    if (verdict.failure) result.failures.add(*verdict.failure);
    if (verdict.missed) ++result.rejected[*verdict.missed];
    if (!verdict.cost) return;
    ++result.matched;
    const Candidate candidate{*verdict.cost, seed};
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
      bool cancelled = false;
      try {
        chunk.for_each([&](std::uint64_t seed) {
          verdicts.push_back(judge(pipeline, query, seed, hooks, map));
        });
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

/// A metric that throws here leaves a gap and a failure, so that the scan is not lost.
void measure_best(SearchResult& result, const Pipeline& pipeline, int jobs) {
  remake(result.best, pipeline, jobs, [&](std::size_t index, const MapContext& map) {
    Delivery delivery;
    for (const Metric& metric : result.metrics) {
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

std::vector<Metric> metrics_of(const Query& query, const Pipeline& pipeline) {
  std::vector<Metric> metrics;
  const auto add = [&](const Metric& metric) {
    metric.check(pipeline.layers());
    if (!find_named(metrics, metric.name)) metrics.push_back(metric);
  };
  if (query.objective) add(query.objective->metric);
  for (const Condition& condition : query.where) add(condition.metric);
  std::for_each(query.also.begin(), query.also.end(), add);
  return metrics;
}

}  // namespace

SearchResult run_search(const Pipeline& pipeline, const Query& query, const Survey& survey) {
  if (const int most = query.diverse ? max_diverse_top : max_top;
      query.top < 1 || query.top > most) {
    throw ConfigError(fmt::format("a {}search lists 1 to {} maps, not {}",
                                  query.diverse ? "diverse " : "", most, query.top));
  }
  SearchResult result{metrics_of(query, pipeline)};
  result.rejected.resize(query.where.size());
  const auto top = std::size_t(query.top);
  const std::size_t wanted = query.diverse ? top * diverse_pool_factor : top;
  for (const Candidate& candidate : scan(pipeline, query, survey, wanted, result))
    result.best.push_back({candidate.seed});
  if (result.best.size() > top) result.best = most_diverse(result.best, top, pipeline, survey.jobs);
  measure_best(result, pipeline, survey.jobs);
  return result;
}

}  // namespace mapstage
