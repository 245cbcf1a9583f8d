// Tiled maps in and out.
#pragma once

#include "mapstage/format.hpp"
#include "mapstage/map_file.hpp"
#include "tiled/document.hpp"

namespace mapstage::tiled {

/// `map` is the outermost element of the file at `path`, and is changed. Throws ConfigError.
MapFile read_map(Node map, const std::string& path, const FileReader& files, const Legend& legend);

enum class Syntax { xml, json };

Writer prepare_writer(const WriteOptions& options, Syntax syntax);

}  // namespace mapstage::tiled
