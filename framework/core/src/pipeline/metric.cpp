#include "mapstage/metric.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace mapstage {
namespace {

const LayerSpec* first_missing(const Metric& metric, std::span<const LayerSpec> layers) {
  for (const LayerSpec& need : metric.needs) {
    const auto is_needed = [&](const LayerSpec& layer) {
      const bool by_role = need.role == Role::walkable && layer.role == need.role;
      return (by_role || layer.name == need.name) && layer.kind == need.kind;
    };
    if (std::none_of(layers.begin(), layers.end(), is_needed)) return &need;
  }
  return nullptr;
}

}  // namespace

bool Metric::suits(std::span<const LayerSpec> layers) const {
  return first_missing(*this, layers) == nullptr;
}

void Metric::check(std::span<const LayerSpec> layers, const Location& where) const {
  if (const LayerSpec* missing = first_missing(*this, layers)) {
    throw ConfigError(fmt::format("the metric {} needs the {} layer {}, which no stage creates: "
                                  "add such a stage, or choose another metric",
                                  name, kind_name(missing->kind), missing->name),
                      where);
  }
}

double Metric::of(const MapContext& map) const {
  try {
    return measure(map);
  } catch (const Cancelled&) {
    throw;
  } catch (const std::exception& error) {
    throw GenerationError("metric " + name, map.seed().text(), error.what());
  } catch (...) {
    throw GenerationError("metric " + name, map.seed().text(),
                          "it threw something that is no std::exception");
  }
}

}  // namespace mapstage
