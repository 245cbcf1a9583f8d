// What roles.hpp asks of a whole map, for one cell.
#pragma once

#include "mapstage/map_context.hpp"

namespace mapstage {

/// Calls `visit(layer, tile)` for the tiles of a cell that no higher ground hides, bottom first.
template <class Visit>
void for_each_visible(const MapContext& map, Cell cell, Visit visit) {
  const auto has_tile = [cell](const Layer& layer) {
    const auto* tiles = std::get_if<Tiles>(&layer.data);
    return tiles && tiles->used().test(cell);
  };
  const Layer* top_ground = nullptr;
  for_each_bottom_up(map.layers(), [&](const Layer& layer) {
    if (layer.role == Role::ground && has_tile(layer)) top_ground = &layer;
  });
  for_each_bottom_up(map.layers(), [&](const Layer& layer) {
    if (&layer == top_ground) top_ground = nullptr;
    if (!top_ground && has_tile(layer)) visit(layer, std::get<Tiles>(layer.data).tile_at(cell));
  });
}

/// A locked door is one too, though its layer is not among those that walls clear.
inline bool is_thing(const MapContext& map, const Layer& layer, const Tile& tile) {
  return layer.role == Role::thing || map.meanings().role_of(tile) == Role::thing;
}

/// Whether a point of this layer is one with the thing whose tile was generated on its cell.
inline bool goes_with_tile(const Layer& points) {
  return points.role == Role::thing || points.role == Role::landmark || points.role == Role::other;
}

/// As `blocked_by_tiles`.
inline bool is_blocked_by_tiles(const MapContext& map, Cell cell) {
  bool ground_blocks = false;
  bool is_spanned = false;
  bool raised_blocks = false;
  for_each_visible(map, cell, [&](const Layer& layer, const Tile& tile) {
    if (map.meanings().blocks(tile)) {
      (layer.role == Role::thing || layer.role == Role::way ? raised_blocks : ground_blocks) = true;
    } else if (layer.role == Role::way || map.meanings().role_of(tile) == Role::way) {
      is_spanned = true;
    }
  });
  return raised_blocks || (ground_blocks && !is_spanned);
}

/// Whether a way, a thing, a door or a safe area keeps things off a cell. Points are not looked at.
inline bool is_taken(const MapContext& map, Cell cell) {
  bool taken = false;
  for_each_visible(map, cell, [&](const Layer& layer, const Tile& tile) {
    const Meaning* meaning = map.meanings().find(tile.name);
    taken = taken || layer.role == Role::way || layer.role == Role::thing ||
            (meaning && (meaning->door || meaning->role != Role::ground));
  });
  for (const Layer& layer : map.layers()) {
    const auto* safe = layer.role == Role::safe ? std::get_if<Mask>(&layer.data) : nullptr;
    taken = taken || (safe && safe->test(cell));
  }
  return taken;
}

}  // namespace mapstage
