// Pictures in memory, and PNG files.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "mapstage/files.hpp"
#include "mapstage/geometry.hpp"

namespace mapstage {

/// sRGB; the colour is not multiplied by the opacity.
struct Rgba {
  std::uint8_t r = 0;
  std::uint8_t g = 0;
  std::uint8_t b = 0;
  std::uint8_t a = 0;

  friend bool operator==(Rgba, Rgba) = default;
};

struct Image {
  int width = 0;
  int height = 0;
  /// Row by row.
  std::vector<Rgba> pixels;

  Image() = default;
  explicit Image(Size size, Rgba colour = {})
      : width(size.width),
        height(size.height),
        pixels(std::size_t(size.width) * std::size_t(size.height), colour) {}

  Rgba& at(int x, int y) { return pixels[std::size_t(y) * std::size_t(width) + std::size_t(x)]; }
  const Rgba& at(int x, int y) const {
    return pixels[std::size_t(y) * std::size_t(width) + std::size_t(x)];
  }
};

/// The most pixels that an image may have, as in 8192 by 8192.
inline constexpr std::int64_t max_image_pixels = std::int64_t{1} << 26;
inline constexpr std::size_t max_image_bytes = 128 * mebibyte;

/// The bytes of a PNG file.
std::string encode_png(const Image& image);

/// Throws ConfigError, naming `path`, for anything but a whole PNG of at most `max_pixels`.
Image decode_png(std::string_view bytes, const std::string& path,
                 std::int64_t max_pixels = max_image_pixels);
/// The size that `decode_png` would give, from the header alone.
Size png_size(std::string_view bytes, const std::string& path);

}  // namespace mapstage
