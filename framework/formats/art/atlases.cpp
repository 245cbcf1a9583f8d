#include "art/atlases.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "art/image_path.hpp"
#include "art/transform.hpp"
#include "mapstage/map_art.hpp"
#include "src/reading.hpp"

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

void check_has_image(const Tileset& tileset, const Atlas& atlas) {
  if (!atlas.image.empty()) return;
  throw ConfigError(
      fmt::format("source {} of the tileset {} has no image: give its atlas an `image`",
                  atlas.source, tileset.name));
}

/// Scaling down leaves the edges of a diamond half clear, and the background would show between
/// tiles. So each pixel that is partly covered takes the opacity of the fuller ones beside it.
void harden_edges(Image& image) {
  const Image soft = image;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      std::uint8_t& opacity = image.at(x, y).a;
      if (opacity < 40) continue;
      const Rect near = Rect{x, y, 1, 1}.grown(1).clipped({0, 0, image.width, image.height});
      for (int v = near.y; v < near.bottom(); ++v) {
        for (int u = near.x; u < near.right(); ++u) opacity = std::max(opacity, soft.at(u, v).a);
      }
      if (image.width <= 4) opacity = 255;
    }
  }
}

}  // namespace

std::string atlas_file(const Tileset& tileset, const Atlas& atlas, const FileReader& files) {
  check_has_image(tileset, atlas);
  return ImagePath::parse(atlas.image).read(files);
}

Image atlas_image(const Atlas& atlas, const FileReader& files) {
  return ImagePath::parse(atlas.image).decode(files);
}

Sprite cut_sprite(const Image& sheet, const Atlas& atlas, AtlasTile tile, Size size) {
  const auto [left, top, width, height] = atlas.region(tile.x, tile.y);
  const Cell corner{left, top};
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

const Image& Atlases::decoded(const std::string& path) {
  if (const auto known = by_path_.find(path); known != by_path_.end()) return known->second;
  Image image = ImagePath::parse(path).decode(files_, std::min(pixels_left_, max_image_pixels));
  pixels_left_ -= std::ssize(image.pixels);
  return by_path_[path] = std::move(image);
}

const Image& Atlases::image(const std::string& path) {
  const std::lock_guard lock(mutex_);
  return decoded(path);
}

const Sprite& Atlases::sprite(TileIndex index, Size cell, bool squeezed) {
  const std::lock_guard lock(mutex_);
  Sprite& kept = sprites_[{index, cell.width, cell.height, squeezed}];
  if (!kept.image.pixels.empty()) return kept;
  const AtlasTile tile = tileset_->tiles()[index];
  const Atlas& atlas = *tileset_->atlas(tile.source);
  check_has_image(*tileset_, atlas);
  const Size own = tileset_->tile_size;
  const Rect rect = squeezed ? Rect{0, 0, cell.width, cell.height}
                             : Transform::scaling(double(cell.width) / own.width,
                                                  double(cell.height) / own.height)
                                   .box(tileset_->drawn_rect(tile));
  check_count(std::uint64_t(rect.area()), max_image_pixels, "pixels in one tile of the picture");
  kept = cut_sprite(decoded(atlas.image), atlas, tile,
                    {std::max(1, rect.width), std::max(1, rect.height)});
  kept.corner = {rect.x, rect.y};
  if (tileset_->projection().isometric() && cell.width < own.width) harden_edges(kept.image);
  return kept;
}

}  // namespace mapstage
