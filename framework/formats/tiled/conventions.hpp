// The properties and names in a Tiled file that mean something to Mapstage.
#pragma once

#include "tiled/element.hpp"

namespace mapstage::tiled {

/// What the properties `blocks`, `solid`, `collides` or `walkable` say, if there is one.
std::optional<bool> stated_blocking(Node node);

/// What the properties of a layer say of all that is on it; or else true, if its group blocks.
std::optional<bool> said_of_layer(Node layer);
/// The same, or else true if the layer's name is one such as `walls`.
std::optional<bool> layer_blocks(Node layer);

/// The spawn that a name such as "Player Start" or "player-start" stands for, if any.
std::optional<std::string> spawn_named(std::string_view name);
/// The spawn that an object is, by its name, its class or its layer.
std::optional<std::string> spawn_of(Node object, std::string_view class_name);

/// The properties in which a map that Mapstage wrote keeps what Tiled has no place for.
namespace own {
/// Of the map, for games to read. Where the designer has one of that name, ours takes `prefix`.
inline constexpr std::array<std::string_view, 4> plain{"seed", "cell_size", "origin_x", "origin_y"};
inline constexpr std::string_view prefix = "mapstage_";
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
/// Of a tile layer: the cells whose tiles do not tell their meanings. See tiled/stored_layers.hpp.
inline constexpr const char* unshown = "mapstage_unshown";
/// Of a tile layer that is only to be seen: the layer that it is a plane of.
inline constexpr const char* plane = "mapstage_plane";
/// Of a tile layer: that it is hidden because its other planes show it.
inline constexpr const char* hidden = "mapstage_hidden";
/// Of the map: that its last column and row are only there for shifted planes.
inline constexpr const char* rim = "mapstage_rim";
/// Of the map: that it is a window of an endless world, and so its paths may go on past its edge.
inline constexpr const char* window = "mapstage_window";
/// Of a tileset: that its classes are meanings.
inline constexpr const char* tileset = "mapstage_meanings";
}  // namespace own

}  // namespace mapstage::tiled
