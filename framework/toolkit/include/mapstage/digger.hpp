// Erasing what blocks, so that a cell is walkable and also looks it.
#pragma once

#include "mapstage/stage.hpp"

namespace mapstage {

/// A tile that blocks a dug cell gives way to the open ground that its layer has most of, which may
/// be nothing. A thing on such a cell goes, and if it is large, opens all of its footprint.
class Digger {
 public:
  /// Makes no replacements of its own, and declares nothing.
  Digger() = default;
  /// Declares the setting `dig`, and the layers that digging changes.
  explicit Digger(Declaration& declare);

  /// Makes all of `cells` walkable, and returns those that were not.
  Mask dig(const Run& run, Mask cells) const;

  /// Has the tiles of `cells` that pass `goes` give way in the same manner. `goes` is told whether
  /// the tile is found on a walkable cell.
  void erase(const Run& run, const Mask& cells,
             const std::function<bool(const Tile&, bool walked_on)>& goes) const;

 private:
  std::vector<std::pair<std::string, std::string>> replacements_;
  std::optional<Writes<Field>> costs_;
};

}  // namespace mapstage
