// Readers for the numbers in a request. Each throws ConfigError for one that is out of range.
#pragma once

#include "mapstage/pipeline.hpp"
#include "mapstage/setting_types.hpp"

namespace mapstage::preview {

inline int whole(Value value, int min, int max) { return Integer{min, max}.read(value); }

inline std::size_t step_of(const Value& request) {
  return request["step"].is_null() ? max_stages : whole(request["step"], 0, max_stages);
}

inline int coordinate_of(const Value& value) {
  constexpr int farthest = max_coordinate + max_map_side;
  return whole(value, -farthest, farthest);
}

inline Rect rect_of(const Value& window) {
  const auto length = [&](const char* key) { return whole(window[key], 0, 2 * max_map_side); };
  return {coordinate_of(window["x"]), coordinate_of(window["y"]), length("width"),
          length("height")};
}

}  // namespace mapstage::preview
