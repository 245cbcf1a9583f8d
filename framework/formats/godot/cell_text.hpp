// The cells of a TileMapLayer as a scene spells them.
#pragma once

#include <string>

#include "mapstage/godot_data.hpp"

namespace mapstage {

/// Appends the base64 of `tile_map_data`. The rows of a large plane are shared among the cores.
void append_cells(std::string& out, const TileMapData& data);

}  // namespace mapstage
