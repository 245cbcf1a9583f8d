// The art of a loaded Tiled map, for the formats that know nothing of Tiled.
#pragma once

#include "tiled/drawn.hpp"
#include "tiled/given_art.hpp"

namespace mapstage::tiled {

/// The bits of an AtlasTile's alternative, in the order of `gid_flips`.
inline constexpr std::array atlas_flips{AtlasTile::flip_h, AtlasTile::flip_v, AtlasTile::transpose};

/// `base` and the map's colours, fitted to the cells of the drawing, or without one to `cells`.
MapArt undrawn_art(const MapContext& map, MapArt base, const Projection& cells);

/// `base`, which is from `undrawn_art`, with an art for each drawn tile of the map. The sheets of
/// the tilesets take consecutive source ids from `base.tileset->free_source()`. With `bakes`, a
/// tile that an atlas cannot show as Tiled does, being scaled or animated, gets an image of its
/// own.
MapArt with_drawn(const Drawn& drawn, const MapContext& map, const MapArt& base, bool bakes);

/// A tile, without its alternative, and the source of an atlas that has its frames.
struct Animation {
  AtlasTile tile;
  int source = 0;
};
/// Adds such an atlas to `art` for each of its tiles that is animated in a given Tiled tileset.
std::vector<Animation> add_animations(const GivenArt& given, MapArt& art);

/// An image that lies on no cell: a tile object, or an image layer.
struct Figure {
  /// For the files of `with_drawn`. There are several if it is animated.
  std::vector<ImagePath> frames;
  std::vector<int> milliseconds;
  /// The pixels that it shows. They reach past the image if that `repeats`.
  Rect region;
  /// From those to the pixels of the projection.
  Transform place;
  bool repeats = false;
  double opacity = 1;
  /// For an object, the index of its point.
  std::size_t point = 0;
};

/// In drawing order, without the layer's look. Those whose image is no PNG are left out.
std::vector<Figure> figures_of(const Drawn& drawn, const Drawn::Item& item, const Frame& frame,
                               const Projection& projection);

}  // namespace mapstage::tiled
