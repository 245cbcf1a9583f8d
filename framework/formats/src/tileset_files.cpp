#include "mapstage/tileset_files.hpp"

#include <algorithm>

#include "mapstage/image.hpp"
#include "mapstage/tileset_description.hpp"
#include "mapstage/wang_set.hpp"
#include "mapstage/yaml.hpp"

namespace mapstage {

Tileset load_tileset(const std::string& path, const FileReader& files) {
  const ArtFiles art{
      [&](const std::string& image) { return png_size(files(image, max_image_bytes), image); },
      [&](const std::string& tsx, Tileset& tileset) { read_tsx(tsx, files, tileset); }};
  if (const std::string extension = extension_of(path); extension == "tsx" || extension == "tsj") {
    Value description = Value::Table{{"tsx", path}};
    description.where = Location::in(path);
    return read_tileset(description, art);
  }
  return read_tileset(parse_yaml(files(path, max_yaml_bytes), path), art);
}

const std::shared_ptr<const Tileset>& builtin_tileset() {
  static const auto tileset = std::make_shared<const Tileset>(
      load_tileset("builtin://tilesets/builtin.yaml", with_builtin_files()));
  return tileset;
}

std::shared_ptr<const Tileset> tileset_of(const WriteOptions& options) {
  if (options.tileset.empty()) return builtin_tileset();
  return std::make_shared<const Tileset>(load_tileset(options.tileset, options.files));
}

std::shared_ptr<const Tileset> picture_tileset_of(const WriteOptions& options) {
  const std::shared_ptr<const Tileset> tileset = tileset_of(options);
  const auto lacks_image = [](const Atlas& atlas) { return atlas.image.empty(); };
  return std::any_of(tileset->atlases().begin(), tileset->atlases().end(), lacks_image)
             ? builtin_tileset()
             : tileset;
}

}  // namespace mapstage
