// A tileset's art on cells of another size or shape, such as those of a loaded Tiled map.
#pragma once

#include <map>

#include "mapstage/map_art.hpp"

namespace mapstage {

/// By path, what makes an image when it is asked for. That may read the others.
using MadeFiles = std::map<std::string, std::function<std::string(const FileReader&)>>;
FileReader with_made(FileReader others, MadeFiles made);

/// `base` itself if it has these cells. Otherwise its tiles are scaled. On isometric cells,
/// orthogonal ground is laid flat and other art stands upright. Throws ConfigError for isometric
/// art on orthogonal cells.
MapArt fitted_art(MapArt base, const Projection& cells);

}  // namespace mapstage
