#include "mapstage/tileset_files.hpp"

#include <algorithm>

#include "mapstage/image.hpp"
#include "mapstage/names.hpp"
#include "mapstage/tileset_description.hpp"
#include "mapstage/yaml.hpp"
#include "src/reading.hpp"
#include "tiled/wang_set.hpp"

namespace mapstage {

Value tileset_description(const std::string& name, const FileReader& files) {
  const std::string extension = extension_of(name);
  if (extension == "tsx" || extension == "tsj") {
    Value description = Value::Table{{"tsx", name}};
    description.where = Location::in(name);
    return description;
  }
  if (extension == "tres" || extension == "res") {
    throw ConfigError(
        "a Godot TileSet is read only as the tile_set of the add-on's node. Name a tileset "
        "description in its place, which says where the tiles are and may name the TileSet under "
        "its key `godot`",
        Location::in(name));
  }
  std::string bytes;
  try {
    bytes = files(name, max_yaml_bytes);
  } catch (const ConfigError& error) {
    if (!extension.empty()) throw;
    // A config's folder may have been put before the name.
    const std::string bare = lower_case(utf8_path(native_path(name).filename()));
    const std::vector<std::string> known{"battle_tank", "builtin", "isometric"};
    if (std::count(known.begin(), known.end(), bare) > 0)
      return tileset_description("builtin://tilesets/" + bare + ".yaml", with_builtin_files());
    throw ConfigError(
        fmt::format("{}. For a built-in tileset, {}", error.what(), suggest(bare, known)));
  }
  return parse_yaml(bytes, name);
}

Tileset load_tileset(const std::string& name, const FileReader& files) {
  const FileReader images = with_budget(files, 2 * max_image_bytes, "the images of the atlases");
  return read_tileset(
      tileset_description(name, files),
      {[&](const std::string& image) { return png_size(images(image, max_image_bytes), image); },
       [&](const std::string& tsx, Tileset& tileset) { read_tsx(tsx, files, tileset); },
       [&](const std::string& path) { return tileset_description(path, files); }});
}

const std::shared_ptr<const Tileset>& builtin_tileset() {
  static const auto tileset = std::make_shared<const Tileset>(
      load_tileset("builtin://tilesets/builtin.yaml", with_builtin_files()));
  return tileset;
}

std::shared_ptr<const Tileset> tileset_of(const WriteOptions& options) {
  if (options.tileset.empty()) return builtin_tileset();
  return std::make_shared<const Tileset>(
      load_tileset(options.tileset, with_builtin_files(options.files)));
}

std::shared_ptr<const Tileset> picture_tileset_of(const WriteOptions& options) {
  const std::shared_ptr<const Tileset> tileset = tileset_of(options);
  const auto lacks_image = [](const Atlas& atlas) { return atlas.image.empty(); };
  return std::any_of(tileset->atlases().begin(), tileset->atlases().end(), lacks_image)
             ? builtin_tileset()
             : tileset;
}

}  // namespace mapstage
