#include "mapstage/terrain.hpp"

#include <fmt/format.h>

#include "mapstage/kept.hpp"
#include "mapstage/locks.hpp"
#include "mapstage/names.hpp"
#include "mapstage/promises.hpp"
#include "mapstage/roles.hpp"
#include "mapstage/shapes.hpp"
#include "mapstage/things.hpp"

namespace mapstage {

Writes<Mask> declare_walls(Declaration& declare, Access access) {
  refuse_after_locks(declare);
  const Things things(declare);
  declare.use_all(Role::way, Kind::tiles, Access::reads_if_present);
  declare.use_all(Role::safe, Kind::mask, Access::reads_if_present);
  declare.use_all(Role::landmark, Kind::points, Access::reads_if_present);
  declare.changes_if_present<Mask>("free");
  const std::optional<std::size_t> walkable = declare.use("walkable", Kind::mask, access);
  if (walkable) declare.replaces(*walkable);
  return {walkable.value_or(0)};
}

Mask kept_open(const Run& run) {
  Mask cells = cells_of(run.map(), Role::way);
  mark(cells, run.map(), Role::safe);
  mark(cells, run, &KeptCells::open);
  // Under a pin, a wall on a landmark is left for `reachable_landmarks` to report.
  if (!run.is_pinned()) mark(cells, run.map(), Role::landmark);
  if (run.whole().frame().endless) mark(cells, run.map(), Role::spawn);
  return cells;
}

void check_ground_layer(Declaration& declare, const Brush& brush) {
  if (!declare.ok() || !brush.tiles || brush.blocks || brush.role != Role::ground) return;
  const LayerSpec& layer = declare.layers()[brush.tiles->slot];
  if (layer.role != Role::thing) return;
  // A part of the map may be laid after safe areas and things, which such a tile would not spare.
  if (declare.meanings().role_of(brush.tile) == Role::thing && !declare.is_confined()) return;
  declare.reject("layer", fmt::format("the layer {} holds things, so {} on it would hide ways and "
                                      "other things: choose a layer of ground",
                                      layer.name, brush.tile.name));
}

TerrainLayers::TerrainLayers(Declaration& declare)
    : has_ground(declare.slot_of(Role::walkable)),
      name(declare.setting("layer", Text{}, "ground",
                           "The tile layer to draw on. It is created if it is new.")),
      tiles(declare.adds_to<Tiles>(name, Role::ground)),
      walkable(declare_walls(declare, Access::adds_to)) {
  declare.draws(tiles.slot, "");
  rejoin_ground(declare);
}

Mask TerrainLayers::canvas(const Run& run) const {
  Mask cells = run.area();
  if (has_ground) cells &= run[walkable];
  mark(cells, run, &KeptCells::ground, false);
  for (const Layer& layer : run.map().layers().first(tiles.slot)) {
    if (layer.role == Role::way && layer.kind() == Kind::tiles) mark(cells, layer, false);
  }
  return cells;
}

Brush TerrainLayers::brush(Declaration& declare, Symbol symbol) const {
  symbol.role = Role::ground;
  symbol.layer = name;
  Brush made(declare, symbol);
  check_ground_layer(declare, made);
  if (made.tiles && declare.layers()[made.tiles->slot].role == Role::thing)
    declare.promises(bare_spawns());
  return made;
}

Brush TerrainLayers::door(Declaration& declare, const std::string& tile) const {
  const bool is_new = !declare.blueprint().tiles.contains(tile) && !declare.meanings().find(tile);
  Brush made = brush(declare, stated_symbol(declare.meanings(), tile, false));
  // Whatever it is called, the tile is a door, unless it also serves as other ground.
  if (Meanings doors; made.tiles && is_new) {
    doors.add({.name = tile, .door = true});
    declare.add_meanings(doors);
  }
  // Doors of earlier terrain may have lost their frames.
  Promise framed = framed_doors();
  if (const Promise* earlier = declare.promised(framed.name)) framed = *earlier;
  framed.holds = !has_ground;
  declare.promises(framed);
  return made;
}

FloorPlan::FloorPlan(Declaration& declare, std::string_view floor, std::string_view wall)
    : floor_name_(
          declare.setting("floor", Text{}, floor,
                          "The meaning of open cells. With none, they keep the tiles they have.")),
      wall_name_(declare.setting("wall", Text{}, wall, "The meaning of blocked cells.")),
      digs_(declare.setting("mode", Choice{{"build", "dig"}}, "build",
                            "How this meets earlier terrain: build puts the walls on its walkable "
                            "ground, and dig cuts the floor into what it has blocked.") == "dig"),
      digger_(declare),
      layers_(declare),
      floor_(layers_.brush(declare, stated_symbol(declare.meanings(), floor_name_, false))) {
  if (!digs_) wall_ = layers_.brush(declare, stated_symbol(declare.meanings(), wall_name_, true));
  if (same_name(floor_name_, wall_name_))
    declare.reject("wall", "floor and wall are the same tile, so no wall would show: change one");
  if (declare.meanings().is_door(floor_.tile))
    declare.reject("floor", "floor: " + floor_name_ + " is a door: name open ground");
  if (digs_ && !layers_.has_ground)
    declare.reject("mode", "there is nothing to dig into: add terrain before it, or remove mode");
}

void FloorPlan::lay(const Run& run, Mask floor) const {
  const Painter floors(run, floor_);
  if (digs_) return floors.put(digger_.dig(run, std::move(floor)));
  Mask walls = layers_.canvas(run);
  floor |= kept_open(run);
  floor &= walls;
  walls -= floor;
  Painter(run, wall_).put(walls);
  floors.put(floor);
}

}  // namespace mapstage
