#include "picked_tiles.hpp"

#include <algorithm>
#include <bit>
#include <set>

#include "mapstage/json.hpp"
#include "mapstage/setting_types.hpp"
#include "mapstage/tileset_files.hpp"

namespace mapstage::godot {

Art art_with_picks(const Value& picks, const Variant& tile_set, const std::string& description,
                   const FileReader& files, const TileSetLoader& load) {
  if (!tile_set || picks.entries().empty()) return Art::from(tile_set, description, files, load);
  Value document = description.empty() ? Value::Table{{"name", "of the node"}}
                                       : tileset_description(description, files);
  if (document.find("tsx")) document.at("tsx") = FilePath::read(document.at("tsx"));
  for (const Entry& pick : picks.entries()) document.at("tiles").at(pick.name) = pick.value;
  const std::string name = "picked_tiles";
  const FileReader with_picks = [&](const std::string& path, std::size_t limit) {
    return path == name ? to_json(document) : files(path, limit);
  };
  try {
    return Art::from(tile_set, name, with_picks, load);
  } catch (const ConfigError& error) {
    // A mistake of the description's own is told with its line there.
    if (!description.empty()) Art::from(tile_set, description, files, load);
    std::vector<Problem> problems = error.problems();
    for (Problem& problem : problems) problem.where = Location::in(name);
    throw ConfigError(problems);
  }
}

Variant meanings_of(const MapContext& map, const Arts& arts) {
  Variant rows = Variant::array();
  std::set<std::pair<const Art*, std::string>> listed;
  for (const Layer* layer : map.layers_bottom_up()) {
    const auto* tiles = std::get_if<Tiles>(&layer->data);
    if (!tiles) continue;
    const Art& art = arts.of(layer->name);
    for (const Tile& tile : std::span(tiles->legend()).subspan(1)) {
      if (!listed.emplace(&art, tile.name).second) continue;
      const TileArt* found = art.tileset->art_or_fallback(tile.name, layer->name);
      const Variant row = Variant::dictionary();
      row.set("meaning", tile.name);
      row.set("layer", layer->name);
      row.set("missing", found == nullptr);
      rows.call("append", row);
      if (!found || found->choices.empty()) continue;
      const auto fullness = [](const TileChoice& choice) { return std::popcount(choice.links); };
      const AtlasTile shown = std::ranges::max(found->choices, {}, fullness).tile;
      row.set("source", shown.source);
      row.set("at", Cell{shown.x, shown.y});
    }
  }
  return rows;
}

}  // namespace mapstage::godot
