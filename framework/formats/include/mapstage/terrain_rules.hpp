// The terrains of any tileset, as rules for `wfc`.
#pragma once

#include "mapstage/drawing.hpp"
#include "mapstage/tileset.hpp"

namespace mapstage {

/// A tile for each different way in which a set of terrains meets its neighbours. Each stands for
/// the meaning that it is the art of, so the set has no `drawn`. `file.part` names any terrain of
/// the set, and without it the set is the one with the most. Throws ConfigError.
WangSet terrain_rules(const Tileset& tileset, const Import& file);

}  // namespace mapstage
