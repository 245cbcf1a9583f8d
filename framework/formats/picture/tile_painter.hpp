// Draws the tile layers of a map, and the images of a loaded Tiled map that lie among them.
#pragma once

#include "art/atlases.hpp"
#include "mapstage/picture.hpp"
#include "mapstage/tile_lookup.hpp"
#include "tiled/drawn_art.hpp"

namespace mapstage::picture {

/// Give it the layers bottom first. Things then come out in the order in which they stand, from the
/// back, whichever layer each is on. A layer that was drawn in Tiled keeps Tiled's order.
class TilePainter {
 public:
  /// All must outlive this.
  TilePainter(Image& image, const PictureScale& scale, const MapContext& map, Atlases& atlases,
              const tiled::Drawn& drawn);

  void add_tiles(const tiled::Drawn::Item& item);
  /// Returns the points that the figures stand for.
  std::vector<std::size_t> add_figures(const tiled::Drawn::Item& item);
  /// Draws what has been held back. Call it last.
  void flush();

 private:
  struct Held {
    /// What is farther back comes first.
    std::pair<int, int> depth;
    Pixel corner;
    const Sprite* sprite;
  };
  struct Pass;

  void add_plane(const TileLookup& plane, Pass& pass);
  void learn(TileIndex tile, Pass& pass);
  /// Throws ConfigError past the limit.
  void count_pixels(Rect drawn);
  void draw(std::vector<Held>& held);

  Image& image_;
  const PictureScale& scale_;
  const MapContext& map_;
  /// With the surroundings of a window, whose large tiles reach into the picture. Otherwise null.
  std::shared_ptr<const MapContext> wider_;
  Atlases& atlases_;
  const tiled::Drawn& drawn_;
  /// From the pixels of the tileset's projection to those of the picture.
  Transform to_picture_;
  /// Of art that may overlap, so far.
  std::int64_t pixels_ = 0;
  std::vector<Held> things_;
};

}  // namespace mapstage::picture
