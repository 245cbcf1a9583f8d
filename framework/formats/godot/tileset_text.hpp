#pragma once

#include <span>
#include <string>

#include "art/sheet.hpp"

namespace mapstage {

/// A TileSet in the syntax of Godot's text resources.
struct TileSetText {
  /// The [sub_resource] sections that it refers to.
  std::string parts;
  /// Its own properties.
  std::string properties;
};

/// With the tiles of `sheets` alone, on cells of `grid` pixels.
TileSetText tileset_text(const Tileset& tileset, std::span<const Sheet> sheets, Size grid);

}  // namespace mapstage
