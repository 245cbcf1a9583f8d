// Joining separate pieces of ground by the cheapest passages, and keeping those wide enough.
#pragma once

#include <functional>

#include "mapstage/placing.hpp"

namespace mapstage {

/// A stage's setting and layers for planning passages.
class Passages {
 public:
  /// One cell wide, whatever the ground costs. It declares nothing.
  Passages() = default;
  explicit Passages(Declaration& declare);

  int width() const { return width_; }
  /// Raises the width to one that an earlier stage promised, which does not hold within prefabs.
  void keep_width(int promised);
  bool was_widened() const { return widened_; }

  /// Makes room in `ground` for a square of the passages' width that covers `cell`.
  void make_room(const Run& run, Mask& ground, Cell cell) const;

  /// Adds cells to `ground` until it is one piece, in which a square of the passages' width can
  /// move between any two places where it fits. `also`, if given, may add to the ground after each
  /// round.
  void join(const Run& run, Mask& ground, const std::function<void(Mask&)>& also = {}) const;

 private:
  Rect square() const { return {0, 0, width_, width_}; }

  int width_ = 1;
  bool widened_ = false;
  std::optional<Reads<Field>> cost_;
};

/// The rectangles of the regions that are things.
std::vector<Rect> prefab_rects(const MapContext& map);

/// The places in `area` where a square of `width` fits on `ground`, by its top left cell. Those
/// that lead nowhere but to places within `interiors` are left out.
Mask open_places(const Mask& ground, int width, Rect area, std::span<const Rect> interiors);

/// Whether, with these parts put down, a square of `width` would still get wherever it does now,
/// other than in among the parts. A way round that strays over 64 cells does not count.
bool keeps_width(const MapContext& map, Cell origin, std::span<const Part> parts, int width);

}  // namespace mapstage
