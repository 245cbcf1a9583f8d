// Maps with layers, from our JSON or from Tiled.
#pragma once

#include "mapstage/grid_file.hpp"

namespace mapstage {

struct MapFile {
  MapContext map;
  /// Whether Mapstage wrote it, so that it has all the ground that it is meant to have.
  bool ours = false;
  /// The meanings that block, by name and sorted. Empty for our JSON, which does not say.
  std::vector<std::string> blocking{};
};

/// Whether the extension is that of a map with layers, and not of a plain grid.
bool has_layers(std::string_view path);

/// `legend` says more about tiles that were drawn in Tiled. Throws ConfigError.
MapFile read_map_file(const std::string& path, const FileReader& files, const Legend& legend = {});

}  // namespace mapstage
