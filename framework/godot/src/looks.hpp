// How the layers of a loaded Tiled map are shown: hidden, tinted, half clear or offset.
#pragma once

#include <array>
#include <map>

#include "mapstage/map_context.hpp"
#include "mapstage/projection.hpp"

namespace mapstage::godot {

struct Look {
  bool visible = true;
  /// In pixels.
  Position offset{};
  /// Red, green, blue and opacity, from 0 to 1.
  std::array<double, 4> tint{1, 1, 1, 1};

  friend bool operator==(const Look&, const Look&) = default;
};

/// By name, the layers that have another look than the plain one.
std::map<std::string, Look> looks_of(const MapContext& map);

}  // namespace mapstage::godot
