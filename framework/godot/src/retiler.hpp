// Keeps the planes of a map, and their nodes, in step with its changes.
//
// A TileLookup needs a map that stays as it is. So once a map is to change, its planes are frozen.
// New tiles are then chosen on a copy of just the cells round a change, which takes the same time
// on any map.
#pragma once

#include "mapstage/edits.hpp"
#include "painter.hpp"

namespace mapstage::godot {

class Retiler {
 public:
  /// Make it before the map first changes. All three must outlive it.
  Retiler(Painter& painter, MapContext& map, MapEditor& editor);

  enum class Outcome {
    done,
    /// A layer has a new meaning, so the nodes may need to be set up in another way.
    set_up,
    /// That has also changed which planes there are. No cell was set: fill the nodes anew.
    refill
  };
  /// Sets the tiles that follow from changes within the areas. It sets no others, so what a game
  /// has put into the nodes itself stays.
  Outcome retile(const Variant& nodes, std::span<const Rect> areas, const Changed& changed);

 private:
  void measure();
  /// The area, grown as far as `one_look` goes on: right and down for a `way` of 1, else back.
  Rect along_looks(Rect area, int way) const;
  std::vector<Plane> planes_round(Rect area);
  void set_differences(const Variant& nodes, Rect area);
  /// Takes on planes for the present legends. Returns whether they are the same ones as before.
  bool renew_planes();

  Painter& painter_;
  MapContext& map_;
  MapEditor& editor_;
  MapContext patch_;
  /// The tiles of all legends, when the planes were made.
  std::size_t legend_size_ = 0;
  /// The slots of the highest layer with terrains and of those below it, on which terrains depend.
  /// Other art looks only at a cell's neighbours, but for `one_look`.
  std::vector<std::size_t> under_terrains_;
  /// The longest side of a large thing.
  int largest_ = 1;
  /// The layers and ids whose art has `one_look`.
  std::vector<std::pair<const Tiles*, TileId>> one_looks_;
  const Name set_cell_{"set_cell"};
};

}  // namespace mapstage::godot
