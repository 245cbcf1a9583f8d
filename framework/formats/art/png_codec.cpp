#include <fmt/format.h>
#include <spng.h>

#include <algorithm>
#include <bit>
#include <memory>
#include <optional>
#include <span>

#include "mapstage/errors.hpp"
#include "mapstage/image.hpp"

namespace mapstage {
namespace {

using PngContext = std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)>;

PngContext png_context(int flags) {
  PngContext png(spng_ctx_new(flags), spng_ctx_free);
  if (!png) throw std::bad_alloc();
  return png;
}

/// An image of at most 256 opaque colours. Tile art often is one, and then deflates twice as fast.
struct Indexed {
  spng_plte palette;
  std::vector<std::uint8_t> pixels;
};

std::optional<Indexed> indexed(const Image& image) {
  constexpr int slot_bits = 12;
  // Opaque colours are never 0, which therefore marks a free slot.
  std::array<std::uint32_t, 1 << slot_bits> colours{};
  std::array<std::uint8_t, 1 << slot_bits> indices{};
  Indexed result{{}, std::vector<std::uint8_t>(image.pixels.size())};
  std::uint8_t* out = result.pixels.data();
  for (const Rgba& pixel : image.pixels) {
    if (pixel.a != 255) return std::nullopt;
    const auto colour = std::bit_cast<std::uint32_t>(pixel);
    std::size_t slot = (colour * 0x9e3779b1U) >> (32 - slot_bits);
    while (colours[slot] != colour) {
      if (colours[slot] != 0) {
        slot = (slot + 1) % colours.size();
        continue;
      }
      auto& [count, entries] = result.palette;
      if (count == std::size(entries)) return std::nullopt;
      colours[slot] = colour;
      indices[slot] = std::uint8_t(count);
      entries[count++] = {pixel.r, pixel.g, pixel.b};
    }
    *out++ = indices[slot];
  }
  return result;
}

/// Colours come as they are stored, with no gamma applied, so that they are those which the editor
/// showed.
class Decoder {
 public:
  Decoder(std::string_view bytes, const std::string& path) : path_(path) {
    if (!bytes.starts_with("\x89PNG"))
      throw ConfigError(fmt::format("{} is not a PNG image: save it as one", path));
    check(spng_set_png_buffer(png_.get(), bytes.data(), bytes.size()));
    check(spng_set_chunk_limits(png_.get(), max_notes, max_notes));
    check(spng_get_ihdr(png_.get(), &header_));
  }

  Size size(std::int64_t max_pixels) const {
    const Size size{int(header_.width), int(header_.height)};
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

  void read(std::span<Rgba> pixels) {
    check(spng_decode_image(png_.get(), pixels.data(), pixels.size_bytes(), SPNG_FMT_RGBA8,
                            SPNG_DECODE_TRNS));
  }

 private:
  /// A few megabytes of comments can unpack to gigabytes.
  static constexpr std::size_t max_notes = std::size_t{128} << 20;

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
  PngContext png_ = png_context(0);
  spng_ihdr header_{};
};

int append_bytes(spng_ctx* /*png*/, void* text, void* bytes, std::size_t size) try {
  static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), size);
  return 0;
} catch (const std::bad_alloc&) {
  return SPNG_IO_ERROR;
}

}  // namespace

std::string encode_png(const Image& image) {
  const auto check = [&](int error) {
    if (error == 0) return;
    throw OutputError(fmt::format("cannot make a PNG of {}x{} pixels: {}", image.width,
                                  image.height, spng_strerror(error)));
  };
  std::optional<Indexed> few_colours = indexed(image);
  spng_ihdr header{
      std::uint32_t(image.width), std::uint32_t(image.height), 8,
      std::uint8_t(few_colours ? SPNG_COLOR_TYPE_INDEXED : SPNG_COLOR_TYPE_TRUECOLOR_ALPHA)};
  std::string bytes;
  const PngContext png = png_context(SPNG_CTX_ENCODER);
  check(spng_set_png_stream(png.get(), append_bytes, &bytes));
  check(spng_set_ihdr(png.get(), &header));
  if (few_colours) check(spng_set_plte(png.get(), &few_colours->palette));
  // Tiles repeat exactly, so unfiltered rows deflate both fastest and smallest. Higher levels gain
  // little.
  check(spng_set_option(png.get(), SPNG_FILTER_CHOICE, SPNG_DISABLE_FILTERING));
  check(spng_set_option(png.get(), SPNG_IMG_COMPRESSION_LEVEL, 2));
  const std::span<const std::byte> pixels = few_colours
                                                ? std::as_bytes(std::span(few_colours->pixels))
                                                : std::as_bytes(std::span(image.pixels));
  check(spng_encode_image(png.get(), pixels.data(), pixels.size(), SPNG_FMT_PNG,
                          SPNG_ENCODE_FINALIZE));
  return bytes;
}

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
