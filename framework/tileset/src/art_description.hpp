// Reads the art of one meaning in a tileset description. Each function throws ConfigError.
#pragma once

#include "mapstage/settings.hpp"
#include "mapstage/tileset.hpp"

namespace mapstage {

inline constexpr Integer source_id{0, max_source};
inline constexpr Pair pixel_offset{{-max_cell_size, max_cell_size, "pixels"}};

/// Both give `tileset` the spans and offsets of the tiles that they read.
AtlasTile read_tile(Value& value, Tileset& tileset);
TileArt read_art(const Entry& entry, Tileset& tileset);

/// Checks the names of other art, which may come later in the description.
void check_names(const TileArt& art, const Tileset& tileset);

}  // namespace mapstage
