#pragma once

#include <cmath>

#include "mapstage/mapstage.hpp"

namespace mapstage::bench {

/// As in the GDScript baseline, clusters grow with the area and the rest with its square root.
inline Config resized_config(const std::string& name, Size size) {
  Config config = load_config(name);
  config.set("parameters.size", Value::List{size.width, size.height});
  if (name == "battle_tank") {
    const double growth = size.width * size.height / (45.0 * 22.0);
    config.set("stones.clusters", int(8 * growth)).set("trees.clusters", int(5 * growth));
    config.set("road.waypoints", int(5 * std::sqrt(growth)));
    config.set("patrol.points", int(5 * std::sqrt(growth)));
    config.set("towers.count", int(8 * std::sqrt(growth)));
  }
  return config;
}

inline Pipeline resized(const std::string& name, Size size) {
  return {resized_config(name, size), builtin_registry()};
}

}  // namespace mapstage::bench
