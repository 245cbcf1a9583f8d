// Copying cells between layers whose bounds differ.
#pragma once

#include "mapstage/layers.hpp"

namespace mapstage {

/// Gives each cell of `to`, which must be empty, the value of `from` at that cell + `offset`.
void copy_cells(const Mask& from, Cell offset, Mask& to);
/// The same, where `from` has all those cells.
void copy_cells(const Field& from, Cell offset, Field& to);

/// The same for just the cells of `to` that `chosen`, whose bounds are those of `from`, has at that
/// offset. They lie `within` a rectangle of `to`, which need not be empty.
void copy_chosen(const Mask& from, const Mask& chosen, Cell offset, Rect within, Mask& to);

/// Adds the cells that `from` has in `part`, which lies within the bounds of both. `to` has none
/// there yet.
void add_cells(const Mask& from, Rect part, Mask& to);

}  // namespace mapstage
