// Our art as Tiled tilesets, whose classes are meanings.
#pragma once

#include <map>

#include "mapstage/tileset.hpp"
#include "tiled/element.hpp"

namespace mapstage::tiled {

/// The colour that Tiled shows a layer or a terrain of this name in.
std::string colour_for(std::string_view name);

/// The first art that has a tile.
struct Owner {
  const TileArt* art = nullptr;
  const TileChoice* choice = nullptr;
};

/// A tileset with no image file and no word of its tiles yet.
Document own_tsx(const Atlas& atlas, const Projection& projection);
/// Lets Tiled's terrain brush paint the meanings of an atlas.
void add_wang_sets(Node tsx, const Tileset& tileset, const Atlas& atlas);

/// Marks a tileset as ours, and gives each of its tiles what it lacks of its owner's. Returns the
/// class of every tile that has one, by id.
std::map<int, std::string> add_meanings(Node tsx, const std::map<int, Owner>& owners);

}  // namespace mapstage::tiled
