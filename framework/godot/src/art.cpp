#include "art.hpp"

#include <fmt/format.h>

#include <cmath>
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

/// Within a pixel, as corners that were clicked in the editor are.
bool covers_cell(const Variant& polygon, Cell size) {
  const Variant vertices = polygon.call("get_vertices");
  bool covers = vertices.size() == 4;
  vertices.for_each([&](const Variant& vertex) {
    const auto [x, y] = vertex.as<Vector2>();
    covers = covers && std::abs(2 * std::abs(x) - float(size.x)) <= 2 &&
             std::abs(2 * std::abs(y) - float(size.y)) <= 2;
  });
  return covers;
}

/// Checks that the TileSet has every tile, and notes their navigation.
Art paired(std::shared_ptr<const Tileset> tileset, const Variant& tile_set, bool made) {
  Art art{std::move(tileset), tile_set, made};
  const Cell size = art.tile_size();
  const std::vector<AtlasTile>& tiles = art.tileset->tiles();
  art.navigation.resize(tiles.size());
  // The other tiles are markers, which only pictures show.
  std::set<std::uint64_t> placed;
  for (const TileArt& each : art.tileset->arts()) {
    for (const TileChoice& choice : each.choices)
      placed.insert(std::bit_cast<std::uint64_t>(choice.tile));
  }
  for (std::size_t index = 1; index < tiles.size(); ++index) {
    if (!placed.contains(std::bit_cast<std::uint64_t>(tiles[index]))) continue;
    for_each_navigation(
        tile_set, tile_data_of(tile_set, tiles[index]), [&](int layer, const Variant& polygon) {
          art.navigation[index] |=
              std::uint32_t(tile_set.call("get_navigation_layer_layers", layer).as<std::int64_t>());
          art.whole_cells = art.whole_cells && covers_cell(polygon, size);
        });
  }
  return art;
}

/// The TileSet takes the place of the description's atlases. It comes in as a Tiled tileset would,
/// so `like` can name its terrains.
Tileset read_over(const Variant& tile_set, Value description) {
  const Value::List& atlases = description["atlases"].items();
  Value first = atlases.empty() ? Value() : atlases.front()["source"];
  const int first_source = first.is_null() ? 0 : Integer{0, max_source}.read(first);
  description.erase("atlases");
  description.at("tsx") = "TileSet";
  const auto read = [&](const std::string& /*path*/, Tileset& tileset) {
    read_tile_set(tile_set, first_source, tileset);
    if (!description["tiles"].find("road")) guess_road(tileset);
  };
  return read_tileset(description, {.read_tsx = read});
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
