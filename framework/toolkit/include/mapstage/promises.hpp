// The promises that built-in stages make. A stage of your own can make them too.
#pragma once

#include "mapstage/stage.hpp"

namespace mapstage {

/// Every spawn is on walkable ground. The repair moves those of the layers `movable` to the nearest
/// open cell, unless a safe area or a route was made for them. `twin`, if given, says where the
/// second goes from where the first is. Its `value` is the number of movable layers.
Promise open_spawns(std::vector<std::size_t> movable = {},
                    std::function<Cell(const MapContext&, Cell)> twin = {});

/// No thing stands on a spawn. The repair removes it.
Promise bare_spawns();

/// Every door has a wall at each end, but for those of `exempt`. The repair removes any other.
Promise framed_doors(Mask exempt = {});
/// Those of some cells that lack such a frame.
Mask unframed(const Mask& doors, const Mask* walkable);
/// The doors that lack it, or that a thing stands on.
Mask loose_doors(const MapContext& map);

/// The landmarks among `cells` can be reached from a spawn. The repair digs passages to them.
Promise reachable_landmarks(Mask cells);

/// The walkable ground is one piece, in which a square of `width` can move between any two places
/// where it fits, other than those within a prefab. The width is its `value`.
Promise one_piece(int width);
inline constexpr const char* one_piece_name = "one piece";
/// For a stage that puts walls wherever it likes: if that was promised, passages are dug through
/// them to keep it.
void rejoin_ground(Declaration& declare);

}  // namespace mapstage
