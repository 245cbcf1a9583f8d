// The tiles that a designer picks for meanings, and the list to pick for.
#pragma once

#include "art.hpp"

namespace mapstage::godot {

/// `Art::from`, with `picks` in place of the same entries of the description's `tiles`. They are
/// tiles of the node's TileSet, so they do not count without one.
Art art_with_picks(const Value& picks, const Variant& tile_set, const std::string& description,
                   const FileReader& files, const TileSetLoader& load);

/// A Dictionary for each meaning that the map's tile layers know: "meaning", "layer", "missing",
/// and unless it is missing or drawn as nothing, the "source" and "at" of one of its tiles.
Variant meanings_of(const MapContext& map, const Arts& arts);

}  // namespace mapstage::godot
