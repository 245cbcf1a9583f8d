// -o NAME.world: a window of an endless world as many Tiled maps.
#pragma once

#include "command.hpp"
#include "mapstage/mapstage.hpp"

namespace mapstage::cli {

Option chunk_option();
Option part_option();

/// Whether an output is a .world. Throws ConfigError for options that do not go with that answer.
bool writes_world(const Arguments& arguments);

/// `pipeline` has no window: that of a .world may be larger than any map.
void write_world(const Arguments& arguments, const Pipeline& pipeline, const Seed& seed,
                 const WriteOptions& writing);

}  // namespace mapstage::cli
