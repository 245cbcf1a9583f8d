// What a map remembers of the Tiled map that it was loaded from. Its records layer `drawn` has
// rows of three kinds, each with the XML that Tiled saved:
//   {map, xml}              the map's own attributes and properties;
//   {layer, xml}            a layer's attributes and properties;
//   {tileset, xml, images}  a tileset, with its image files in base64.
// So the map needs no other file, and its hash does not depend on where the files were.
#pragma once

#include "mapstage/map_art.hpp"
#include "tiled/tsx.hpp"

namespace mapstage::tiled {

class Drawn {
 public:
  explicit Drawn(const MapContext& map);

  const std::vector<Tsx>& tilesets() const { return tilesets_; }
  /// Empty if the map was not drawn.
  Node map() const { return elements_.child("map"); }
  /// Empty if the layer was not drawn.
  Node layer(const std::string& name) const;
  /// The pixels of a cell in the drawing, if there is one.
  std::optional<Size> grid() const;

  struct Found {
    /// An index into `tilesets`.
    std::size_t tileset = 0;
    DrawnTile tile;
  };
  /// Empty for a meaning that is no drawn tile.
  std::optional<Found> find(std::string_view meaning) const;

  /// See `art_for`. The sheets of each tileset take consecutive source ids.
  MapArt art(const MapContext& map, MapArt base) const;

 private:
  std::vector<Tsx> tilesets_;
  Document elements_;
  std::map<std::string, Node> layers_;
};

/// The bits of an AtlasTile's alternative, in the order of `gid_flips`.
inline constexpr std::array atlas_flips{AtlasTile::flip_h, AtlasTile::flip_v, AtlasTile::transpose};

/// The property of a point or region that holds the Tiled object it was, relative to its cell.
inline constexpr const char* drawn_object = "tiled";

/// Tells apart the maps whose drawn art or colours differ.
std::uint64_t drawn_key(const MapContext& map);

}  // namespace mapstage::tiled
