// A field or a mask as levels, which page/tint.js colours and lays over the map's picture.
#pragma once

#include <string>

#include "mapstage/pipeline.hpp"

namespace mapstage::preview {

/// The lowest and the highest value of a field in the playing area.
std::pair<int, int> range_of(const Field& field, Rect area);

/// Of the cells of `window`, in square blocks of `stride` cells a side:
///
///     4 numbers   of 32 bits: the blocks across and down, and the values of levels 1 and 255
///     bytes       for each block, row by row, its level; 0 leaves the picture as it is
///
/// A field's levels span its values in `home` and in `map`, and leave out ways and spawns. A block
/// that has any cell of a mask is at 255. Throws ConfigError for any other layer.
std::string pack_levels(const MapContext& map, const MapContext& home, const std::string& layer,
                        Rect window, int stride);

/// The mask that `selection_pipeline` makes.
inline constexpr std::string_view selection_layer = "(selection)";

/// A pipeline in which the step of the returned index keeps the cells that `selection` has when the
/// stage `id` of `config` starts. Throws ConfigError.
std::pair<Pipeline, std::size_t> selection_pipeline(Config config, const Registry& registry,
                                                    const std::string& id, const Value& selection);

}  // namespace mapstage::preview
