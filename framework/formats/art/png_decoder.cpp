#include <fmt/format.h>
#include <spng.h>

#include <algorithm>
#include <array>
#include <memory>
#include <span>

#include "mapstage/errors.hpp"
#include "mapstage/image.hpp"

namespace mapstage {
namespace {

/// Colours come as they are stored, with no gamma applied, so that they are those which the editor
/// showed.
class Decoder {
 public:
  Decoder(std::string_view bytes, const std::string& path) : path_(path) {
    if (!png_) throw std::bad_alloc();
    if (!bytes.starts_with("\x89PNG"))
      throw ConfigError(fmt::format("{} is not a PNG image: save it as one", path));
    check(spng_set_png_buffer(png_.get(), bytes.data(), bytes.size()));
    check(spng_set_chunk_limits(png_.get(), max_notes, max_notes));
    check(spng_get_ihdr(png_.get(), &header_));
  }

  Size size(std::int64_t max_pixels) const {
    const Size size{int(header_.width), int(header_.height)};
    if (std::int64_t{size.width} * size.height > max_pixels) {
      throw ConfigError(fmt::format(
          "{} is {}x{}, past the limit of {} pixels {}", path_, size.width, size.height, max_pixels,
          max_pixels < max_image_pixels ? "that the other images leave" : "for one image"));
    }
    if (constexpr int longest = 1'000'000; std::max(size.width, size.height) > longest) {
      throw ConfigError(
          fmt::format("{} is past the limit of {} pixels along a side", path_, longest));
    }
    return size;
  }

  void read(std::span<Rgba> pixels) {
    if (header_.color_type != SPNG_COLOR_TYPE_GRAYSCALE || header_.bit_depth >= 8)
      return decode(pixels, SPNG_FMT_RGBA8);
    // libspng scales each channel of a short grey apart, which takes most of the time.
    std::vector<std::array<std::uint8_t, 2>> greys(pixels.size());
    decode(std::span(greys), SPNG_FMT_GA8);
    std::ranges::transform(greys, pixels.begin(), [](std::array<std::uint8_t, 2> each) {
      return Rgba{each[0], each[0], each[0], each[1]};
    });
  }

 private:
  /// A few megabytes of comments can unpack to gigabytes.
  static constexpr std::size_t max_notes = std::size_t{128} << 20;

  template <class Pixel>
  void decode(std::span<Pixel> pixels, spng_format format) {
    check(spng_decode_image(png_.get(), pixels.data(), pixels.size_bytes(), format,
                            SPNG_DECODE_TRNS));
  }

  void check(int error) const {
    if (error == SPNG_ECHUNK_LIMITS) {
      throw ConfigError(fmt::format(
          "{} is past the limit of {} MiB or 1000 pieces of metadata: export it without any", path_,
          max_notes >> 20));
    }
    if (error != 0) {
      throw ConfigError(
          fmt::format("{} is a damaged or truncated PNG image ({})", path_, spng_strerror(error)));
    }
  }

  const std::string& path_;
  std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> png_{spng_ctx_new(0), spng_ctx_free};
  spng_ihdr header_{};
};

}  // namespace

Image decode_png(std::string_view bytes, const std::string& path, std::int64_t max_pixels) {
  Decoder decoder(bytes, path);
  Image image(decoder.size(max_pixels));
  decoder.read(image.pixels);
  return image;
}

Size png_size(std::string_view bytes, const std::string& path) {
  return Decoder(bytes, path).size(max_image_pixels);
}

}  // namespace mapstage
