// The cells of a TileMapLayer as a scene spells them.
#pragma once

#include <span>
#include <string>

#include "mapstage/godot_data.hpp"

namespace mapstage {

/// How many threads are worth sharing a plane with these bounds.
std::size_t threads_for_cells(Rect bounds);

/// Appends the base64 of `tile_map_data`. `copies` are of one plane, one for each thread, and share
/// no cache.
void append_cells(std::string& out, std::span<const TileMapData> copies);

}  // namespace mapstage
