// Drawing on an opaque image. Whatever falls outside it is left out.
#pragma once

#include "art/atlases.hpp"

namespace mapstage::picture {

constexpr Rgba faded(Rgba colour, std::uint8_t opacity) {
  return {colour.r, colour.g, colour.b, opacity};
}

/// `above` laid over the opaque `below`.
constexpr Rgba over(Rgba above, Rgba below) {
  const auto channel = [&](unsigned top, unsigned bottom) {
    return std::uint8_t((top * above.a + bottom * (255U - above.a) + 127) / 255);
  };
  return {channel(above.r, below.r), channel(above.g, below.g), channel(above.b, below.b), 255};
}

void fill(Image& image, Rect rect, Rgba colour);
void frame(Image& image, Rect rect, int thickness, Rgba colour);
void diamond(Image& image, Rect box, Rgba colour);
/// The disc that fits a square.
void disc(Image& image, Rect square, Rgba colour);
void line(Image& image, Pixel from, Pixel to, int thickness, Rgba colour);

/// `corner` is that of the box of its cell.
void stamp(Image& image, Pixel corner, const Sprite& sprite);

}  // namespace mapstage::picture
