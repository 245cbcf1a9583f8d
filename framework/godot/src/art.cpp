#include "art.hpp"

#include <fmt/format.h>

#include <mutex>
#include <optional>
#include <set>

#include "engine_files.hpp"
#include "mapstage/godot_data.hpp"
#include "mapstage/setting_types.hpp"
#include "mapstage/tileset_description.hpp"
#include "mapstage/tileset_files.hpp"
#include "tile_set_reader.hpp"

namespace mapstage::godot {
namespace {

/// Checks that the TileSet has every tile, and notes what they cover.
Art paired(std::shared_ptr<const Tileset> tileset, const Variant& tile_set, bool made) {
  Art art{std::move(tileset), tile_set, made, Layout(tile_set)};
  const Projection& projection = art.layout.projection();
  art.facts.resize(art.tileset->tiles().size());
  // The other tiles are markers, which only pictures show.
  std::set<TileIndex> known;
  const auto learn = [&](AtlasTile tile) -> const TileFacts& {
    const TileIndex index = art.tileset->index(tile);
    if (known.insert(index).second) art.facts[index] = TileFacts(tile_set, projection, tile);
    art.whole_cells = art.whole_cells && art.facts[index].whole_cell;
    return art.facts[index];
  };
  for (const TerrainGroup& group : art.tileset->terrain_groups()) {
    for (const TileChoice& choice : group.tiles) learn(choice.tile);
  }
  for (const TileArt& each : art.tileset->arts()) {
    for (const TileChoice& choice : each.choices) {
      const TileFacts& facts = learn(choice.tile);
      if (facts.overhangs(projection))
        art.rises[&each] = std::max(art.rises[&each], -facts.drawn.y);
    }
  }
  // A Tiled tileset does not say which tiles are ground, so `walkable` alone decides.
  if (made && std::ranges::none_of(art.tileset->arts(), &TileArt::ground)) {
    for (TileFacts& facts : std::span(art.facts).subspan(1)) facts.navigation = 1;
  }
  return art;
}

/// The TileSet takes the place of the description's atlases. It comes in as a Tiled tileset would,
/// so `like` can name its terrains.
Tileset read_over(const Variant& tile_set, Value description) {
  const Value::List& atlases = description["atlases"].items();
  Value first = atlases.empty() ? Value() : atlases.front()["source"];
  const int first_source = first.is_null() ? 0 : Integer{0, max_source}.read(first);
  if (const Value* layers = description.find("layers")) {
    throw ConfigError("`layers` cannot be used with a TileSet: give the node layer_tile_sets",
                      layers->where);
  }
  const Projection projection = Layout(tile_set).projection();
  description.erase("atlases");
  description.at("tile_size") = Value::List{projection.cell.width, projection.cell.height};
  description.at("orientation") = projection.isometric() ? "isometric" : "orthogonal";
  description.at("tsx") = "TileSet";
  const auto read = [&](const std::string& /*path*/, Tileset& tileset) {
    read_tile_set(tile_set, first_source, tileset);
    if (!description["tiles"].find("road")) guess_road(tileset);
  };
  Tileset tileset = read_tileset(description, {.read_tsx = read});
  add_spans(tile_set, tileset);
  return tileset;
}

/// Godot takes as long to load this TileSet as to show fifty battle maps, and would drop it along
/// with the last node that uses it, as when a game changes scenes.
struct {
  std::mutex mutex;
  std::optional<Art> art;
} builtin;

Art builtin_art(const FileReader& files, const TileSetLoader& load) {
  const std::lock_guard lock(builtin.mutex);
  if (!builtin.art) builtin.art = Art::drawn_from({builtin_tileset(), files}, load);
  return *builtin.art;
}

}  // namespace

void release_builtin_art() { builtin.art.reset(); }

Art Art::from(const Variant& tile_set, const std::string& description, const FileReader& files,
              const TileSetLoader& load) {
  if (description.empty() && !tile_set) return builtin_art(files, load);
  const Value document = description.empty() ? Value::Table{{"name", "of the node"}}
                                             : tileset_description(description, files);
  Variant resource = tile_set;
  if (const Value& path = document["godot"]; !resource && !path.is_null()) {
    try {
      resource = load(path.text());
    } catch (const ConfigError& error) {
      throw ConfigError(fmt::format("{}: mend the path, or give the node a tile_set", error.what()),
                        path.where);
    }
  }
  const bool stands_alone =
      !resource || document.find("tsx") != nullptr || !document.get<Value::Table>();
  auto tileset = std::make_shared<const Tileset>(stands_alone ? load_tileset(description, files)
                                                              : read_over(resource, document));
  return resource ? paired(std::move(tileset), resource, false)
                  : drawn_from({std::move(tileset), files}, load);
}

Art Art::drawn_from(const MapArt& art, const TileSetLoader& load) {
  const std::string path = cached_file("tileset.tres", godot_tileset_text(*art.tileset, art.files));
  return paired(art.tileset, load(path), true);
}

}  // namespace mapstage::godot
