// Makes blocked cells walkable, so that they also look it.
#pragma once

#include "shared/earlier.hpp"

namespace mapstage::stages {

/// No list says which meanings block, so this goes by the map: a tile that is found on a walkable
/// cell does not. Any other tile of a dug cell, on whichever layer, gives way to what that layer
/// most often has on walkable cells, which may be nothing. A point on a dug cell, such as a tower,
/// is what blocked it, and goes.
class Digger {
 public:
  explicit Digger(Declaration& declare);

  /// Makes all of `ground` walkable, and returns the cells that were not.
  Mask dig(const Run& run, Mask ground, Mask& walkable) const;

  const std::vector<Writes<Tiles>>& layers() const { return layers_; }
  const std::vector<Writes<Points>>& points() const { return points_; }

 private:
  void repaint(Tiles& tiles, const Mask& cells, const Mask& walkable) const;

  std::vector<std::pair<std::string, std::string>> replacements_;
  std::vector<Writes<Tiles>> layers_;
  std::vector<Writes<Points>> points_;
};

}  // namespace mapstage::stages
