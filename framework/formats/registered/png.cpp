#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "art/colour_art.hpp"
#include "mapstage/drawing.hpp"
#include "mapstage/picture.hpp"
#include "mapstage/registry.hpp"
#include "mapstage/tileset_files.hpp"
#include "src/spelling.hpp"

namespace mapstage::formats {
namespace {

/// 0xRRGGBB, or this for a pixel that is more clear than opaque.
constexpr std::uint32_t clear = 1 << 24;

std::uint32_t colour_of(Rgba pixel) {
  return pixel.a < 128 ? clear : std::uint32_t(pixel.r << 16 | pixel.g << 8 | pixel.b);
}

std::string key_of(std::uint32_t colour) {
  return colour == clear ? "clear" : fmt::format("#{:06x}", colour);
}

/// Each colour as a tile of its own.
std::map<std::uint32_t, Symbol> own_colours(const Image& image, const Import& file) {
  std::map<std::uint32_t, Symbol> symbols{{clear, {}}};
  for (const Rgba pixel : image.pixels) {
    const auto [entry, is_new] = symbols.try_emplace(colour_of(pixel));
    if (is_new) entry->second = symbol_for(file.files.meanings, key_of(entry->first));
    if (symbols.size() > max_colour_tiles + 1) {
      throw ConfigError(fmt::format("the picture has more colours than the limit of {}: give it "
                                    "a smaller palette, or name its colours in a legend",
                                    max_colour_tiles),
                        Location::in(file.path));
    }
  }
  return symbols;
}

/// With no colour in the legend, a picture that has others than the usual ones keeps them all.
std::map<std::uint32_t, Symbol> symbols_by_colour(const Image& image, const Import& file) {
  const Meanings& meanings = file.files.meanings;
  std::map<std::uint32_t, Symbol> symbols;
  for (const Symbol& symbol : file.legend) {
    if (const auto colour = parse_colour(symbol.key)) symbols.try_emplace(*colour, symbol);
  }
  const bool has_legend = !symbols.empty();
  symbols.insert({{0x000000, symbol_for(meanings, "wall")},
                  {0xffffff, symbol_for(meanings, "grass")},
                  {0x0000ff, symbol_for(meanings, "water")},
                  {0x00ff00, symbol_for(meanings, "tree")},
                  {clear, {}}});
  std::uint32_t last = clear;
  const auto is_usual = [&](Rgba pixel) {
    const std::uint32_t colour = colour_of(pixel);
    return std::exchange(last, colour) == colour || symbols.contains(colour);
  };
  if (has_legend || std::ranges::all_of(image.pixels, is_usual)) return symbols;
  return own_colours(image, file);
}

/// An image with a pixel for each cell.
Drawing read_png(const Import& file) {
  const std::string& path = file.path;
  const std::string bytes = file.files(path, max_grid_bytes);
  const Size size = png_size(bytes, path);
  Grid grid{checked_grid_size(size.width, size.height, path), {}, {}};
  const Image image = decode_png(bytes, path);
  const std::map<std::uint32_t, Symbol> symbols = symbols_by_colour(image, file);
  std::map<std::uint32_t, std::uint16_t> indexes;
  grid.cells.resize(image.pixels.size());
  for (std::size_t i = 0; i < image.pixels.size(); ++i) {
    if (i > 0 && image.pixels[i] == image.pixels[i - 1]) {
      grid.cells[i] = grid.cells[i - 1];
      continue;
    }
    const std::uint32_t colour = colour_of(image.pixels[i]);
    const auto [entry, is_new] = indexes.try_emplace(colour);
    if (is_new) {
      const auto found = symbols.find(colour);
      const std::string key = key_of(colour);
      if (found == symbols.end()) {
        throw ConfigError(
            fmt::format(R"(the pixel at ({1}, {2}) has the colour {0}, which the legend lacks: )"
                        R"(add it, as in legend: {{"{0}": wall}})",
                        key, i % std::size_t(size.width), i / std::size_t(size.width)),
            Location::in(path));
      }
      entry->second = add_symbol(grid, found->second, path);
      grid.symbols.back().key = key;
    }
    grid.cells[i] = entry->second;
  }
  return grid;
}

Writer prepare_png(const WriteOptions& options) {
  const Renderer renderer(picture_tileset_of(options), with_builtin_files(options.files));
  return [renderer](const Export& item, Written& out) {
    out.bytes += encode_png(renderer.render(item.map, {.highlight = item.highlight}));
  };
}

}  // namespace

void add_png(Registry& registry) {
  registry.add(Format{
      "png", "A picture, drawn with the tileset's art.", {"png"}, false, prepare_png, read_png});
}

}  // namespace mapstage::formats
