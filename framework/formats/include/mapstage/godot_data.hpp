// Maps and tilesets in the forms that Godot 4.3 and later take in.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "mapstage/files.hpp"
#include "mapstage/tile_lookup.hpp"

namespace mapstage {

/// One plane of a tile layer as TileMapLayer.tile_map_data: a header, and then a record for each
/// used cell. It refers to the tileset and the map, which must outlive it unchanged.
class TileMapData {
 public:
  static constexpr std::size_t header_bytes = 2;
  static constexpr std::size_t cell_bytes = 12;

  /// `plane` is from `planes_of`.
  TileMapData(const Tileset& tileset, TileLookup plane)
      : TileMapData(tileset.tiles(), std::move(plane)) {}
  /// With other tiles in place of those of `Tileset::tiles()`.
  TileMapData(std::span<const AtlasTile> tiles, TileLookup plane)
      : tiles_(tiles.data()), bounds_(plane.bounds()), lookup_(std::move(plane)) {}
  /// The main plane. Throws ConfigError, naming it, for a meaning in use that has no tile.
  TileMapData(const Tileset& tileset, const MapContext& map, const Tiles& layer)
      : TileMapData(tileset, TileLookup(tileset, map, layer)) {}

  const TileLookup& plane() const { return lookup_; }
  /// See `TileLookup::unshared`.
  TileMapData unshared() const {
    TileMapData copy = *this;
    copy.lookup_ = lookup_.unshared();
    return copy;
  }
  /// Makes this cell Godot's (0, 0). Its cells have 16 bits, so a window of an endless world needs
  /// it.
  void set_origin(Cell origin) { origin_ = origin; }

  /// The bytes of `rows` rows from y = `top`, header included. The rows lie within its bounds.
  std::size_t size(int top, int rows) const;
  /// Fills the first `size(top, rows)` bytes of `out`, and returns that number.
  std::size_t write(int top, int rows, std::span<std::uint8_t> out) const;

  /// The same for the whole layer.
  std::size_t size() const { return size(bounds_.y, bounds_.height); }
  std::size_t write(std::span<std::uint8_t> out) const {
    return write(bounds_.y, bounds_.height, out);
  }

 private:
  const AtlasTile* tiles_;
  Rect bounds_;
  TileLookup lookup_;
  Cell origin_;
};

/// The layers on which navigation stays enabled: those with ground that lies on no other such
/// layer. Godot's navigation breaks where two layers have polygons on one cell.
std::vector<const Tiles*> navigation_layers(const Tileset& tileset, const MapContext& map);

/// A .tres file of a TileSet with collision, navigation, terrains and the custom data `meaning`.
/// Its images are inside it, so it loads from any folder and needs no import. `files` reads them.
/// Throws ConfigError for an atlas that has no image.
std::string godot_tileset_text(const Tileset& tileset, const FileReader& files);

}  // namespace mapstage
