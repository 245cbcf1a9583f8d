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

  const auto moved = [&](Pixel offset) {
    return Pixel{offset.x * grid.width / tileset.tile_size.width,
                 offset.y * grid.height / tileset.tile_size.height};
  };
  const Pixel step = moved({atlas.tile_size.width, atlas.tile_size.height});
  Atlas scaled = atlas;
  scaled.margin = scaled.spacing = 0;
  scaled.tile_size = {std::max(1, step.x), std::max(1, step.y)};
  scaled.offset = moved(atlas.offset);
  for (auto& [place, shape] : scaled.shapes) shape.offset = moved(shape.offset);
  const double width = double(atlas.columns) * scaled.tile_size.width;
  const double height = double(atlas.rows) * scaled.tile_size.height;
  if (width * height > double(max_image_pixels)) {
    throw ConfigError(
        fmt::format("with tiles of {}x{} pixels, {} would pass the limit of {} pixels", grid.width,
                    grid.height, atlas.image, max_image_pixels));
  }
  scaled.image_size = {int(width), int(height)};
  const Image sheet = decode_png(file, atlas.image);
  Image image(scaled.image_size);
  std::set<std::pair<int, int>> done;
  for (AtlasTile tile : std::span(tileset.tiles()).subspan(1)) {
    if (tile.source != atlas.source || !done.emplace(tile.x, tile.y).second) continue;
    tile.alternative = 0;
    const Rect to = scaled.region(tile.x, tile.y);
    const Image sprite = cut_sprite(sheet, atlas, tile, {to.width, to.height}).image;
    for (int y = 0; y < to.height; ++y)
      std::copy_n(&sprite.at(0, y), to.width, &image.at(to.x, to.y + y));
  }
  return {scaled, encode_png(image)};
}

}  // namespace mapstage
