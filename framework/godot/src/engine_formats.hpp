// The formats that only the engine can read: scenes, TileSets, and any drawing by its uid://.
#pragma once

#include "art.hpp"
#include "mapstage/registry.hpp"

namespace mapstage::godot {

/// What they ask of the generator, while it builds a pipeline.
struct EngineSources {
  /// The resource at a path, or null if there is none. Throws ConfigError if it is not loaded yet.
  std::function<Variant(const std::string& path)> resource;
  /// The node's art, or null.
  std::function<const Art*()> art;
};

void add_engine_formats(Registry& registry, const EngineSources& sources);

/// The res:// path of a uid://, and any other path as it is. Throws ConfigError if it is unknown.
std::string path_of_uid(const std::string& path);

}  // namespace mapstage::godot
