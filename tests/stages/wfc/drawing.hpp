// Maps of the wfc stage as rows of characters.
#pragma once

#include <algorithm>

#include "support/maps.hpp"

namespace mapstage::test {

using Rows = std::vector<std::string>;

/// `parameters` and then `wfc` with these settings, on a map with no spawns to keep open.
inline Pipeline wfc_of(Size size, const std::string& settings, const Files& files = {}) {
  return pipeline_from("stages: [{use: parameters, size: [" + std::to_string(size.width) + ", " +
                           std::to_string(size.height) + "]}, {use: wfc, keep_spawns: false, " +
                           settings + "}]",
                       files);
}

/// The first letter of each cell's meaning on a layer.
inline Rows initials(const MapContext& map, std::string_view layer = "ground") {
  const Tiles& ground = map.get<Tiles>(layer);
  Rows rows(std::size_t(map.frame().size.height));
  for (int y = 0; y < map.frame().size.height; ++y) {
    for (int x = 0; x < map.frame().size.width; ++x) rows[y] += ground.tile_at({x, y}).name.at(0);
  }
  return rows;
}

inline std::string joined(const Rows& rows) {
  std::string text;
  for (const std::string& row : rows) text += row + '\n';
  return text;
}

inline long count_of(const Rows& rows, char initial) {
  const std::string text = joined(rows);
  return long(std::count(text.begin(), text.end(), initial));
}

}  // namespace mapstage::test
