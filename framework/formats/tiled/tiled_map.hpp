// Tiled maps in and out.
#pragma once

#include "mapstage/drawing.hpp"
#include "mapstage/tileset.hpp"
#include "tiled/document.hpp"

namespace mapstage::tiled {

/// `map` is the outermost element of the file, and is changed. Throws ConfigError.
MapFile read_map(Node map, const Import& file);

enum class Syntax { xml, json };

/// The cells of the Tiled map that is written for `map`, unless it has drawn tiles.
Projection written_cells(const Tileset& tileset, const MapContext& map);

Writer prepare_writer(const WriteOptions& options, Syntax syntax);

}  // namespace mapstage::tiled
