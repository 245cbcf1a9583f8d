// The properties and names in a Tiled file that mean something to Mapstage.
#pragma once

#include "tiled/element.hpp"

namespace mapstage::tiled {

/// What the properties `blocks`, `solid`, `collides` or `walkable` say, if there is one.
std::optional<bool> stated_blocking(Node node);

/// Whether all that is on a layer blocks, going by its properties and else by its name.
bool layer_blocks(Node layer);

/// The properties in which a map that Mapstage wrote keeps what Tiled has no place for.
namespace own {
/// Of the map: how far the bounds reach past the playing area, as [left, top, right, bottom].
inline constexpr const char* border = "mapstage_border";
/// Of the map, before a layer's name: its records.
inline constexpr std::string_view records = "records:";
/// Of the map: see tiled/stored_layers.hpp.
inline constexpr const char* layers = "mapstage_layers";
inline constexpr const char* meanings = "mapstage_meanings";
/// Of an object layer: points, paths or regions; or `walls` or `gaps`, for the cells where
/// `walkable` differs from what is drawn.
inline constexpr const char* kind = "mapstage_kind";
/// Of a tile layer from release 0.1: the tiles that block or do not, against their meanings.
inline constexpr const char* blocks = "mapstage_blocks";
/// Of a tile layer: the tiles that have another meaning than their class.
inline constexpr const char* tiles = "mapstage_tiles";
/// Of a tileset: that its classes are meanings.
inline constexpr const char* tileset = "mapstage_meanings";
}  // namespace own

}  // namespace mapstage::tiled
