// Drawing on an opaque image. Whatever falls outside it is left out.
#pragma once

#include <map>
#include <mutex>

#include "mapstage/image.hpp"
#include "mapstage/tileset.hpp"

namespace mapstage::picture {

constexpr Rgba faded(Rgba colour, std::uint8_t opacity) {
  return {colour.r, colour.g, colour.b, opacity};
}

/// `above` laid over the opaque `below`.
constexpr Rgba over(Rgba above, Rgba below) {
  const auto channel = [&](unsigned top, unsigned bottom) {
    return std::uint8_t((top * above.a + bottom * (255U - above.a) + 127) / 255);
  };
  return {channel(above.r, below.r), channel(above.g, below.g), channel(above.b, below.b), 255};
}

void fill(Image& image, Rect rect, Rgba colour);
void frame(Image& image, Rect rect, int thickness, Rgba colour);
/// The disc that fits a square.
void disc(Image& image, Rect square, Rgba colour);
void line(Image& image, Pixel from, Pixel to, int thickness, Rgba colour);

/// A tile's art, scaled to a square.
struct Sprite {
  Image image;
  bool opaque = false;
};
void stamp(Image& image, Pixel corner, const Sprite& sprite);

/// Cuts sprites from a tileset and keeps them, decoding only the atlases that are used.
/// Thread-safe.
class Atlases {
 public:
  Atlases(const Tileset& tileset, FileReader files)
      : tileset_(&tileset), files_(std::move(files)) {}

  const Tileset& tileset() const { return *tileset_; }
  const Sprite& sprite(TileIndex index, int side);

 private:
  const Image& image_of(const Atlas& atlas);
  Sprite cut(AtlasTile tile, int side);

  const Tileset* tileset_;
  FileReader files_;
  std::mutex mutex_;
  std::map<int, Image> by_source_;
  std::map<std::pair<TileIndex, int>, Sprite> sprites_;
};

}  // namespace mapstage::picture
