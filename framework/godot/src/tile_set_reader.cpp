#include "tile_set_reader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "found_tiles.hpp"
#include "mapstage/tileset_files.hpp"
#include "tile_facts.hpp"

namespace mapstage::godot {
namespace {

/// TileSet.CellNeighbor for square tiles, in the order of the bits of Links. That enum goes round
/// in sixteenths, and a diamond's north lies two of those further.
constexpr std::array peering_bits{12, 15, 0, 3, 4, 7, 8, 11};
/// In the order of TileSet.TerrainMode.
constexpr std::array terrain_modes{Autotile::blob, Autotile::corners, Autotile::sides};

std::string meaning_of(const Variant& name) {
  return name.type() == GDEXTENSION_VARIANT_TYPE_NIL ? "" : as_meaning(name.text());
}

/// Those of a tile, which count from 1 as in a TerrainSet.
void read_terrains(const Variant& data, bool isometric, TileChoice& choice) {
  const auto counted = [](const Variant& terrain) {
    return std::uint8_t(std::clamp(terrain.as<int>() + 1, 0, 255));
  };
  choice.centre = counted(data["terrain"]);
  for (std::size_t bit = 0; bit < peering_bits.size(); ++bit) {
    const int neighbour = (peering_bits[bit] + (isometric ? 2 : 0)) % 16;
    if (data.call("is_valid_terrain_peering_bit", neighbour))
      choice.terrains[bit] = counted(data.call("get_terrain_peering_bit", neighbour));
  }
}

/// Among the alternatives of one tile. One with no terrain shows the same edges as another of its
/// meaning that is turned the same way. Sets leave the terrain off those for blocked cells, so that
/// Godot's own terrain tool does not paint them.
void share_terrains(std::span<FoundTile> alternatives) {
  for (FoundTile& tile : alternatives) {
    if (tile.set >= 0 || tile.meaning.empty()) continue;
    const auto twin = std::ranges::find_if(alternatives, [&](const FoundTile& other) {
      return other.set >= 0 && other.meaning == tile.meaning && other.turned == tile.turned;
    });
    if (twin == alternatives.end()) continue;
    tile.set = twin->set;
    tile.choice.centre = twin->choice.centre;
    tile.choice.terrains = twin->choice.terrains;
  }
}

class Reader {
 public:
  explicit Reader(const Variant& tile_set)
      : tile_set_(tile_set),
        isometric_(Layout(tile_set).projection().isometric()),
        meaning_layer_(tile_set.call("get_custom_data_layer_by_name", "meaning").as<int>()),
        physics_layers_(tile_set.call("get_physics_layers_count").as<int>()) {
    for (int set = 0; set < tile_set.call("get_terrain_sets_count").as<int>(); ++set) {
      const int mode = tile_set.call("get_terrain_set_mode", set).as<int>();
      TerrainSet& added = sets.emplace_back(TerrainSet{terrain_modes.at(std::size_t(mode))});
      for (int each = 0; each < tile_set.call("get_terrains_count", set).as<int>(); ++each)
        added.terrains.push_back({meaning_of(tile_set.call("get_terrain_name", set, each))});
    }
  }

  /// `grid` counts the columns and rows of the texture.
  void read_atlas(int id, const Variant& source, Cell grid) {
    const std::string source_name = meaning_of(source["resource_name"]);
    for (int index = 0, count = source.call("get_tiles_count").as<int>(); index < count; ++index) {
      const auto at = source.call("get_tile_id", index).as<Cell>();
      // Godot keeps the tiles that a smaller texture has left outside, and draws nothing for them.
      if (grid.x > 0 && (at.x >= grid.x || at.y >= grid.y)) continue;
      const std::size_t first = tiles.size();
      for (int each = 0; each < source.call("get_alternative_tiles_count", at).as<int>(); ++each) {
        const int alternative = source.call("get_alternative_tile_id", at, each).as<int>();
        read_tile({std::uint16_t(id), std::uint16_t(at.x), std::uint16_t(at.y),
                   std::uint16_t(alternative)},
                  source.call("get_tile_data", at, alternative), source_name);
      }
      share_terrains(std::span(tiles).subspan(first));
    }
  }

