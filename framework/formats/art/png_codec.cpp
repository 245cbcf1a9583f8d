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

void ignore(png_structp /*png*/, png_const_charp /*message*/) {}

void give_up(png_structp png, png_const_charp message) {
  *static_cast<std::string*>(png_get_error_ptr(png)) = message;
  png_longjmp(png, 1);
}

/// False if libpng gave up. It does so by longjmp, so nothing in `step` may have a destructor.
template <class Step>
bool guarded(png_structp png, const Step& step) {
  if (setjmp(png_jmpbuf(png)) != 0) return false;  // NOLINT(cert-err52-cpp)
  step();
  return true;
}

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

void write_png(png_structp png, png_infop info, const Image& image, const Indexed* few_colours) {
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
}

/// Colours come as they are stored, with no gamma applied, so that they are those which the editor
/// showed.
class Decoder {
 public:
  Decoder(std::string_view bytes, const std::string& path) : rest_(bytes), path_(path) {
    if (!bytes.starts_with("\x89PNG"))
      throw ConfigError(fmt::format("{} is not a PNG image: save it as one", path));
    png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, &cause_, give_up, ignore);
    info_ = png_create_info_struct(png_);
  }
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;
  ~Decoder() { png_destroy_read_struct(&png_, &info_, nullptr); }

  Size read_size(std::int64_t max_pixels) {
    if (!info_) throw std::bad_alloc();
    attempt([&] {
      png_set_read_fn(png_, &rest_, take);
      png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
      // All but the pixels is skipped: a few megabytes of comments can unpack to gigabytes.
      png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
      png_read_info(png_, info_);
    });
    const Size size{int(png_get_image_width(png_, info_)), int(png_get_image_height(png_, info_))};
    if (std::int64_t{size.width} * size.height > max_pixels) {
      throw ConfigError(fmt::format("{} is {}x{}, past the limit of {} pixels for this image",
                                    path_, size.width, size.height, max_pixels));
    }
    if (constexpr int longest = 1'000'000; std::max(size.width, size.height) > longest) {
      throw ConfigError(
          fmt::format("{} is past the limit of {} pixels along a side", path_, longest));
    }
    return size;
  }

  void read_pixels(Image& image) {
    attempt([&] {
      png_set_expand(png_);
      png_set_scale_16(png_);
      png_set_gray_to_rgb(png_);
      png_set_add_alpha(png_, 0xff, PNG_FILLER_AFTER);
      const int passes = png_set_interlace_handling(png_);
      png_read_update_info(png_, info_);
      for (int pass = 0; pass < passes; ++pass) {
        for (int y = 0; y < image.height; ++y) png_read_row(png_, &image.at(0, y).r, nullptr);
      }
    });
  }

 private:
  static void take(png_structp png, png_bytep data, std::size_t size) {
    auto& rest = *static_cast<std::string_view*>(png_get_io_ptr(png));
    if (size > rest.size()) png_error(png, "it ends too soon");
    rest.remove_prefix(rest.copy(reinterpret_cast<char*>(data), size));
  }

  template <class Step>
  void attempt(Step step) {
    if (!guarded(png_, step))
      throw ConfigError(fmt::format("{} is a damaged or truncated PNG image ({})", path_, cause_));
  }

  std::string_view rest_;
  const std::string& path_;
  std::string cause_;
  png_structp png_ = nullptr;
  png_infop info_ = nullptr;
};

}  // namespace

std::string encode_png(const Image& image) {
  const std::optional<Indexed> few_colours = indexed(image);
  std::string bytes;
  std::string cause;
  const auto append = [](png_structp png, png_bytep data, std::size_t size) {
    static_cast<std::string*>(png_get_io_ptr(png))
        ->append(reinterpret_cast<const char*>(data), size);
  };
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, &cause, give_up, ignore);
  png_infop info = png_create_info_struct(png);
  png_set_write_fn(png, &bytes, append, [](png_structp /*png*/) {});
  const bool written = info && guarded(png, [&] {
                         write_png(png, info, image, few_colours ? &*few_colours : nullptr);
                       });
  png_destroy_write_struct(&png, &info);
  if (!written)
    throw OutputError(
        fmt::format("cannot make a PNG of {}x{} pixels: {}", image.width, image.height, cause));
  return bytes;
}

Image decode_png(std::string_view bytes, const std::string& path, std::int64_t max_pixels) {
  Decoder decoder(bytes, path);
  Image image(decoder.read_size(max_pixels));
  decoder.read_pixels(image);
  return image;
}

Size png_size(std::string_view bytes, const std::string& path) {
  return Decoder(bytes, path).read_size(max_image_pixels);
}

}  // namespace mapstage
