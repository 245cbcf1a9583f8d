#include "terrain/support/terrain.hpp"

#include "mapstage/names.hpp"
#include "mapstage/shapes.hpp"

namespace mapstage::stages {

TerrainLayers::TerrainLayers(Declaration& declare)
    : kept(declare),
      things(declare),
      tiles(declare.adds_to<Tiles>(declare.setting(
          "layer", Text{}, "ground", "The tile layer to draw on. It is created if it is new."))) {
  const std::size_t before = declare.layers().size();
  walkable = declare.adds_to<Mask>("walkable");
  has_ground = declare.layers().size() == before;
}

Mask TerrainLayers::canvas(const Run& run) const {
  Mask cells = playing_area(run.frame());
  if (has_ground) cells &= run[walkable];
  if (const Tiles* road = kept.road_under(run, tiles)) cells -= road->used();
  return cells;
}

FloorPlan::FloorPlan(Declaration& declare, std::string_view floor, std::string_view wall)
    : floor_(
          declare.setting("floor", Text{}, floor,
                          "The meaning of open cells. With none, they keep the tiles they have.")),
      wall_(declare.setting("wall", Text{}, wall, "The meaning of blocked cells.")),
      digs_(declare.setting("mode", Choice{{"build", "dig"}}, "build",
                            "How this meets earlier terrain: build puts the walls on its walkable "
                            "ground, and dig cuts the floor into what it has blocked.") == "dig"),
      digger_(declare),
      layers_(declare) {
  if (same_name(floor_, wall_))
    declare.reject("wall", "floor and wall are the same tile, so no wall would show: change one");
  if (digs_ && !layers_.has_ground)
    declare.reject("mode", "there is nothing to dig into: add terrain before it, or remove mode");
}

void FloorPlan::lay(const Run& run, Mask floor) const {
  Tiles& tiles = run[layers_.tiles];
  Mask& walkable = run[layers_.walkable];
  const TileId floor_tile = same_name(floor_, "none") ? no_tile : tiles.id(floor_);
  if (digs_) {
    floor = digger_.dig(run, std::move(floor), walkable);
  } else {
    Mask walls = layers_.canvas(run);
    floor |= layers_.kept.cells(run);
    floor &= walls;
    walls -= floor;
    layers_.things.bury(run, walls);
    tiles.paint(walls, tiles.id(wall_));
    walkable -= walls;
    walkable |= floor;
  }
  if (floor_tile != no_tile) tiles.paint(floor, floor_tile);
}

}  // namespace mapstage::stages
