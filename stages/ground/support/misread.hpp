// Which Tiled maps revision 1 of `load` read otherwise, for a config that pins it.
#pragma once

#include <string_view>

#include "mapstage/map_context.hpp"

namespace mapstage::stages {

/// For `Run::corrects`; empty if `map`, which was just read from a Tiled file, is as it was. It
/// goes by what the drawing uses, and so may name a fault that happened to change nothing. `ground`
/// is what is to be laid below it.
std::string_view misread(const MapContext& map, std::string_view ground);

}  // namespace mapstage::stages
