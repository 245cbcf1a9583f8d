// Changing which cells are walkable without making new pieces of ground.
#pragma once

#include "mapstage/stage.hpp"

namespace mapstage::stages {

/// For an endless world. `can_block` looks less far than this, and each of four rounds of such
/// squares may depend on the one before.
inline constexpr int undivided_square = 8;
inline constexpr int undivided_reach = 5 * undivided_square;

/// Makes those of `cells` unwalkable that cut nothing off, and close no passage for a square of
/// `width`. The others are cleared from `cells`.
void block_undivided(const Run& run, Mask& cells, int width);

/// Keeps those of `opened`, which are not walkable yet, that would join the walkable ground, and
/// that make no place which a square of `width` could not get to.
void keep_joined(const Run& run, Mask& opened, int width);

}  // namespace mapstage::stages
