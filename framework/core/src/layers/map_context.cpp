#include "mapstage/map_context.hpp"

#include <fmt/format.h>

#include "mapstage/names.hpp"

namespace mapstage {
namespace {

template <std::size_t... Index>
void become(LayerData& data, Kind kind, std::index_sequence<Index...> /*kinds*/) {
  ((Index == std::size_t(kind) ? void(data.emplace<Index>()) : void()), ...);
}

}  // namespace

const Layer* MapContext::find_layer(std::string_view name) const {
  for (const Layer& layer : layers()) {
    if (layer.name == name) return &layer;
  }
  return nullptr;
}

void MapContext::throw_missing(std::string_view name, Kind kind) const {
  if (const Layer* layer = find_layer(name)) {
    throw ConfigError(fmt::format("the layer {} is of the kind {}, not {}", name,
                                  kind_name(layer->kind()), kind_name(kind)));
  }
  throw ConfigError(
      fmt::format("the map has no layer {}: {}", name, suggest(name, names_of(layers()))));
}

void MapContext::restart(const Frame& frame, Seed seed) {
  frame_ = frame;
  seed_ = std::move(seed);
  live_ = 0;
}

Layer& MapContext::add(const LayerSpec& spec) {
  if (live_ == layers_.size()) layers_.emplace_back();
  Layer& layer = layers_[live_];
  if (layer.name != spec.name) layer.name = spec.name;
  if (layer.kind() != spec.kind)
    become(layer.data, spec.kind, std::make_index_sequence<kind_names.size()>());
  std::visit(
      [this](auto& data) {
        if constexpr (requires { data.reset(Rect{}); }) {
          data.reset(frame_.bounds);
        } else {
          data.clear();
        }
      },
      layer.data);
  ++live_;
  return layer;
}

}  // namespace mapstage
