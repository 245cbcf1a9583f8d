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

/// With the tiles of `sheets` alone. `tiles` stand for those of `tileset.tiles()`.
TileSetText tileset_text(const Tileset& tileset, std::span<const AtlasTile> tiles,
                         std::span<const Sheet> sheets);

/// Appends the [sub_resource] of a texture that holds a PNG file. `name` is for errors.
void append_texture(std::string& out, std::string_view id, const std::string& png,
                    const std::string& name);

}  // namespace mapstage
