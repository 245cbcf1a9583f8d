// Whole-mask geometry, a word at a time.
#pragma once

#include "mapstage/mask.hpp"

namespace mapstage {

/// The same cells in a mask with other bounds, which may be narrower or wider.
Mask cropped(const Mask& mask, Rect bounds);

/// The cells of `rect`, in a mask with these bounds.
Mask mask_of(Rect rect, Rect bounds);

/// The cells of the playing area, in a mask with the map's bounds.
inline Mask playing_area(const Frame& frame) { return mask_of(frame.area(), frame.bounds); }

/// The smallest rectangle that holds the cells.
Rect bounding_rect(std::span<const Cell> cells);

bool is_empty(const Mask& mask);

/// The pieces of `open` that hold one of `starts`.
Mask flooded(const Mask& open, const Mask& starts);

/// Whether a cell of `rect` is set, or with `on` false, clear. Only those within the bounds count.
bool any_in(const Mask& mask, Rect rect, bool on = true);

/// Keeps the cells that are still set when the mask is moved `by` along x, along y, and along both.
void and_shifted(Mask& mask, Cell by);

/// Each set cell also sets the rectangle between itself and itself + `reach`.
void smear(Mask& mask, Cell reach);

/// Adds the cells within `distance` of a set one. A diagonal step counts as one.
void grow(Mask& mask, int distance);

/// The cells of `area` from which `shape` covers only set cells within `area`. The shape is
/// relative to the cell, and holds (0, 0).
Mask places_for(Rect shape, const Mask& mask, Rect area);

/// The shape of a cell with `margin` cells round it.
constexpr Rect square_round(int margin) { return Rect{0, 0, 1, 1}.grown(margin); }

/// Whether setting the centre of these 3×3 cells (see `Mask::around`) completes a 2×2 block.
constexpr bool completes_block(unsigned around) {
  const unsigned cells = around | Mask::bit_around({0, 0});
  const unsigned pairs = cells & (cells >> 1) & 0b011'011'011;
  return (pairs & (pairs >> 3)) != 0;
}

}  // namespace mapstage
