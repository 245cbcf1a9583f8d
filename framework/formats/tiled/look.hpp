// How a Tiled layer is shown, with what it gets from the groups that it is in.
#pragma once

#include "art/blit.hpp"
#include "mapstage/layer_look.hpp"
#include "tiled/element.hpp"

namespace mapstage::tiled {

/// The plain look for an empty node. Throws ConfigError.
LayerLook look_of(Node layer);

/// Moves a layer by its offset.
void move_layer(Node layer, Position by);

}  // namespace mapstage::tiled
