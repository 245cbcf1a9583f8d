#include "drawing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "mapstage/errors.hpp"

namespace mapstage::picture {
namespace {

Rect inside(const Image& image, Rect rect) {
  return rect.clipped({0, 0, image.width, image.height});
}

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

void fill(Image& image, Rect rect, Rgba colour) {
  rect = inside(image, rect);
  for (int y = rect.y; y < rect.bottom(); ++y) {
    for (int x = rect.x; x < rect.right(); ++x) image.at(x, y) = over(colour, image.at(x, y));
  }
}

void frame(Image& image, Rect rect, int thickness, Rgba colour) {
  fill(image, {rect.x, rect.y, rect.width, thickness}, colour);
  fill(image, {rect.x, rect.bottom() - thickness, rect.width, thickness}, colour);
  fill(image, {rect.x, rect.y, thickness, rect.height}, colour);
  fill(image, {rect.right() - thickness, rect.y, thickness, rect.height}, colour);
}

void disc(Image& image, Rect square, Rgba colour) {
  const Rect seen = inside(image, square);
  for (int y = seen.y; y < seen.bottom(); ++y) {
    for (int x = seen.x; x < seen.right(); ++x) {
      // In half pixels from the centre.
      const int dx = 2 * (x - square.x) + 1 - square.width;
      const int dy = 2 * (y - square.y) + 1 - square.width;
      if (dx * dx + dy * dy <= square.width * square.width)
        image.at(x, y) = over(colour, image.at(x, y));
    }
  }
}

void line(Image& image, Pixel from, Pixel to, int thickness, Rgba colour) {
  if (inside(image, Rect::spanning({from.x, from.y}, {to.x, to.y}).grown(thickness)).empty())
    return;
  const std::int64_t length = std::max({std::abs(to.x - from.x), std::abs(to.y - from.y), 1});
  for (std::int64_t step = 0; step <= length; ++step) {
    const Pixel at{from.x + int((to.x - from.x) * step / length),
                   from.y + int((to.y - from.y) * step / length)};
    fill(image, {at.x - thickness / 2, at.y - thickness / 2, thickness, thickness}, colour);
  }
}

void stamp(Image& image, Pixel corner, const Sprite& sprite) {
  const Rect seen = inside(image, {corner.x, corner.y, sprite.image.width, sprite.image.height});
  if (seen.empty()) return;
  for (int y = seen.y; y < seen.bottom(); ++y) {
    const Rgba* from = &sprite.image.at(seen.x - corner.x, y - corner.y);
    Rgba* to = &image.at(seen.x, y);
    if (sprite.opaque) {
      std::copy_n(from, seen.width, to);
    } else {
      std::transform(from, from + seen.width, to, to, over);
    }
  }
}

const Image& Atlases::image_of(const Atlas& atlas) {
  if (const auto known = by_source_.find(atlas.source); known != by_source_.end())
    return known->second;
  if (atlas.image.empty())
    throw ConfigError(fmt::format("the atlas {} of the tileset {} has no image to draw", atlas.name,
                                  tileset_->name));
  // The limit is for all of them together, since they all stay in memory.
  std::int64_t pixels_left = 2 * max_image_pixels;
  for (const auto& each : by_source_) pixels_left -= std::ssize(each.second.pixels);
  Image image = decode_png(files_(atlas.image, max_image_bytes), atlas.image,
                           std::min(pixels_left, max_image_pixels));
  return by_source_[atlas.source] = std::move(image);
}

const Sprite& Atlases::sprite(TileIndex index, int side) {
  const std::lock_guard lock(mutex_);
  Sprite& kept = sprites_[{index, side}];
  if (kept.image.pixels.empty()) kept = cut(tileset_->tiles()[index], side);
  return kept;
}

Sprite Atlases::cut(AtlasTile tile, int side) {
  const Atlas& atlas = *tileset_->atlas(tile.source);
  const Image& sheet = image_of(atlas);
  const auto [width, height] = atlas.tile_size;
  const Rect art{atlas.margin + tile.x * (width + atlas.spacing),
                 atlas.margin + tile.y * (height + atlas.spacing), width, height};
  if (inside(sheet, art) != art) {
    throw ConfigError(fmt::format("the tile [{}, {}] is outside {}, which is {}x{} pixels", tile.x,
                                  tile.y, atlas.image, sheet.width, sheet.height));
  }

  Sprite sprite{Image({side, side}), true};
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      int u = (tile.alternative & AtlasTile::flip_h) != 0 ? side - 1 - x : x;
      int v = (tile.alternative & AtlasTile::flip_v) != 0 ? side - 1 - y : y;
      if ((tile.alternative & AtlasTile::transpose) != 0) std::swap(u, v);
      const Cell first{u * width / side, v * height / side};
      const Cell last{std::max(first.x, (u + 1) * width / side - 1),
                      std::max(first.y, (v + 1) * height / side - 1)};
      const Rgba pixel = sprite.image.at(x, y) =
          mean(sheet, Rect::spanning(first + Cell{art.x, art.y}, last + Cell{art.x, art.y}));
      sprite.opaque = sprite.opaque && pixel.a == 255;
    }
  }
  return sprite;
}

}  // namespace mapstage::picture
