// Keeps the planes of a map, and their nodes, in step with its changes.
//
// A TileLookup needs a map that stays as it is. So once a map is to change, the planes show a copy,
// and list the tiles that differ by now. Those are chosen on a copy of just the cells round a
// change, which takes the same time on any map.
#pragma once

#include "mapstage/edits.hpp"
#include "painter.hpp"

namespace mapstage::godot {

class Retiler {
 public:
  /// Make it before the map first changes. All three must outlive it.
  Retiler(Painter& painter, const MapContext& map, MapEditor& editor);

  enum class Outcome {
    done,
    /// A layer has a new meaning, so the nodes may need to be set up in another way.
    set_up,
    /// That has also changed which planes there are. No cell was set: fill the nodes anew.
    refill
  };
  /// Sets the tiles that follow from changes within the areas. It sets no others, so what a game
  /// has put into the nodes itself stays.
  Outcome retile(const Variant& nodes, std::span<const Rect> areas);

 private:
  void measure();
  /// The area, grown as far as `one_look` goes on: right and down for a `way` of 1, else back.
  Rect along_looks(Rect area, int way) const;
  /// The cells whose tiles may depend on those of an area.
  Rect affected(Rect area) const;
  std::vector<Plane> planes_round(Rect area);
  std::vector<Plane> planes_of_copy(std::unique_ptr<MapContext>& copy) const;
  /// Calls `note(plane, cell, tile)` for each tile that it sets.
  template <class Note>
  void set_differences(const Variant& nodes, const std::vector<Plane>& now, Rect area, Note note);

  Painter& painter_;
  const MapContext& map_;
  MapEditor& editor_;
  std::unique_ptr<MapContext> shown_;
  MapContext patch_;
  /// The tiles of all legends, when the planes were made.
  std::size_t legend_size_ = 0;
  /// How far a cell's tile looks, but for `one_look`; and the longest side of a large thing.
  int reach_ = 1;
  int largest_ = 1;
  /// The layers and ids whose art has `one_look`.
  std::vector<std::pair<const Tiles*, TileId>> one_looks_;
  const Name set_cell_{"set_cell"};
};

}  // namespace mapstage::godot
