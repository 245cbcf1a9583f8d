// Joins separate pieces of ground by the cheapest passages.
#pragma once

#include <functional>

#include "mapstage/stage.hpp"

namespace mapstage {

/// A stage's setting and layers for planning passages.
class Passages {
 public:
  explicit Passages(Declaration& declare);

  /// Makes room in `ground` for a square of the passages' width that covers `cell`.
  void make_room(const Run& run, Mask& ground, Cell cell) const;

  /// Adds cells to `ground` until it is one piece, in which a square of the passages' width can
  /// move between any two places where it fits. `also`, if given, may add to the ground after each
  /// round.
  void join(const Run& run, Mask& ground, const std::function<void(Mask&)>& also = {}) const;

 private:
  Rect square() const { return {0, 0, width_, width_}; }

  int width_;
  std::optional<Reads<Field>> cost_;
};

}  // namespace mapstage
