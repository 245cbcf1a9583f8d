#pragma once

#include "tiled/element.hpp"

namespace mapstage::tiled {

/// Turns the terrains and Wang sets of Tiled 1.4 and earlier into today's terrain sets, as Tiled
/// does when it opens them. Throws ConfigError.
void upgrade_terrains(Node tileset);

}  // namespace mapstage::tiled
