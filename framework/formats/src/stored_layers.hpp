// What our JSON and Tiled maps both store of a map, beside its cells.
#pragma once

#include "mapstage/map_context.hpp"

namespace mapstage {

/// A layer's name, kind, role and sources, and the legend of its tiles.
Value header_of(const Layer& layer);
/// Adds the empty layer that `header` describes. Other keys are left alone. Throws ConfigError.
Layer& add_layer(MapContext& map, const Value& header);

/// The meanings of the map's tiles, as a config gives them.
Value meanings_of(const MapContext& map);
/// `base`, changed by what `meanings_of` gave, or by null. Throws ConfigError.
std::shared_ptr<const Meanings> with_stored(const Meanings& base, Value stored);

// Release 0.1 stored neither roles nor what blocks, and other people's maps have no roles.

/// Gives a layer the role that its name or its tiles suggest. `drawn` says that it was drawn in
/// Tiled, so that it must keep its place in the drawing order.
void infer_role(Layer& layer, const MapContext& map, bool drawn);
/// Has tiles and points say whether they block, as far as `walkable` shows.
void infer_blocking(MapContext& map);

}  // namespace mapstage
