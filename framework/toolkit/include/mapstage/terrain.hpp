// What the stages that lay terrain share: where they draw, and how they meet earlier terrain.
#pragma once

#include "mapstage/brush.hpp"
#include "mapstage/digger.hpp"

namespace mapstage {

/// Declares that a stage lays `walkable` anew, and puts walls that spare `kept_open`.
Writes<Mask> declare_walls(Declaration& declare, Access access);

/// The ways, safe areas and landmarks, on which no wall may come.
Mask kept_open(const Run& run);

/// Rejects the setting `layer` if a brush for the whole map would put open ground among things.
void check_ground_layer(Declaration& declare, const Brush& brush);

/// The layers of a stage that lays terrain.
struct TerrainLayers {
  explicit TerrainLayers(Declaration& declare);

  /// The cells to lay terrain on: all of the playing area, or what earlier terrain left walkable.
  /// A way that is older than the layer keeps the ground that it was laid on.
  Mask canvas(const Run& run) const;

  /// A brush for ground, whatever role the meaning has.
  Brush brush(Declaration& declare, Symbol symbol) const;
  /// The same for a door. It promises that doors have their frames.
  Brush door(Declaration& declare, const std::string& tile) const;

  /// Whether an earlier stage laid terrain.
  bool has_ground;
  std::string name;
  Writes<Tiles> tiles;
  Writes<Mask> walkable;
};

/// Turns a plan of floor and wall into tiles and `walkable`.
class FloorPlan {
 public:
  /// `floor` and `wall` are the default meanings.
  FloorPlan(Declaration& declare, std::string_view floor, std::string_view wall);

  /// What is not `floor` is wall.
  void lay(const Run& run, Mask floor) const;

  const TerrainLayers& layers() const { return layers_; }
  const std::string& wall() const { return wall_name_; }
  /// Whether it cuts the floor into what is blocked, and puts no walls.
  bool digs() const { return digs_; }

 private:
  std::string floor_name_;
  std::string wall_name_;
  bool digs_;
  Digger digger_;
  TerrainLayers layers_;
  Brush floor_;
  Brush wall_;
};

}  // namespace mapstage
