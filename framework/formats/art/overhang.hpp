// Art that reaches past its cell, and must therefore be drawn in order.
#pragma once

#include "mapstage/map_context.hpp"
#include "mapstage/tileset.hpp"

namespace mapstage {

/// The pixels that any tile of a layer of tiles may cover if it lies on the cell (0, 0).
inline Rect reach_of(const Tileset& tileset, const Layer& layer) {
  Rect reach = tileset.projection().box(Cell{});
  for (const Tile& tile : std::span(std::get<Tiles>(layer.data).legend()).subspan(1)) {
    const TileArt* art = tileset.art_or_fallback(tile.name, layer.name);
    for (std::size_t i = 0; art && i < art->choices.size(); ++i)
      reach = reach.joined(tileset.drawn_rect(art->choices[i].tile));
  }
  return reach;
}

inline bool overhangs(const Tileset& tileset, const Layer& layer) {
  return reach_of(tileset, layer) != tileset.projection().box(Cell{});
}

}  // namespace mapstage
