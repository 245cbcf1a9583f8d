// Numbers that judge a map, and conditions on them.
#pragma once

#include <functional>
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
  /// Called from many threads, each with a map of its own.
  std::function<double(const MapContext&)> measure;
};

}  // namespace mapstage