  std::vector<FoundTile> tiles;
  /// Their terrains, with no tiles yet.
  std::vector<TerrainSet> sets;

 private:
  void read_tile(AtlasTile tile, const Variant& data, const std::string& source_name) {
    FoundTile found{{.tile = tile, .weight = data["probability"].as<double>()}};
    found.set = data["terrain_set"].as<int>();
    if (found.set >= int(sets.size())) found.set = -1;
    if (found.set >= 0) read_terrains(data, isometric_, found.choice);
    if (meaning_layer_ >= 0)
      found.meaning = meaning_of(data.call("get_custom_data_by_layer_id", meaning_layer_));
    found.source_name = source_name;
    if (!found.meaning.empty())
      found.turned = {bool(data["flip_h"]), bool(data["flip_v"]), bool(data["transpose"])};
    for_each_navigation(tile_set_, data, [&](int, const Variant&) { found.navigable = true; });
    for (int layer = 0; layer < physics_layers_; ++layer) {
      if (data.call("get_collision_polygons_count", layer)) found.collides = true;
    }
    tiles.push_back(std::move(found));
  }

  const Variant& tile_set_;
  bool isometric_;
  int meaning_layer_;
  int physics_layers_;
};

}  // namespace

void read_tile_set(const Variant& tile_set, int first_source, Tileset& tileset) {
  std::vector<int> ids;
  for (int index = 0; index < tile_set.call("get_source_count").as<int>(); ++index) {
    ids.push_back(tile_set.call("get_source_id", index).as<int>());
  }
  std::stable_partition(ids.begin(), ids.end(), [&](int id) { return id == first_source; });

  Reader reader(tile_set);
  for (const int id : ids) {
    const Variant source = tile_set.call("get_source", id);
    const bool is_atlas = bool(source.call("is_class", "TileSetAtlasSource"));
    const Cell grid = is_atlas ? source.call("get_atlas_grid_size").as<Cell>() : Cell{};
    const Cell size = is_atlas ? source["texture_region_size"].as<Cell>() : Cell{};
    tileset.add(Atlas{.source = id,
                      .name = fmt::format("source {}", id),
                      .tile_size = {size.x, size.y},
                      .columns = grid.x,
                      .rows = grid.y});
    if (is_atlas) reader.read_atlas(id, source, grid);
  }
  add_found_tiles(std::move(reader.tiles), std::move(reader.sets), tileset);
}

void guess_road(Tileset& tileset) {
  if (tileset.art("road")) return;
  std::vector<const TileArt*> terrains;
  for (const std::string& key : tileset.keys()) {
    const TileArt& art = *tileset.art(key);
    if (art.autotile != Autotile::none && !builtin_tileset()->art(art.meaning))
      terrains.push_back(&art);
  }
  if (terrains.size() > 1)
    std::erase_if(terrains, [](const TileArt* art) { return art->autotile != Autotile::sides; });
  if (terrains.size() != 1) return;
  TileArt road = *terrains.front();
  road.meaning = "road";
  tileset.add(std::move(road));
}

void add_spans(const Variant& tile_set, Tileset& tileset) {
  for (const AtlasTile tile : std::vector(tileset.tiles())) {
    const Atlas* atlas = tileset.atlas(tile.source);
    if (!atlas || atlas->tile_size == Size{} || atlas->shapes.contains({tile.x, tile.y})) continue;
    const Variant source = tile_set.call("get_source", tile.source);
    if (!source.call("has_tile", Cell{tile.x, tile.y})) continue;
    const auto span = source.call("get_tile_size_in_atlas", Cell{tile.x, tile.y}).as<Cell>();
    if (span != Cell{1, 1}) tileset.set_shape(tile, {{span.x, span.y}});
  }
}

}  // namespace mapstage::godot
