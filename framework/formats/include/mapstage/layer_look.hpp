// How the layers of a map that was loaded from Tiled are shown: hidden, tinted, half clear or
// offset.
#pragma once

#include <array>
#include <map>

#include "mapstage/map_context.hpp"
#include "mapstage/projection.hpp"

namespace mapstage {

/// With what a layer gets from the groups that it is in.
struct LayerLook {
  bool visible = true;
  /// In pixels on the screen.
  Position offset{};
  /// What red, green, blue and opacity are multiplied by, each from 0 to 1.
  std::array<double, 4> tint{1, 1, 1, 1};

  friend bool operator==(const LayerLook&, const LayerLook&) = default;
};

/// By name, the layers that have another look than the plain one. Throws ConfigError.
std::map<std::string, LayerLook> layer_looks(const MapContext& map);

}  // namespace mapstage
