// Deflating takes most of the time that a picture does, and libspng does it on one core. So bands
// of rows are deflated apart and joined into one stream, as in pigz. See www.w3.org/TR/png-3.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <optional>
#include <span>

#include "mapstage/errors.hpp"
#include "mapstage/image.hpp"
#include "src/deflater.hpp"
#include "src/in_order.hpp"

namespace mapstage {
namespace {

/// An image of at most 256 opaque colours. Tile art often is one, and then deflates twice as fast.
struct Indexed {
  /// Red, green and blue for each.
  std::string palette;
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
      const std::size_t count = result.palette.size() / 3;
      if (count == 256) return std::nullopt;
      colours[slot] = colour;
      indices[slot] = std::uint8_t(count);
      result.palette += {char(pixel.r), char(pixel.g), char(pixel.b)};
    }
    *out++ = indices[slot];
  }
  return result;
}

std::string big_endian(std::size_t number) {
  return {char(number >> 24), char(number >> 16), char(number >> 8), char(number)};
}

void append_chunk(std::string& out, std::string_view type, std::string_view data) {
  out += big_endian(data.size());
  const std::size_t start = out.size();
  out.append(type).append(data);
  out += big_endian(crc32_z(0, reinterpret_cast<const Bytef*>(&out[start]), out.size() - start));
}

void append_pixels(std::string& out, std::span<const std::byte> pixels, std::size_t height) {
  constexpr std::size_t band_bytes = 1 << 19;
  const std::size_t row_bytes = pixels.size() / height;
  const std::size_t band_rows = band_bytes / row_bytes + 1;
  const std::size_t bands = (height + band_rows - 1) / band_rows;
  // For each band, its checksum and its length.
  std::vector<std::pair<uLong, z_off_t>> sums(bands);
  append_in_order(out, bands, [&](std::size_t band, std::string& text) {
    const std::size_t top = band * band_rows;
    const std::size_t rows = std::min(band_rows, height - top);
    // Each row starts with 0, for no filter. Tiles repeat exactly, so that deflates both fastest
    // and smallest.
    std::vector<Bytef> bytes(rows * (1 + row_bytes));
    for (std::size_t y = 0; y < rows; ++y)
      std::memcpy(&bytes[y * (1 + row_bytes) + 1], &pixels[(top + y) * row_bytes], row_bytes);
    sums[band] = {adler32_z(1, bytes.data(), bytes.size()), z_off_t(bytes.size())};
    // The first band starts with zlib's header, and each ends on a whole byte, so that more may
    // follow. Higher levels than 2 gain little.
    std::string packed = band == 0 ? "\x78\x5e" : "";
    Deflater(2, -MAX_WBITS)
        .add(std::as_bytes(std::span(bytes)), band + 1 == bands ? Z_FINISH : Z_SYNC_FLUSH, packed);
    append_chunk(text, "IDAT", packed);
  });
  uLong sum = 1;
  for (const auto& [each, length] : sums) sum = adler32_combine(sum, each, length);
  append_chunk(out, "IDAT", big_endian(sum));
}

}  // namespace

std::string encode_png(const Image& image) {
  if (image.pixels.empty())
    throw OutputError(fmt::format("cannot make a PNG of {}x{} pixels", image.width, image.height));
  const std::optional<Indexed> few_colours = indexed(image);
  constexpr char bits = 8;
  constexpr char with_palette = 3;
  constexpr char with_alpha = 6;
  std::string out = "\x89PNG\r\n\x1a\n";
  append_chunk(out, "IHDR",
               big_endian(std::size_t(image.width)) + big_endian(std::size_t(image.height)) +
                   std::string{bits, few_colours ? with_palette : with_alpha, 0, 0, 0});
  if (few_colours) append_chunk(out, "PLTE", few_colours->palette);
  append_pixels(out,
                few_colours ? std::as_bytes(std::span(few_colours->pixels))
                            : std::as_bytes(std::span(image.pixels)),
                std::size_t(image.height));
  append_chunk(out, "IEND", "");
  return out;
}

}  // namespace mapstage
