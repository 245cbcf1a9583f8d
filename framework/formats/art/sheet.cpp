#include "art/sheet.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <span>

#include "art/atlases.hpp"
#include "mapstage/errors.hpp"

namespace mapstage {

Sheet sheet_of(const Tileset& tileset, const Atlas& atlas, const FileReader& files, Size grid) {
  std::string file = atlas_file(tileset, atlas, files);
  if (grid == tileset.tile_size) return {atlas, std::move(file)};

  Atlas scaled = atlas;
  scaled.margin = scaled.spacing = 0;
  scaled.tile_size = grid;
  scaled.image_size = {atlas.columns * grid.width, atlas.rows * grid.height};
  if (std::int64_t{atlas.columns} * atlas.rows * grid.width * grid.height > max_image_pixels) {
    throw ConfigError(
        fmt::format("with tiles of {}x{} pixels, {} would pass the limit of {} pixels", grid.width,
                    grid.height, atlas.image, max_image_pixels));
  }
  const Image sheet = decode_png(file, atlas.image);
  Image image(scaled.image_size);
  std::set<std::pair<int, int>> done;
  for (AtlasTile tile : std::span(tileset.tiles()).subspan(1)) {
    if (tile.source != atlas.source || !done.emplace(tile.x, tile.y).second) continue;
    tile.alternative = 0;
    const Image sprite = cut_sprite(sheet, atlas, tile, grid).image;
    for (int y = 0; y < grid.height; ++y) {
      std::copy_n(&sprite.at(0, y), grid.width,
                  &image.at(tile.x * grid.width, tile.y * grid.height + y));
    }
  }
  return {scaled, encode_png(image)};
}

}  // namespace mapstage
