#include <fmt/format.h>
#include <png.h>

#include <algorithm>
#include <bit>
#include <csetjmp>
#include <optional>

#include "mapstage/errors.hpp"
#include "mapstage/image.hpp"

namespace mapstage {
namespace {

/// An image of at most 256 opaque colours. Tile art often is one, and then deflates twice as fast.
struct Indexed {
  std::vector<png_color> palette;
  std::vector<png_byte> pixels;
};

std::optional<Indexed> indexed(const Image& image) {
  constexpr int slot_bits = 12;
  // Opaque colours are never 0, which therefore marks a free slot.
  std::array<std::uint32_t, 1 << slot_bits> colours{};
  std::array<png_byte, 1 << slot_bits> indices{};
  Indexed result{{}, std::vector<png_byte>(image.pixels.size())};
  png_byte* out = result.pixels.data();
  for (const Rgba& pixel : image.pixels) {
    if (pixel.a != 255) return std::nullopt;
    const auto colour = std::bit_cast<std::uint32_t>(pixel);
    std::size_t slot = (colour * 0x9e3779b1U) >> (32 - slot_bits);
    while (colours[slot] != colour) {
      if (colours[slot] != 0) {
        slot = (slot + 1) % colours.size();
        continue;
      }
      if (result.palette.size() == PNG_MAX_PALETTE_LENGTH) return std::nullopt;
      colours[slot] = colour;
      indices[slot] = png_byte(result.palette.size());
      result.palette.push_back({pixel.r, pixel.g, pixel.b});
    }
    *out++ = indices[slot];
  }
  return result;
}

int colour_type(const Image& image, const Indexed* few_colours) {
  if (few_colours) return PNG_COLOR_TYPE_PALETTE;
  const bool opaque = std::all_of(image.pixels.begin(), image.pixels.end(),
                                  [](Rgba pixel) { return pixel.a == 255; });
  return opaque ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGBA;
}

/// False if libpng gave up. It does so by longjmp, so nothing here may have a destructor.
bool write_png(png_structp png, png_infop info, const Image& image, const Indexed* few_colours) {
  if (setjmp(png_jmpbuf(png)) != 0) return false;  // NOLINT(cert-err52-cpp)
  const int type = colour_type(image, few_colours);
  png_set_IHDR(png, info, png_uint_32(image.width), png_uint_32(image.height), 8, type,
               PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  if (few_colours)
    png_set_PLTE(png, info, few_colours->palette.data(), int(few_colours->palette.size()));
  // Tiles repeat exactly, so unfiltered rows deflate both fastest and smallest. Higher levels gain
  // little.
  png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE);
  png_set_compression_level(png, 2);
  png_set_check_for_invalid_index(png, 0);
  png_write_info(png, info);
  if (type == PNG_COLOR_TYPE_RGB) png_set_filler(png, 0, PNG_FILLER_AFTER);
  for (int y = 0; y < image.height; ++y) {
    png_write_row(png, few_colours ? &few_colours->pixels[std::size_t(y) * std::size_t(image.width)]
                                   : &image.at(0, y).r);
  }
  png_write_end(png, info);
  return true;
}

/// A PNG whose header has been read.
class Decoder {
 public:
  Decoder(std::string_view bytes, const std::string& path, std::int64_t max_pixels) : path_(path) {
    png_.version = PNG_IMAGE_VERSION;
    if (!bytes.starts_with("\x89PNG"))
      throw ConfigError(fmt::format("{} is not a PNG image: save it as one", path));
    check(png_image_begin_read_from_memory(&png_, bytes.data(), bytes.size()));
    if (std::int64_t{png_.width} * png_.height > max_pixels) {
      png_image_free(&png_);
      throw ConfigError(fmt::format("{} is {}x{}, past the limit of {} pixels for this image", path,
                                    png_.width, png_.height, max_pixels));
    }
  }
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;
  ~Decoder() { png_image_free(&png_); }

  Size size() const { return {int(png_.width), int(png_.height)}; }

  Image finish() {
    Image image(size());
    png_.format = PNG_FORMAT_RGBA;
    png_.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    check(png_image_finish_read(&png_, nullptr, image.pixels.data(), 0, nullptr));
    return image;
  }

 private:
  void check(int succeeded) const {
    if (succeeded == 0)
      throw ConfigError(
          fmt::format("{} is a damaged or truncated PNG image ({})", path_, png_.message));
  }

  png_image png_{};
  std::string path_;
};

}  // namespace

std::string encode_png(const Image& image) {
  const std::optional<Indexed> few_colours = indexed(image);
  std::string bytes;
  const auto quiet = [](png_structp /*png*/, png_const_charp /*message*/) {};
  const auto give_up = [](png_structp png, png_const_charp /*message*/) { png_longjmp(png, 1); };
  const auto append = [](png_structp png, png_bytep data, std::size_t size) {
    static_cast<std::string*>(png_get_io_ptr(png))
        ->append(reinterpret_cast<const char*>(data), size);
  };
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, give_up, quiet);
  png_infop info = png_create_info_struct(png);
  png_set_write_fn(png, &bytes, append, [](png_structp /*png*/) {});
  const bool written = info && write_png(png, info, image, few_colours ? &*few_colours : nullptr);
  png_destroy_write_struct(&png, &info);
  if (!written)
    throw OutputError(fmt::format("cannot make a PNG of {}x{} pixels", image.width, image.height));
  return bytes;
}

Image decode_png(std::string_view bytes, const std::string& path, std::int64_t max_pixels) {
  return Decoder(bytes, path, max_pixels).finish();
}

Size png_size(std::string_view bytes, const std::string& path) {
  return Decoder(bytes, path, max_image_pixels).size();
}

}  // namespace mapstage
