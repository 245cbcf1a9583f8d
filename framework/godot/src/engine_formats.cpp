#include "engine_formats.hpp"

#include <fmt/format.h>

#include "mapstage/terrain_rules.hpp"
#include "scene_reader.hpp"

namespace mapstage::godot {
namespace {

/// Splits "rooms.tscn#Hall" at the sign that follows the file's name.
std::pair<std::string, std::string> file_and_node(const std::string& path) {
  const std::size_t sign = node_sign(path);
  return {path.substr(0, sign), sign == std::string::npos ? "" : path.substr(sign + 1)};
}

/// Gives `read` the resource, and names the file in the ConfigError that it throws.
template <class Read>
Drawing with_resource(const EngineSources& sources, const std::string& path, const char* type,
                      Read read) {
  const Variant resource = sources.resource(path);
  if (!resource || !resource.call("is_class", type))
    throw ConfigError(fmt::format("cannot read {}: there is no {} at that path", path, type));
  try {
    return read(resource);
  } catch (const ConfigError& error) {
    throw ConfigError(error.problems().front().message, Location::in(path));
  }
}

}  // namespace

std::string path_of_uid(const std::string& path) {
  if (!path.starts_with("uid://")) return path;
  const Variant uids = Variant::singleton("ResourceUID");
  const Variant id = uids.call("text_to_id", path);
  if (!uids.call("has_id", id))
    throw ConfigError(fmt::format("cannot read {}: no file of the project has that UID", path));
  return uids.call("get_id_path", id).text();
}

void add_engine_formats(Registry& registry, const EngineSources& sources) {
  const auto scene = [sources](const Import& file) {
    const auto parts = file_and_node(file.path);
    return with_resource(sources, parts.first, "PackedScene", [&](const Variant& resource) {
      TileMeanings tiles(sources.art(), file.files.meanings);
      return read_scene(branch_of(nodes_of(resource), parts.second), tiles, file);
    });
  };
  const auto tile_set = [sources](const Import& file) {
    return with_resource(sources, path_of_uid(file.path), "TileSet", [&](const Variant& resource) {
      TileMeanings tiles(sources.art(), file.files.meanings);
      return terrain_rules(tiles.tileset_of(resource), file);
    });
  };
  const auto by_uid = [](const Import& file) {
    const auto [uid, node] = file_and_node(file.path);
    const std::string path = path_of_uid(uid) + (node.empty() ? "" : "#" + node);
    return read_drawing({path, file.files, file.legend, file.part});
  };
  registry.add(Format{.name = "scene",
                      .summary = "The TileMapLayers and Marker2Ds of a Godot scene.",
                      .extensions = {"tscn", "scn"},
                      .read = scene});
  registry.add(Format{.name = "uid",
                      .summary = "A drawing of the project, by its UID.",
                      .extensions = {"uid"},
                      .read = by_uid});
  registry.add(
      Format{.name = "tile_set", .summary = "The terrains of a Godot TileSet.", .read = tile_set});
}

}  // namespace mapstage::godot
