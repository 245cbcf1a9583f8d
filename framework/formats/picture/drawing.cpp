#include "picture/drawing.hpp"

#include <algorithm>
#include <cmath>

namespace mapstage::picture {
namespace {

Rect inside(const Image& image, Rect rect) {
  return rect.clipped({0, 0, image.width, image.height});
}

}  // namespace

void fill(Image& image, Rect rect, Rgba colour) {
  rect = inside(image, rect);
  for (int y = rect.y; y < rect.bottom(); ++y) {
    for (int x = rect.x; x < rect.right(); ++x) image.at(x, y) = over(colour, image.at(x, y));
  }
}

void frame(Image& image, Rect rect, int thickness, Rgba colour) {
  fill(image, {rect.x, rect.y, rect.width, thickness}, colour);
  fill(image, {rect.x, rect.bottom() - thickness, rect.width, thickness}, colour);
  fill(image, {rect.x, rect.y, thickness, rect.height}, colour);
  fill(image, {rect.right() - thickness, rect.y, thickness, rect.height}, colour);
}

void diamond(Image& image, Rect box, Rgba colour) {
  for (int row = 0; row < box.height; ++row) {
    // Rounded so that neighbours neither overlap nor leave a gap.
    const double half =
        box.width * (box.height - std::abs(2 * row + 1 - box.height)) / (2.0 * box.height);
    const int left = int(std::ceil(box.width / 2.0 - half - 0.5));
    const int right = int(std::ceil(box.width / 2.0 + half - 0.5));
    fill(image, {box.x + left, box.y + row, right - left, 1}, colour);
  }
}

void disc(Image& image, Rect square, Rgba colour) {
  const Rect seen = inside(image, square);
  for (int y = seen.y; y < seen.bottom(); ++y) {
    for (int x = seen.x; x < seen.right(); ++x) {
      // In half pixels from the centre.
      const int dx = 2 * (x - square.x) + 1 - square.width;
      const int dy = 2 * (y - square.y) + 1 - square.width;
      if (dx * dx + dy * dy <= square.width * square.width)
        image.at(x, y) = over(colour, image.at(x, y));
    }
  }
}

void line(Image& image, Pixel from, Pixel to, int thickness, Rgba colour) {
  if (inside(image, Rect::spanning({from.x, from.y}, {to.x, to.y}).grown(thickness)).empty())
    return;
  const std::int64_t length = std::max({std::abs(to.x - from.x), std::abs(to.y - from.y), 1});
  // A path of an endless world may run far out of the picture. Each step moves a pixel along this
  // axis.
  const bool across = std::abs(to.x - from.x) == length;
  const std::int64_t start = across ? from.x : from.y;
  const std::int64_t side = across ? image.width : image.height;
  const std::int64_t entry = (across ? to.x : to.y) < start ? start - side : -start;
  const std::int64_t last = std::min(length, entry + side + thickness);
  for (std::int64_t step = std::max<std::int64_t>(0, entry - thickness); step <= last; ++step) {
    const Pixel at{from.x + int((to.x - from.x) * step / length),
                   from.y + int((to.y - from.y) * step / length)};
    fill(image, {at.x - thickness / 2, at.y - thickness / 2, thickness, thickness}, colour);
  }
}

void stamp(Image& image, Pixel corner, const Sprite& sprite) {
  corner = {corner.x + sprite.corner.x, corner.y + sprite.corner.y};
  const Rect seen = inside(image, {corner.x, corner.y, sprite.image.width, sprite.image.height});
  if (seen.empty()) return;
  for (int y = seen.y; y < seen.bottom(); ++y) {
    const Rgba* from = &sprite.image.at(seen.x - corner.x, y - corner.y);
    Rgba* to = &image.at(seen.x, y);
    if (sprite.opaque) {
      std::copy_n(from, seen.width, to);
    } else {
      std::transform(from, from + seen.width, to, to, [](Rgba above, Rgba below) {
        return above.a == 255 ? above : above.a == 0 ? below : over(above, below);
      });
    }
  }
}

}  // namespace mapstage::picture
