// The pixels of a tileset's tiles.
#pragma once

#include <map>
#include <mutex>

#include "mapstage/image.hpp"
#include "mapstage/tileset.hpp"

namespace mapstage {

/// A tile's art, scaled.
struct Sprite {
  Image image;
  bool opaque = false;
  /// Of the image, from the top left of its cell's box.
  Pixel corner{};
};

/// The image of an atlas, which must have one. Throws ConfigError.
std::string atlas_file(const Tileset& tileset, const Atlas& atlas, const FileReader& files);

/// One tile of `sheet`, the atlas's image, with its flips. Throws ConfigError if it is outside.
Sprite cut_sprite(const Image& sheet, const Atlas& atlas, AtlasTile tile, Size size);

/// Cuts sprites from a tileset and keeps them, decoding only the atlases that are used.
/// Thread-safe.
class Atlases {
 public:
  Atlases(const Tileset& tileset, FileReader files)
      : tileset_(&tileset), files_(std::move(files)) {}

  const Tileset& tileset() const { return *tileset_; }
  /// For cells whose boxes have `cell` pixels. If it is `squeezed`, it just fills the box.
  const Sprite& sprite(TileIndex index, Size cell, bool squeezed = false);
  /// Any image that the files have, by its ImagePath.
  const Image& image(const std::string& path);

 private:
  const Image& decoded(const std::string& path);

  const Tileset* tileset_;
  FileReader files_;
  std::mutex mutex_;
  std::map<std::string, Image> by_path_;
  /// The limit is for all the images together, since they all stay in memory.
  std::int64_t pixels_left_ = 2 * max_image_pixels;
  std::map<std::tuple<TileIndex, int, int, bool>, Sprite> sprites_;
};

}  // namespace mapstage
