// Which art the meanings of a map's layer have.
#pragma once

#include <optional>
#include <span>

#include "mapstage/map_context.hpp"
#include "mapstage/tileset.hpp"

namespace mapstage {

/// By id in the layer's legend; null for a meaning that has no art and that no cell holds. If a
/// cell holds one, throws ConfigError, naming every such meaning of the whole map.
std::vector<const TileArt*> arts_of(const Tileset& tileset, const MapContext& map,
                                    const Tiles& layer);

/// The layer's cells without those that are blank, or that a large tile in another cell of their
/// footprint covers. Empty if that leaves out none.
std::optional<Mask> drawn_cells(const Tileset& tileset, const MapContext& map, const Tiles& layer,
                                std::span<const TileArt* const> arts);

}  // namespace mapstage
