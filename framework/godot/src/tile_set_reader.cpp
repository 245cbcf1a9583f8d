#include "tile_set_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "mapstage/names.hpp"
#include "mapstage/tileset_files.hpp"

namespace mapstage::godot {
namespace {

/// TileSet.CellNeighbor for square tiles, in the order of the bits of Links.
constexpr std::array peering_bits{12, 15, 0, 3, 4, 7, 8, 11};
/// In the order of TileSet.TerrainMode.
constexpr std::array terrain_modes{Autotile::blob, Autotile::corners, Autotile::sides};

/// "Border Tree" is border_tree.
std::string meaning_of(const Variant& name) {
  if (name.type() == GDEXTENSION_VARIANT_TYPE_NIL) return {};
  std::string meaning = lower_case(name.text());
  std::replace(meaning.begin(), meaning.end(), ' ', '_');
  return meaning;
}

/// The terrain set, and the terrain in it.
using TerrainId = std::pair<int, int>;

struct Terrain {
  std::string name;
  Autotile autotile = Autotile::none;
  Links links = links::all;
  std::optional<TerrainId> id;
};

/// A tile with no centre terrain belongs to the last terrain among its bits, since sets list the
/// ground before what lies on it.
Terrain terrain_of(const Variant& tile_set, const Variant& data) {
  const int set = data["terrain_set"].as<int>();
  if (set < 0) return {};
  std::array<int, peering_bits.size()> around{};
  for (std::size_t bit = 0; bit < around.size(); ++bit) {
    const bool valid = bool(data.call("is_valid_terrain_peering_bit", peering_bits[bit]));
    around[bit] = valid ? data.call("get_terrain_peering_bit", peering_bits[bit]).as<int>() : -1;
  }
  int terrain = data["terrain"].as<int>();
  if (terrain < 0) terrain = *std::max_element(around.begin(), around.end());
  if (terrain < 0) return {};

  unsigned joined = 0;
  for (std::size_t bit = 0; bit < around.size(); ++bit)
    joined |= unsigned{around[bit] == terrain} << bit;
  const int mode = tile_set.call("get_terrain_set_mode", set).as<int>();
  return {meaning_of(tile_set.call("get_terrain_name", set, terrain)),
          terrain_modes.at(std::size_t(mode)), Links(joined), TerrainId{set, terrain}};
}

class Reader {
 public:
  explicit Reader(const Variant& tile_set)
      : tile_set_(tile_set),
        meaning_layer_(tile_set.call("get_custom_data_layer_by_name", "meaning").as<int>()),
        physics_layers_(tile_set.call("get_physics_layers_count").as<int>()) {}

  void read_atlas(int id, const Variant& source) {
    const std::string source_name = meaning_of(source["resource_name"]);
    for (int index = 0, tiles = source.call("get_tiles_count").as<int>(); index < tiles; ++index) {
      const auto at = source.call("get_tile_id", index).as<Cell>();
      for (int each = 0; each < source.call("get_alternative_tiles_count", at).as<int>(); ++each) {
        const int alternative = source.call("get_alternative_tile_id", at, each).as<int>();
        read_tile({std::uint16_t(id), std::uint16_t(at.x), std::uint16_t(at.y),
                   std::uint16_t(alternative)},
                  source.call("get_tile_data", at, alternative), source_name);
      }
    }
  }

  std::vector<TileArt> arts() const {
    std::vector<TileArt> arts;
    for (const auto& [meaning, tiles] : found_) arts.push_back(art_of(meaning, tiles));
    return arts;
  }

 private:
  struct Found {
    TileChoice choice;
    Terrain terrain;
    bool navigable = false;
    bool collides = false;
  };

  void read_tile(AtlasTile tile, const Variant& data, const std::string& source_name) {
    const Terrain terrain = terrain_of(tile_set_, data);
    std::string meaning;
    if (meaning_layer_ >= 0)
      meaning = meaning_of(data.call("get_custom_data_by_layer_id", meaning_layer_));
    if (meaning.empty()) meaning = terrain.name;
    if (meaning.empty()) meaning = source_name;
    if (meaning.empty()) return;

    Found found{{tile, terrain.links, data["probability"].as<double>()}, terrain};
    for_each_navigation(tile_set_, data, [&](int, const Variant&) { found.navigable = true; });
    for (int layer = 0; layer < physics_layers_; ++layer) {
      if (data.call("get_collision_polygons_count", layer)) found.collides = true;
    }
    found_[meaning].push_back(found);
  }

  /// Where a meaning's tiles differ in navigation, or else in collision, the impassable ones are
  /// for blocked cells.
  static TileArt art_of(const std::string& meaning, std::vector<Found> tiles) {
    // Beside the first terrain of its own name, others are special looks, such as a bridge.
    std::optional<TerrainId> own;
    for (const Found& tile : tiles) {
      if (tile.terrain.name == meaning && (!own || tile.terrain.id < own)) own = tile.terrain.id;
    }
    std::erase_if(
        tiles, [&](const Found& tile) { return own && tile.terrain.id && tile.terrain.id != own; });

    const auto count = [&](bool Found::*flag) {
      return std::size_t(
          std::count_if(tiles.begin(), tiles.end(), [&](const Found& tile) { return tile.*flag; }));
    };
    const bool by_navigation = count(&Found::navigable) > 0;
    TileArt art{.meaning = meaning, .solid = count(&Found::collides) == tiles.size()};
    for (const Found& tile : tiles) {
      art.choices.push_back(tile.choice);
      art.choices.back().blocked = by_navigation ? !tile.navigable : tile.collides && !art.solid;
      art.autotile = std::max(art.autotile, tile.terrain.autotile);
    }
    return art;
  }

  const Variant& tile_set_;
  int meaning_layer_;
  int physics_layers_;
  std::map<std::string, std::vector<Found>> found_;
};

}  // namespace

void read_tile_set(const Variant& tile_set, int first_source, Tileset& tileset) {
  if (tile_set["tile_shape"]) {
    throw ConfigError(
        "the TileSet is isometric, half-offset or hexagonal: maps need its tile shape to be "
        "Square");
  }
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
    tileset.add(Atlas{
        .source = id, .name = fmt::format("source {}", id), .columns = grid.x, .rows = grid.y});
    if (is_atlas) reader.read_atlas(id, source);
  }
  for (TileArt& art : reader.arts()) tileset.add(std::move(art));
}

void guess_road(Tileset& tileset) {
  if (tileset.art("road")) return;
  std::vector<const TileArt*> terrains;
  for (const TileArt& art : tileset.arts()) {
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

Variant tile_data_of(const Variant& tile_set, AtlasTile tile) {
  const Cell at{tile.x, tile.y};
  const int alternative = tile.alternative % AtlasTile::flip_h;
  const Variant source = tile_set.call("has_source", tile.source)
                             ? tile_set.call("get_source", tile.source)
                             : Variant();
  if (!source || !source.call("has_tile", at) ||
      !source.call("has_alternative_tile", at, alternative)) {
    throw ConfigError(
        fmt::format("the TileSet has no tile [{}, {}] with alternative {} in source {}: create it, "
                    "or mend the tileset description",
                    at.x, at.y, alternative, tile.source));
  }
  return source.call("is_class", "TileSetAtlasSource")
             ? source.call("get_tile_data", at, alternative)
             : Variant();
}

}  // namespace mapstage::godot
