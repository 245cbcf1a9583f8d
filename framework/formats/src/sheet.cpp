#include "src/sheet.hpp"

#include <fmt/format.h>

#include "mapstage/errors.hpp"
#include "picture/drawing.hpp"

namespace mapstage {

Sheet sheet_of(const Tileset& tileset, const Atlas& atlas, const FileReader& files, Size grid) {
  if (atlas.image.empty()) {
    throw ConfigError(
        fmt::format("source {} of the tileset {} has no image to write: give its atlas an `image`",
                    atlas.source, tileset.name));
  }
  if (grid == tileset.tile_size) return {atlas, files(atlas.image, max_image_bytes)};

  Atlas scaled = atlas;
  scaled.margin = scaled.spacing = 0;
  scaled.tile_size = grid;
  scaled.image_size = {atlas.columns * grid.width, atlas.rows * grid.height};
  if (std::int64_t{atlas.columns} * atlas.rows * grid.width * grid.height > max_image_pixels) {
    throw ConfigError(
        fmt::format("with tiles of {}x{} pixels, {} would pass the limit of {} pixels", grid.width,
                    grid.height, atlas.image, max_image_pixels));
  }
  Image image(scaled.image_size);
  picture::Atlases atlases(tileset, files);
  const int side = std::max(grid.width, grid.height);
  std::vector<bool> done(std::size_t(atlas.columns) * std::size_t(atlas.rows));
  for (std::size_t index = 1; index < tileset.tiles().size(); ++index) {
    const AtlasTile tile = tileset.tiles()[index];
    const std::size_t place = std::size_t{tile.y} * std::size_t(atlas.columns) + tile.x;
    if (tile.source != atlas.source || done[place]) continue;
    done[place] = true;
    const Image sprite = atlases.sprite(TileIndex(index), side).image;
    for (int y = 0; y < side; ++y) {
      for (int x = 0; x < side; ++x) {
        // The sprite shows the tile's flips, which the atlas must not.
        int u = (tile.alternative & AtlasTile::flip_h) != 0 ? side - 1 - x : x;
        int v = (tile.alternative & AtlasTile::flip_v) != 0 ? side - 1 - y : y;
        if ((tile.alternative & AtlasTile::transpose) != 0) std::swap(u, v);
        image.at(tile.x * grid.width + u * grid.width / side,
                 tile.y * grid.height + v * grid.height / side) = sprite.at(x, y);
      }
    }
  }
  return {scaled, encode_png(image)};
}

}  // namespace mapstage
