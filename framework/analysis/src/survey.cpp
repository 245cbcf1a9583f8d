#include "mapstage/survey.hpp"

#include <algorithm>
#include <numeric>
#include <sstream>

#include "mapstage/names.hpp"
#include "mapstage/rules.hpp"

namespace mapstage {
namespace {

std::string pattern_of(const GenerationError& error) {
  std::string pattern = error.cause();
  std::erase_if(pattern, [](char c) { return (c >= '0' && c <= '9') || c == '-' || c == '.'; });
  return error.stage() + "\n" + pattern;
}

std::vector<Cell> cells_to_compare(Size size) {
  constexpr std::int64_t most = 4096;
  const std::int64_t area = std::int64_t{size.width} * size.height;
  // At random, because a regular lattice could fall in step with the walls of a maze.
  Random random(0);
  std::vector<Cell> cells;
  for (std::int64_t i = 0; i < std::min(area, most); ++i) {
    const std::int64_t index = area <= most ? i : random.below(area);
    cells.push_back({int(index % size.width), int(index / size.width)});
  }
  return cells;
}

}  // namespace

std::vector<Metric> select_metrics(std::string_view names, const Registry& registry,
                                   std::span<const LayerSpec> layers) {
  std::vector<Metric> metrics;
  const auto add = [&](const Metric& metric) {
    if (!find_named(metrics, metric.name)) metrics.push_back(metric);
  };
  std::string spaced(names);
  std::replace(spaced.begin(), spaced.end(), ',', ' ');
  std::istringstream words(spaced);
  for (std::string name; words >> name;) {
    if (same_name(name, "all")) {
      for (const Metric& metric : registry.metrics()) {
        if (metric.suits(layers)) add(metric);
      }
    } else {
      registry.metric(name).check(layers);
      add(registry.metric(name));
    }
  }
  return metrics;
}

std::size_t Failures::add(const GenerationError& error) {
  ++total_;
  std::string pattern = pattern_of(error);
  const auto index = std::size_t(std::ranges::find(patterns_, pattern) - patterns_.begin());
  if (index < causes_.size()) {
    ++causes_[index].count;
  } else if (index < most_causes) {
    causes_.push_back({error, 1});
    patterns_.push_back(std::move(pattern));
  }
  return index;
}

CheckResult check_seeds(const Pipeline& pipeline, const Survey& survey) {
  CheckResult result;
  const auto work = [&](SeedRange chunk, MapContext& map) -> Delivery {
    std::vector<GenerationError> errors;
    chunk.for_each([&](std::uint64_t seed) {
      try {
        run_checked(pipeline, seed, map, survey.cancelled);
      } catch (const GenerationError& error) {
        errors.push_back(error);
      }
    });
    return [&, chunk, errors = std::move(errors)] {
      for (const GenerationError& error : errors) result.failures.add(error);
      result.checked += chunk.last - chunk.first + 1;
      if (survey.progress) survey.progress(chunk.count());
    };
  };
  try {
    run_batch(survey.seeds, chunk_size_for(pipeline.frame()), survey.jobs, work);
  } catch (const Cancelled&) {
    result.cancelled = true;
  }
  return result;
}

Footprint::Footprint(const MapContext& map) {
  const std::vector<Cell> places = cells_to_compare(map.frame().size);
  cells_.resize(places.size());
  for (const Layer& layer : map.layers()) {
    const std::uint64_t salt = hash_text(layer.name);
    if (const auto* mask = std::get_if<Mask>(&layer.data)) {
      for (std::size_t i = 0; i < places.size(); ++i)
        cells_[i] += std::uint16_t(mask->test(places[i]) ? salt | 1 : 0);
    } else if (const auto* tiles = std::get_if<Tiles>(&layer.data)) {
      // By name, since the same meaning may have another id in another map.
      std::vector<std::uint16_t> hashes;
      for (const Tile& tile : tiles->legend())
        hashes.push_back(std::uint16_t(mix(salt + hash_text(tile.name))));
      for (std::size_t i = 0; i < places.size(); ++i) cells_[i] += hashes[tiles->get(places[i])];
    }
  }
}

double Footprint::difference(const Footprint& other) const {
  if (cells_.empty() || cells_.size() != other.cells_.size()) return 1;
  const int differing = std::inner_product(cells_.begin(), cells_.end(), other.cells_.begin(), 0,
                                           std::plus<>(), std::not_equal_to<>());
  return differing / double(cells_.size());
}

}  // namespace mapstage
