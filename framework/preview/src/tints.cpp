#include "tints.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>

#include "mapstage/roles.hpp"
#include "mapstage/shapes.hpp"

namespace mapstage::preview {

std::pair<int, int> range_of(const Field& field, Rect area) {
  int low = std::numeric_limits<int>::max();
  int high = std::numeric_limits<int>::min();
  const Rect cells = area.clipped(field.bounds());
  for (int y = cells.y; y < cells.bottom(); ++y) {
    for (const int value : field.row(y).subspan(cells.x - field.bounds().x, cells.width)) {
      low = std::min(low, value);
      high = std::max(high, value);
    }
  }
  return {std::min(low, high), high};
}

std::string pack_levels(const MapContext& map, const MapContext& home, const std::string& layer,
                        Rect window, int stride) {
  const Field* field = map.find<Field>(layer);
  const Mask* mask = map.find<Mask>(layer);
  if (!field && !mask) throw ConfigError(fmt::format("the map has no field or mask {}", layer));

  std::pair range{0, 1};
  Mask spared(map.frame().bounds);
  if (field) {
    range = range_of(*field, map.frame().area());
    // So that the colours of an endless world stay as they are while it is panned.
    if (const Field* first = home.frame().endless ? home.find<Field>(layer) : nullptr) {
      const auto [low, high] = range_of(*first, home.frame().area());
      range = {std::min(range.first, low), std::max(range.second, high)};
    }
    for (const Role role : {Role::way, Role::spawn}) mark(spared, map, role);
  }
  const std::int64_t low = range.first;
  const std::int64_t span = std::max<std::int64_t>(1, range.second - low);
  const auto level_of = [&](Rect block) -> std::int64_t {
    if (block.empty()) return 0;
    if (mask) return any_in(*mask, block) ? 255 : 0;
    if (any_in(spared, block)) return 0;
    return 1 + (field->get({block.x, block.y}) - low) * 254 / span;
  };

  const Rect area = field ? map.frame().area() : map.frame().bounds;
  const std::array<std::int32_t, 4> header{(window.width + stride - 1) / stride,
                                           (window.height + stride - 1) / stride, range.first,
                                           range.second};
  std::string bytes(reinterpret_cast<const char*>(header.data()), sizeof header);
  for (int y = window.y; y < window.bottom(); y += stride) {
    for (int x = window.x; x < window.right(); x += stride)
      bytes += char(level_of(Rect{x, y, stride, stride}.clipped(area)));
  }
  return bytes;
}

std::pair<Pipeline, std::size_t> selection_pipeline(Config config, const Registry& registry,
                                                    const std::string& id, const Value& selection) {
  const std::size_t index = config.index_of(id);
  const auto mask_called = [&](const std::string& name) {
    return StageConfig{Value::Table{
        {"id", name}, {"use", "mask"}, {"layer", selection_layer}, {"where", selection}}};
  };
  // The mask takes the stage's place and random stream, and the rest need not run, nor even work.
  // That will not do where later stages decide which attempt is kept.
  const auto has = [&](const char* key) { return !config.options[key].is_null(); };
  if (!has("require") && !has("max_attempts") && !has("keep")) {
    Config start = config;
    start.stages.resize(index);
    start.stages.push_back(mask_called(id));
    try {
      return {Pipeline(start, registry), index};
    } catch (const ConfigError& error) {
      if (error.problems().front().stage == id) throw;
    }
  }
  config.stages.insert(config.stages.begin() + std::ptrdiff_t(index),
                       mask_called(fmt::format("{} (selection)", id)));
  return {Pipeline(config, registry), index};
}

}  // namespace mapstage::preview
