// The things that earlier stages stood on the ground, for a stage that may have to take their
// place.
#pragma once

#include <string>
#include <vector>

#include "mapstage/stage.hpp"

namespace mapstage {

class Things {
 public:
  /// Declares the layers of `Declaration::thing_layers`.
  explicit Things(Declaration& declare);
  /// The same, but with these points layers.
  Things(Declaration& declare, const std::vector<std::string>& points_layers);

  /// Removes the tiles and points of those on `cells`.
  void remove(const Run& run, const Mask& cells) const;

 private:
  std::vector<Writes<Tiles>> tiles_;
  std::vector<Writes<Points>> points_;
};

}  // namespace mapstage
