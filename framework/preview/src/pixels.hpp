// A picture as page/pixels.js reads it.
//
// A PNG would take longer to encode and decode than the map takes to make, and raw pixels take as
// long to pass through a browser. But most cells look like some other, so each look is sent once:
//
//   11 numbers    the first cell's x and y; how far right that cell's north-west corner lies, in
//                 half pixels; the scale's pixels, pixels_down and cells; the picture's width and
//                 height; a block's width and height; how many blocks differ
//   numbers       for each block of the picture, row by row, which of those it is
//   RGBA pixels   of each block that differs
//
// Numbers have 32 bits.
#pragma once

#include <string>

#include "mapstage/picture.hpp"

namespace mapstage::preview {

std::string pack_pixels(const Image& image, const PictureScale& scale);

}  // namespace mapstage::preview
