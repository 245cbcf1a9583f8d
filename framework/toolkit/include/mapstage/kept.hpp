// The cells of a config's `keep:`, for the tools that plan round them.
//
// A stage need not know of these. What it does to them is undone after it, and `walkable` and
// `free` already lead most stages round them.
#pragma once

#include "mapstage/stage.hpp"

namespace mapstage {

struct KeptCells {
  /// Those of which anything is kept. Its bounds are empty while a map is made without any.
  Mask all;
  /// Those whose ground is kept.
  Mask ground;
  /// Those that have open ground, or need it under a way or a thing.
  Mask open;
  /// Those that nothing may dig or bridge.
  Mask barred;
};

/// The promise of `symmetry`, whose `value` is its SymmetryMode. Kept cells get their images.
inline constexpr const char* symmetry_name = "symmetry";

/// Null unless the map is being made round kept cells.
const KeptCells* kept_cells(const MapContext& map);

/// Sets or clears some of them, in a mask with the bounds of the run's map. In a plot too.
void mark(Mask& cells, const Run& run, Mask KeptCells::*which, bool on = true);

}  // namespace mapstage
