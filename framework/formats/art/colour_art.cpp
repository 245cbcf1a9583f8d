#include "art/colour_art.hpp"

#include <algorithm>
#include <map>

#include "art/fitted_art.hpp"
#include "mapstage/image.hpp"
#include "mapstage/names.hpp"
#include "src/reading.hpp"
#include "src/spelling.hpp"

namespace mapstage {
namespace {

constexpr int columns = 16;

/// In order of name, so that every seed gets the same atlas.
std::map<std::string, std::uint32_t> colours_without_art(const MapContext& map,
                                                         const Tileset& tileset) {
  std::map<std::string, std::uint32_t> colours;
  for (const Layer& layer : map.layers()) {
    const auto* tiles = std::get_if<Tiles>(&layer.data);
    for (std::size_t id = 1; tiles && id < tiles->legend().size(); ++id) {
      const std::string& name = tiles->legend()[id].name;
      if (const auto colour = colour_named(name); colour && !tileset.art(name))
        colours.try_emplace(lower_case(name), *colour);
    }
  }
  return colours;
}

void fill_tile(Image& image, Size size, AtlasTile tile, std::uint32_t colour) {
  const Rgba pixel{std::uint8_t(colour >> 16), std::uint8_t(colour >> 8), std::uint8_t(colour),
                   255};
  for (int y = 0; y < size.height; ++y)
    std::fill_n(&image.at(tile.x * size.width, tile.y * size.height + y), size.width, pixel);
}

}  // namespace

std::optional<std::uint32_t> colour_named(std::string_view meaning) {
  return meaning.starts_with('#') ? parse_colour(meaning) : std::nullopt;
}

MapArt with_colours(const MapContext& map, MapArt base) {
  const auto colours = colours_without_art(map, *base.tileset);
  if (colours.empty()) return base;
  auto tileset = std::make_shared<Tileset>(*base.tileset);
  const Size size = tileset->tile_size;
  // A colour has a second tile for blocked cells, so that only the first carries navigation.
  const int count = 2 * int(colours.size());
  const int rows = (count + columns - 1) / columns;
  check_count(std::size_t(rows) * columns * std::size_t(size.width) * std::size_t(size.height),
              max_image_pixels, "pixels in the tiles of the map's colours");
  Image image({std::min(count, columns) * size.width, rows * size.height});
  Atlas atlas{
      tileset->free_source(), "colours", "made://colours.png", {image.width, image.height}, size};
  atlas.fit_grid();
  tileset->add(atlas);

  int next = 0;
  for (const auto& [name, colour] : colours) {
    TileArt art{name};
    for (const bool blocked : {false, true}) {
      const AtlasTile tile{std::uint16_t(atlas.source), std::uint16_t(next % columns),
                           std::uint16_t(next / columns)};
      ++next;
      fill_tile(image, size, tile, colour);
      art.choices.push_back({.tile = tile, .blocked = blocked});
    }
    tileset->add(std::move(art));
  }
  const auto make = [bytes = encode_png(image)](const FileReader& /*files*/) { return bytes; };
  return {tileset, with_made(std::move(base.files), {{atlas.image, make}})};
}

}  // namespace mapstage
