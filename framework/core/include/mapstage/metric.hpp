// Numbers that judge a map.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "mapstage/map_context.hpp"

namespace mapstage {

/// Computed from layers alone, so that every generator is judged alike.
struct Metric {
  std::string name;
  /// Its definition, in a sentence.
  std::string summary;
  /// The layers that a map must have.
  std::vector<LayerSpec> needs;
  /// Called from many threads, each with a map of its own. NaN means that this map has no such
  /// value, as there is no distance between spawns that are cut off from each other.
  std::function<double(const MapContext&)> measure;

  /// Whether maps with these layers can be measured.
  bool suits(std::span<const LayerSpec> layers) const;
  /// Throws ConfigError, naming what is missing, unless they can.
  void check(std::span<const LayerSpec> layers, const Location& where = {}) const;
  /// `measure`, but whatever it throws becomes a GenerationError that names the metric and seed.
  double of(const MapContext& map) const;
};

}  // namespace mapstage
