#include "ground/support/misread.hpp"

#include <algorithm>

#include "mapstage/grid_file.hpp"
#include "mapstage/names.hpp"
#include "mapstage/roles.hpp"
#include "mapstage/shapes.hpp"

namespace mapstage::stages {
namespace {

/// The XML that the map keeps of the drawing.
struct Kept {
  explicit Kept(const MapContext& map) {
    const auto add = [](std::string& to, const Properties& row, std::string_view key) {
      if (const Entry* xml = find_named(row, key)) to += xml->value.text();
    };
    const auto add_objects = [&](const auto& items) {
      for (const auto& item : items) {
        const std::size_t start = objects.size();
        add(objects, item.properties, "tiled");
        has_unsized = has_unsized || (objects.find(" gid=", start) != std::string::npos &&
                                      objects.find(" height=", start) == std::string::npos);
      }
    };
    for (const Properties& row : map.get<Records>(drawn_layer)) {
      const Entry* images = find_named(row, "images");
      add(images ? tilesets : layers, row, "xml");
      const auto is_shared = [](const Value& image) { return image.text().empty(); };
      shares_images =
          shares_images || (images && std::ranges::any_of(images->value.items(), is_shared));
    }
    for (const Layer& layer : map.layers()) {
      if (const auto* points = std::get_if<Points>(&layer.data)) add_objects(*points);
      if (const auto* regions = std::get_if<Regions>(&layer.data)) add_objects(*regions);
    }
  }

  std::string layers;
  std::string tilesets;
  std::string objects;
  /// Whether a tile object leaves its size to its tile.
  bool has_unsized = false;
  /// Whether tiles of a collection have one image file.
  bool shares_images = false;
};

bool has(const std::string& xml, std::initializer_list<std::string_view> marks) {
  return std::ranges::any_of(
      marks, [&](std::string_view mark) { return xml.find(mark) != std::string::npos; });
}

}  // namespace

std::string_view misread(const MapContext& map, std::string_view ground) {
  if (!map.find<Records>(drawn_layer) || !map.mask(Role::walkable)) return {};
  const auto* grass = map.find<Tiles>("grass");
  if (grass && !same_name(ground, "none") && !is_empty(tiled_cells(map) -= grass->used()))
    return "ground on the drawing's layer grass hid the layers below it";
  const Kept xml(map);
  if (has(xml.layers, {"<group", "<imagelayer"})) return "groups and image layers were dropped";
  if (has(xml.layers, {"<layer name="})) return "a layer could lose its name";
  if (xml.shares_images) return "tiles that share an image showed all of it";
  if (has(xml.objects, {"<item", "\"class\""})) return "lists and classes in properties were lost";
  if (has(xml.tilesets, {"<wangset name=\"Terrains\""})) return "old terrains were ignored";
  if (xml.has_unsized) return "a tile object with no size lay a cell too low";
  if (has(xml.objects, {" gid="}) &&
      has(xml.tilesets,
          {" objectalignment=", "<tileoffset", " type=", " class=", "<properties", "<objectgroup"}))
    return "tile objects took nothing from their tilesets";
  Mask beside_tiles = playing_area(map.frame()) -= *map.mask(Role::walkable);
  beside_tiles -= blocked_by_tiles(map);
  if (!is_empty(beside_tiles) &&
      (has(xml.layers, {" offsetx=", " offsety="}) || has(xml.tilesets, {"<objectgroup"}) ||
       has(xml.objects, {"\"blocks\"", "\"solid\"", "\"collides\"", "\"walkable\""})))
    return "objects, large tiles and moved layers did not block where they are drawn";
  return {};
}

}  // namespace mapstage::stages
