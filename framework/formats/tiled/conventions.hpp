// The properties and names in a Tiled file that mean something to Mapstage.
#pragma once

#include "tiled/element.hpp"

namespace mapstage::tiled {

/// What the properties `blocks`, `solid`, `collides` or `walkable` say, if there is one.
std::optional<bool> stated_blocking(Node node);

/// Whether all that is on a layer blocks, going by its properties and else by its name.
bool layer_blocks(Node layer);

/// Whether a meaning can be walked on whatever lies below it.
inline bool spans_gaps(std::string_view meaning) {
  return meaning == "road" || meaning == "bridge";
}

/// The properties in which a map that Mapstage wrote keeps what Tiled has no place for.
namespace own {
/// Of the map: how far the bounds reach past the playing area, as [left, top, right, bottom].
inline constexpr const char* border = "mapstage_border";
/// Of the map, before a layer's name: its records.
inline constexpr std::string_view records = "records:";
/// Of an object layer: points, paths, regions, or `walls` for what `walkable` alone knows of.
inline constexpr const char* kind = "mapstage_kind";
/// Of a tile layer: the meanings that block or do not, against their habit.
inline constexpr const char* blocks = "mapstage_blocks";
/// Of a tile layer: the tiles that have another meaning than their class.
inline constexpr const char* tiles = "mapstage_tiles";
/// Of a tileset: that its classes are meanings.
inline constexpr const char* tileset = "mapstage_meanings";
}  // namespace own

}  // namespace mapstage::tiled
