// What the stages that lay terrain share: where they draw, and how they meet earlier terrain.
#pragma once

#include "terrain/support/digger.hpp"

namespace mapstage::stages {

/// The layers of a stage that lays terrain.
struct TerrainLayers {
  explicit TerrainLayers(Declaration& declare);

  /// The cells to lay terrain on: all of the playing area, or what earlier terrain left walkable.
  /// It leaves out road that the terrain would hide.
  Mask canvas(const Run& run) const;

  KeptOpen kept;
  EarlierThings things;
  Writes<Tiles> tiles;
  Writes<Mask> walkable;
  /// Whether an earlier stage laid terrain.
  bool has_ground = false;
};

/// Turns a plan of floor and wall into tiles and `walkable`.
class FloorPlan {
 public:
  /// `floor` and `wall` are the default meanings.
  FloorPlan(Declaration& declare, std::string_view floor, std::string_view wall);

  /// What is not `floor` is wall.
  void lay(const Run& run, Mask floor) const;

  const TerrainLayers& layers() const { return layers_; }

 private:
  std::string floor_;
  std::string wall_;
  bool digs_;
  Digger digger_;
  TerrainLayers layers_;
};

}  // namespace mapstage::stages
