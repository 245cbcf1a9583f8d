// A Godot TileSet, together with the Tileset that chooses among its tiles.
#pragma once

#include <map>
#include <memory>

#include "mapstage/map_art.hpp"
#include "tile_facts.hpp"

namespace mapstage::godot {

/// Gives the TileSet at a path. Throws ConfigError if there is none.
using TileSetLoader = std::function<Variant(const std::string& path)>;

struct Art {
  /// The art of the user's TileSet, which may be null, completed by the description at this path,
  /// which may be empty. Throws ConfigError.
  static Art from(const Variant& tile_set, const std::string& description, const FileReader& files,
                  const TileSetLoader& load);
  /// Makes a TileSet from a tileset's own images.
  static Art drawn_from(const MapArt& art, const TileSetLoader& load);

  std::shared_ptr<const Tileset> tileset;
  Variant tile_set;
  /// Whether `drawn_from` made the TileSet.
  bool made = false;
  Layout layout{};
  /// For each of `tileset->tiles()`.
  std::vector<TileFacts> facts{};
  /// Whether each navigation polygon covers its whole cell.
  bool whole_cells = true;
  /// For each art that reaches out of its cell, how far above that it reaches, in pixels.
  std::map<const TileArt*, int> rises{};
};

/// The art of each tile layer.
struct Arts {
  Art main;
  /// For the layers that have a TileSet of their own, whose layout is that of `main`.
  std::map<std::string, Art> by_layer{};

  const Art& of(const std::string& layer) const {
    const auto own = by_layer.find(layer);
    return own == by_layer.end() ? main : own->second;
  }
};

/// The built-in art is kept from its first use. Call this before the engine stops.
void release_builtin_art();

}  // namespace mapstage::godot
