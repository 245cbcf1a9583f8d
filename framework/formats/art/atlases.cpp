#include "art/atlases.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "mapstage/errors.hpp"

namespace mapstage {
namespace {

/// The mean of some pixels, each counting by its opacity.
Rgba mean(const Image& image, Rect rect) {
  std::array<std::uint64_t, 4> sum{};
  for (int y = rect.y; y < rect.bottom(); ++y) {
    for (int x = rect.x; x < rect.right(); ++x) {
      const Rgba pixel = image.at(x, y);
      const std::uint64_t weight = pixel.a;
      sum = {sum[0] + pixel.r * weight, sum[1] + pixel.g * weight, sum[2] + pixel.b * weight,
             sum[3] + weight};
    }
  }
  if (sum[3] == 0) return {};
  return {std::uint8_t(sum[0] / sum[3]), std::uint8_t(sum[1] / sum[3]),
          std::uint8_t(sum[2] / sum[3]), std::uint8_t(sum[3] / std::uint64_t(rect.area()))};
}

}  // namespace

std::string atlas_file(const Tileset& tileset, const Atlas& atlas, const FileReader& files) {
  if (atlas.image.empty()) {
    throw ConfigError(
        fmt::format("source {} of the tileset {} has no image: give its atlas an `image`",
                    atlas.source, tileset.name));
  }
  return files(atlas.image, max_image_bytes);
}

Sprite cut_sprite(const Image& sheet, const Atlas& atlas, AtlasTile tile, Size size) {
  const auto [width, height] = atlas.tile_size;
  const Cell corner{atlas.margin + tile.x * (width + atlas.spacing),
                    atlas.margin + tile.y * (height + atlas.spacing)};
  if (corner.x + width > sheet.width || corner.y + height > sheet.height) {
    throw ConfigError(fmt::format("the tile [{}, {}] is outside {}, which is {}x{} pixels", tile.x,
                                  tile.y, atlas.image, sheet.width, sheet.height));
  }

  const bool transposed = (tile.alternative & AtlasTile::transpose) != 0;
  const Size steps_in = transposed ? Size{size.height, size.width} : size;
  Sprite sprite{Image(size), true};
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      int u = (tile.alternative & AtlasTile::flip_h) != 0 ? size.width - 1 - x : x;
      int v = (tile.alternative & AtlasTile::flip_v) != 0 ? size.height - 1 - y : y;
      if (transposed) std::swap(u, v);
      const Cell first{u * width / steps_in.width, v * height / steps_in.height};
      const Cell last{std::max(first.x, (u + 1) * width / steps_in.width - 1),
                      std::max(first.y, (v + 1) * height / steps_in.height - 1)};
      const Rgba pixel = mean(sheet, Rect::spanning(corner + first, corner + last));
      sprite.image.at(x, y) = pixel;
      sprite.opaque = sprite.opaque && pixel.a == 255;
    }
  }
  return sprite;
}

const Image& Atlases::image_of(const Atlas& atlas) {
  if (const auto known = by_source_.find(atlas.source); known != by_source_.end())
    return known->second;
  Image image = decode_png(atlas_file(*tileset_, atlas, files_), atlas.image,
                           std::min(pixels_left_, max_image_pixels));
  pixels_left_ -= std::ssize(image.pixels);
  return by_source_[atlas.source] = std::move(image);
}

const Sprite& Atlases::sprite(TileIndex index, int side) {
  const std::lock_guard lock(mutex_);
  Sprite& kept = sprites_[{index, side}];
  if (kept.image.pixels.empty()) {
    const AtlasTile tile = tileset_->tiles()[index];
    const Atlas& atlas = *tileset_->atlas(tile.source);
    kept = cut_sprite(image_of(atlas), atlas, tile, {side, side});
  }
  return kept;
}

}  // namespace mapstage
