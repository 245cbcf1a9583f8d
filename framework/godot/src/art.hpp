// A Godot TileSet, together with the Tileset that chooses among its tiles.
#pragma once

#include <memory>

#include "binding/variant.hpp"
#include "mapstage/map_art.hpp"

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
  /// For each of `tileset->tiles()`, the navigation layers that it carries, as a bit mask.
  std::vector<std::uint32_t> navigation{};
  /// Whether each navigation polygon covers its whole cell.
  bool whole_cells = true;

  Cell tile_size() const { return tile_set["tile_size"].as<Cell>(); }
};

/// The built-in art is kept from its first use. Call this before the engine stops.
void release_builtin_art();

}  // namespace mapstage::godot
