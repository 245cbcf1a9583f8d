// Lays one image over another, turned, scaled or tinted.
#pragma once

#include "art/transform.hpp"
#include "mapstage/image.hpp"

namespace mapstage {

/// What red, green, blue and opacity are multiplied by, each from 0 to 1.
using Tint = std::array<double, 4>;
inline constexpr Tint no_tint{1, 1, 1, 1};

Rgba tinted(Rgba colour, const Tint& tint);

/// Each pixel of `to` takes the nearest one of `region`, which `place` lays on it. Where the region
/// reaches past `from`, that repeats. `to` need not be opaque.
void blit(Image& to, const Image& from, Rect region, const Transform& place,
          const Tint& tint = no_tint);

}  // namespace mapstage
