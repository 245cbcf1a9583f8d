// Questions about a map that go by role, and so have the same answers under any layer names.
#pragma once

#include <functional>

#include "mapstage/map_context.hpp"

namespace mapstage {

/// Sets or clears the cells that a layer marks. Fields and records mark none.
void mark(Mask& cells, const Layer& layer, bool on = true);
/// The same for the tiles, masks and points of a role.
void mark(Mask& cells, const MapContext& map, Role role, bool on = true);
Mask cells_of(const MapContext& map, Role role);
Mask cells_of(const MapContext& map, const Layer& layer);

/// Clears the cells that cannot be free: those of ways, things, spawns and safe areas.
void clear_taken(Mask& cells, const MapContext& map);

/// The cells of all routes.
Mask route_cells(const MapContext& map);

/// The cells that hold a tile of any layer.
Mask tiled_cells(const MapContext& map);

/// The cells with a tile that passes `test`, unless ground of a higher layer hides it.
Mask visible_cells(const MapContext& map,
                   const std::function<bool(const Layer&, const Tile&)>& test);

/// The cells on which a visible tile blocks. A way spans the ground below it.
Mask blocked_by_tiles(const MapContext& map);

/// The visible doors.
Mask door_cells(const MapContext& map);

/// The first of the cells, row by row.
std::optional<Cell> first_cell(const Mask& cells);

}  // namespace mapstage
