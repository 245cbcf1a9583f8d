// What a map remembers of the Tiled map that it was loaded from: the XML that Tiled saved, less the
// cells. Nothing in it is taken apart, so what Mapstage does not know comes out as it came in. The
// records layer `drawn` has rows of five kinds:
//   {map, xml}              the map. If it has groups, image layers or anything else among its
//                           layers, it holds them all, with <layer name="..."/> for each of ours;
//   {layer, xml}            a tile or object layer, whose objects are with its points or regions;
//   {tileset, xml, images}  a tileset, with its image files in base64;
//   {image, bytes}          the file of an image layer, in base64;
//   {cells, xml}            the cells of a piece's map, where its first tileset has others.
// So the map needs no other file, and its hash does not depend on where the files were.
#pragma once

#include "mapstage/map_art.hpp"
#include "tiled/objects.hpp"

namespace mapstage::tiled {

class Drawn {
 public:
  explicit Drawn(const MapContext& map);

  const std::vector<Tsx>& tilesets() const { return tilesets_; }
  /// Empty if the map was not drawn.
  Node map() const { return elements_.child("map"); }
  /// The file from which the paths in the map, its layers and its objects count; see
  /// file_properties.hpp.
  const std::string& origin() const { return origin_; }
  /// Within its groups. Empty if the layer was not drawn.
  Node layer(const std::string& name) const;
  /// The file of an image layer; null if it has none.
  const std::string* image(Node layer) const;

  /// One of the map's layers, or something that only the drawing has, such as an image layer.
  struct Item {
    const Layer* layer = nullptr;
    /// Within its groups. It may be empty for a layer.
    Node element;
  };
  /// All of those, bottom first.
  std::vector<Item> stack(const MapContext& map) const;

  struct Found {
    /// An index into `tilesets`.
    std::size_t tileset = 0;
    DrawnTile tile;
  };
  /// Empty for a meaning that is no drawn tile.
  std::optional<Found> find(std::string_view meaning) const;
  /// Whether a layer's legend has any.
  bool shows_in(const Tiles& tiles) const;

  /// Adds to `layer` the object that a point or region was, at its place. Its `gid` is still a
  /// meaning. The element is empty if the item was not drawn.
  Object add_object(Node layer, Cell cell, const Properties& properties,
                    const PixelGrid& grid) const;

 private:
  void add_outline(Node parent);

  std::vector<Tsx> tilesets_;
  std::string origin_;
  Document elements_;
  std::map<std::string, Node> layers_;
  /// All that is in the map's element and its groups, and the places there of our layers.
  std::vector<Node> outline_;
  std::map<std::string, std::size_t> places_;
  std::map<std::string, std::string, std::less<>> images_;
};

/// That of the drawing; `otherwise` for a map that has none.
Projection drawn_projection(const MapContext& map, const Projection& otherwise);
/// The row `cells` that a map with these rows needs as a piece. It is empty if it needs none.
Properties cells_row(const Records& rows);

/// The property of a point or region that holds the Tiled object it was, relative to its cell.
inline constexpr const char* drawn_object = "tiled";

}  // namespace mapstage::tiled
