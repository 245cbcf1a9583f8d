// Tilesets from files.
#pragma once

#include <memory>

#include "mapstage/config_file.hpp"
#include "mapstage/format.hpp"
#include "mapstage/tileset.hpp"

namespace mapstage {

/// `name` is the path of a YAML description or of a Tiled tileset, or where there is no such file,
/// a built-in description such as "battle_tank". Both throw ConfigError.
Value tileset_description(const std::string& name, const FileReader& files);
Tileset load_tileset(const std::string& name, const FileReader& files);

/// The built-in art, which has a tile for every meaning. Its images are at builtin:// paths.
const std::shared_ptr<const Tileset>& builtin_tileset();

/// The tileset that the options name, or else the built-in one. For a format's `prepare`.
std::shared_ptr<const Tileset> tileset_of(const WriteOptions& options);

/// The same for pictures, where the built-in art also stands in for a tileset that lacks an image.
std::shared_ptr<const Tileset> picture_tileset_of(const WriteOptions& options);

}  // namespace mapstage
