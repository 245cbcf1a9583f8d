// Tiles of a user's TileSet that collide on cells which the map takes for open.
#pragma once

#include <map>

#include "art.hpp"

namespace mapstage::godot {

/// By meaning in lower case, a message that names the setting which corrects it.
std::map<std::string, std::string> misfits_of(const Art& art, const Meanings& meanings);

}  // namespace mapstage::godot
