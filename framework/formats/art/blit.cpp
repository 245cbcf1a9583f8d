#include "art/blit.hpp"

namespace mapstage {
namespace {

Rgba laid_over(Rgba above, Rgba below) {
  if (above.a == 255 || below.a == 0) return above;
  const unsigned top = above.a * 255U;
  const unsigned bottom = below.a * (255U - above.a);
  const auto channel = [&](unsigned upper, unsigned lower) {
    return std::uint8_t((upper * top + lower * bottom + (top + bottom) / 2) / (top + bottom));
  };
  return {channel(above.r, below.r), channel(above.g, below.g), channel(above.b, below.b),
          std::uint8_t((top + bottom + 127) / 255)};
}

int wrapped(double at, int length) {
  const int rest = int(std::floor(at)) % length;
  return rest < 0 ? rest + length : rest;
}

}  // namespace

Rgba tinted(Rgba colour, const Tint& tint) {
  const auto times = [](int value, double share) {
    return std::uint8_t(std::lround(value * share));
  };
  return {times(colour.r, tint[0]), times(colour.g, tint[1]), times(colour.b, tint[2]),
          times(colour.a, tint[3])};
}

void blit(Image& to, const Image& from, Rect region, const Transform& place, const Tint& tint) {
  if (std::abs(place.determinant()) < 1e-12 || tint[3] == 0) return;
  const Rect seen = place.box(region).clipped({0, 0, to.width, to.height});
  const Transform back = place.inverse();
  const bool is_tinted = tint != no_tint;
  for (int y = seen.y; y < seen.bottom(); ++y) {
    for (int x = seen.x; x < seen.right(); ++x) {
      const Position at = back({x + 0.5, y + 0.5});
      if (at.x < region.x || at.y < region.y || at.x >= region.right() || at.y >= region.bottom())
        continue;
      const Rgba pixel = from.at(wrapped(at.x, from.width), wrapped(at.y, from.height));
      if (pixel.a != 0)
        to.at(x, y) = laid_over(is_tinted ? tinted(pixel, tint) : pixel, to.at(x, y));
    }
  }
}

}  // namespace mapstage
