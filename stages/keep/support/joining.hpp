// Joining what kept cells have cut off, and what they have added.
#pragma once

#include "keep/support/kept_map.hpp"

namespace mapstage::stages::keep {

/// Nothing here changes a kept cell. What cannot be joined is left for the promises to report.
struct Joiner {
  const Run& run;
  const KeptMap& kept;
  /// If it is not null, all is done in each of its parts.
  const Mirror* mirror;

  /// Makes the ground one piece, if only the kept cells keep it from being so.
  void join_ground() const;
  /// The same whatever parts it, by passages of a width. Small pockets that kept cells shut in are
  /// filled with those.
  void keep_one_piece(int width) const;
  /// Digs a way for a road between `ends`, where only kept cells are in its way.
  void join_ends(const Mask& ends) const;
  /// Lays road from each kept way to the nearest route.
  void join_ways() const;

  /// The walkable cells where a road may lie.
  Mask passable() const;
};

}  // namespace mapstage::stages::keep
