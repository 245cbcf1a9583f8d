// A small bitmap font, for captions in pictures.
#pragma once

#include <string_view>

#include "mapstage/image.hpp"

namespace mapstage::report {

/// The room that a character takes at scale 1, in pixels.
inline constexpr Size letter_size{6, 10};

/// Draws digits, ASCII letters (as capitals) and ". - _ +". The rest, and whatever would not fit
/// the image, is left blank.
void draw_text(Image& image, Pixel corner, std::string_view text, int scale, Rgba colour);

}  // namespace mapstage::report
