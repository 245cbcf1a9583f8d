// What is kept, as a map of its own with the slots of the pipeline's layers.
#pragma once

#include "keep/support/entries.hpp"
#include "mapstage/kept.hpp"
#include "mapstage/mirror.hpp"

namespace mapstage::stages::keep {

/// In the legend of a KeptMap, a tile whose look is not kept.
inline constexpr int any_variant = -1;

struct KeptMap {
  /// Only the layers of tiles and points that hold something are of their own kind.
  MapContext map;
  /// Where stages may add no way, and no thing.
  Mask no_way;
  Mask no_thing;

  /// The cells of which anything is kept.
  Mask all() const;
  /// Those with a thing's tile or point.
  Mask things() const;
  /// Those that the kept tiles and points make unwalkable.
  Mask solid() const;
  KeptCells cells() const;

  /// What it keeps of some cells.
  KeptMap only(const Mask& cells) const;
  /// Each cell gets the ground, way and thing that are kept of an image, unless it has its own.
  void add_images(const Mirror& mirror);
  /// A door with a kept wall on one side gets the same on the other, if nothing is kept there.
  void add_frames();

  /// The kept cells that a map shows otherwise.
  Mask differences(const MapContext& made) const;
  /// Puts it on the run's map, and keeps `walkable`, `free` and `cost` right.
  void put(const Run& run) const;
};

/// Declares the layers of the items, and draws them. `outside` becomes whether any cell was left
/// out. Throws ConfigError.
KeptMap draw(Declaration& declare, std::span<const Item> items, bool& outside);

}  // namespace mapstage::stages::keep
