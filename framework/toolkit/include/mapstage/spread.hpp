// Evenly spaced things in an endless world.
#pragma once

#include <functional>

#include "mapstage/stage.hpp"

namespace mapstage {

/// Chooses cells so that each choice depends only on what is within a fixed reach. That leaves
/// about half as many as fit on a finite map.
class Spread {
 public:
  Spread() = default;
  /// Each thing lies within `shape`, from its cell. Things keep far enough apart that whether
  /// `Ground` allows one does not depend on the others.
  Spread(double spacing, Rect shape, bool blocks);

  /// For `Declaration::reaches`.
  int reach() const;

  /// Calls `place` for the chosen cells of `sites` whose things may touch `Run::wanted`. Meanwhile,
  /// `Run::random` is a stream of that place.
  void for_each(Run& run, const Mask& sites, const std::function<void(Cell)>& place) const;

 private:
  bool are_close(Cell a, Cell b) const;
  bool has_rivals() const { return window_ == square_; }

  double spacing_ = 1;
  /// How far from its cell a thing may lie, and `Ground` may look for it.
  int radius_ = 0;
  int looks_ = 0;
  /// The least distance along x or y.
  int apart_ = 1;
  /// Each square of the world has one candidate, from a window at its top left.
  int square_ = 1;
  int window_ = 1;
};

/// What stages tell a later group of a layer of regions: none is larger than this.
struct LargestRegion {
  Size size;

  static void note(Declaration& declare, std::size_t slot, Size size);
};

}  // namespace mapstage
