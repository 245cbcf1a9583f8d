// The looks of the layers that are not tiles. Each layer's name gives it its colour.
#pragma once

#include "mapstage/picture.hpp"
#include "picture/drawing.hpp"

namespace mapstage::picture {

struct Overlay {
  Image& image;
  const PictureScale& scale;
  std::string_view name;
  Role role = Role::other;
  /// Whether the layer is the picture's subject, and may hide what is under it.
  bool bold = false;
  /// Whether the layer goes on past its bounds.
  bool endless = false;
};

/// The side, in pixels, of each of `count` marks. A few marks stay large on a small scale.
int mark_side(const PictureScale& scale, std::size_t count);

void draw_mask(const Overlay& overlay, const Mask& mask);
void draw_field(const Overlay& overlay, const Field& field);
void draw_regions(const Overlay& overlay, const Regions& regions);
void draw_lines(const Overlay& overlay, const Paths& paths);
/// With no sprite, a mark is a coloured disc.
struct Marker {
  const Sprite* sprite = nullptr;
  /// The point in the box of the sprite's cell that goes on the middle of the marked one.
  Pixel foot{};
};
void draw_marks(const Overlay& overlay, std::span<const Cell> cells, Marker marker);

}  // namespace mapstage::picture
