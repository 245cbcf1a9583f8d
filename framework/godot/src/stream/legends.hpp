// Every tile that a world has shown so far.
#pragma once

#include "art.hpp"

namespace mapstage::godot {

/// Which planes a layer has depends on its legend. All chunks hang in one stack of planes, so a
/// tile that a player or a script brings into one block must join the legends of all.
class Legends {
 public:
  /// How many tiles it knows. It only grows.
  std::size_t size() const { return size_; }

  /// All maps that it is given have the same layers.
  void learn(const MapContext& map);
  /// Returns whether the map lacked any.
  bool teach(MapContext& map) const;

  /// A tiny map that has the world's planes. That of an endless world shows each tile once, so
  /// that missing art is an error at the start, and not where the player first meets the tile.
  MapContext sample(const Arts& arts) const;

 private:
  /// The layers that decide the planes, with one cell.
  MapContext known_;
  std::size_t size_ = 0;
  bool endless_ = false;
};

}  // namespace mapstage::godot
