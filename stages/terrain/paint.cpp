#include "mapstage/locks.hpp"
#include "mapstage/promises.hpp"
#include "mapstage/registry.hpp"
#include "mapstage/roles.hpp"
#include "mapstage/selection.hpp"
#include "mapstage/shapes.hpp"
#include "mapstage/terrain.hpp"
#include "mapstage/things.hpp"
#include "terrain/support/undivided.hpp"

namespace mapstage::stages {
namespace {

/// The cells on which a thing blocks, or may be what does.
Mask blocked_by_things(const MapContext& map) {
  Mask cells = visible_cells(map, [](const Layer& layer, const Tile& tile) {
    return layer.role == Role::thing && tile.blocks.value_or(true);
  });
  for (const Layer& layer : map.layers()) {
    if (layer.kind() == Kind::points && (layer.blocks || layer.role == Role::thing))
      mark(cells, layer);
  }
  return cells -= *map.mask(Role::walkable);
}

/// The cells of things that would be left in part: prefabs, and tiles that cover several cells.
Mask not_to_be_cut(const MapContext& map) {
  Mask cells = large_things(map);
  for (const Layer& layer : map.layers()) {
    if (layer.role == Role::thing && layer.kind() == Kind::regions) mark(cells, layer);
  }
  return cells;
}

/// The cells that no wall or thing may come on.
Mask reserved(const Run& run) {
  Mask cells = kept_open(run);
  mark(cells, run.map(), Role::spawn);
  return cells;
}

class Paint final : public Stage {
 public:
  static About about() {
    return {"paint", 1, "Puts a tile on every cell of a selection: ground, a way or a thing."};
  }

  explicit Paint(Declaration& declaration) : Stage(declaration) {
    declaration.sees_outside();
    const Promise* joined = declaration.promised(one_piece_name);
    width_ = joined ? joined->value : 1;
    // Once things are placed, connect can no longer follow.
    may_divide_ = divides_.value_or(!joined && !locks_ && !declaration.slot_of(Role::free));

    Symbol symbol = symbol_for(declaration.meanings(), tile_);
    symbol.blocks = blocks_.value_or(symbol.blocks);
    symbol.layer = layer_.value_or(symbol.layer);
    const Meaning* meaning = declaration.meanings().find(tile_);
    if (symbol.tile.name.empty()) declaration.reject("tile", "tile: paint needs one to show");
    if (meaning && meaning->door && symbol.blocks && !meaning->blocks)
      declaration.reject("blocks", "blocks: " + tile_ + " is a door, which stays open");

    const Things things(declaration);
    for (const Role role : {Role::ground, Role::other})
      declaration.use_all(role, Kind::tiles, Access::changes_if_present);
    declaration.use_all(Role::way, Kind::tiles, Access::reads_if_present);
    declaration.use_all(Role::safe, Kind::mask, Access::reads_if_present);
    brush_ = Brush(declaration, symbol);
    walkable_ = declaration.adds_to<Mask>("walkable");
    free_ = declaration.changes_if_present<Mask>("free");
    if (brush_.tiles && declaration.ok() &&
        declaration.layers()[brush_.tiles->slot].role != brush_.role) {
      declaration.reject("layer", "layer: it is not one for tiles of the role " +
                                      std::string(role_name(brush_.role)) + ": name a new layer");
    }
    declaration.reaches(brush_.blocks && !may_divide_ ? undivided_reach : 0);
    if (brush_.role != Role::thing) return;
    // A later stage may move a spawn here.
    declaration.promises(bare_spawns());
    // Only the free mask can tell a road to go round a thing that does not block.
    if (free_ || brush_.blocks) return;
    free_ = declaration.creates<Mask>("free");
    free_is_remade_ = declaration.provisional(free_->slot);
  }

  void run(Run& run) const override {
    MapContext& map = run.map();
    if (!has_ground_) (run[walkable_] = run.area()) -= blocked_by_tiles(map);
    Mask cells = run.area();
    if (free_is_remade_)
      run[*free_] = *free_is_remade_ ? cells : Mask(run[walkable_]) -= reserved(run);
    where_.narrow(run, cells);
    if (brush_.role == Role::thing) return stand(run, cells);
    brush_.blocks ? close(run, cells) : open(run, cells);
  }

 private:
  void stand(const Run& run, Mask& cells) const {
    cells &= run[walkable_];
    if (free_) cells &= run[*free_];
    cells -= reserved(run);
    cells -= door_cells(run.map());
    mark(cells, run.map(), Role::thing, false);
    if (brush_.blocks && !may_divide_) block(run, cells);
    Painter(run, brush_).put(cells);
  }

  void close(const Run& run, Mask& cells) const {
    cells -= reserved(run);
    cells -= not_to_be_cut(run.map());
    if (!may_divide_) block(run, cells);
    Painter(run, brush_).put(cells);
  }

  void block(const Run& run, Mask& cells) const {
    const LockedCells locks(run, locks_);
    if (locks_) cells -= locks.approaches();
    locks.while_shut([&] { block_undivided(run, cells, width_); });
  }

  void open(const Run& run, Mask& cells) const {
    MapContext& map = run.map();
    // Things stand on new ground, but not on a way or in a door.
    if (brush_.role == Role::way || map.meanings().is_door(brush_.tile))
      mark(cells, map, Role::thing, false);
    Mask opened = cells;
    opened -= run[walkable_];
    opened -= blocked_by_things(map);
    cells -= opened;
    LockedCells(run, locks_).keep_apart(opened);
    // An endless world is in many pieces anyway.
    if (!may_divide_ && !run.frame().endless) keep_joined(run, opened, width_);
    cells |= opened;

    Mask walkable = run[walkable_];
    Painter(run, brush_).put(cells);
    if (brush_.role == Role::ground) clear_other_ground(run, cells);
    run[walkable_] = (walkable |= opened) -= blocked_by_tiles(map);
    if (!free_ || brush_.role == Role::way) return;
    opened &= run[walkable_];
    opened -= reserved(run);
    mark(opened, map, Role::thing, false);
    run[*free_] |= opened;
  }

  /// Clears other ground: any above, which would hide the paint, and below it what blocks, with
  /// which a game would still collide.
  void clear_other_ground(const Run& run, const Mask& cells) const {
    const auto blocks = [&](const Tile& tile) { return run.map().meanings().blocks(tile); };
    const std::size_t own = brush_.tiles->slot;
    for (std::size_t slot = 0; slot < run.map().layers().size(); ++slot) {
      auto* tiles = std::get_if<Tiles>(&run.layer(slot).data);
      if (!tiles || slot == own || run.layer(slot).role != Role::ground) continue;
      tiles->paint(slot > own ? cells : tiles->cells_where(blocks) &= cells, no_tile);
    }
  }

  std::string tile_ = declare().setting(
      "tile", Text{}, "dirt",
      "The meaning of the tile. Ground goes below things, or if it blocks, takes their place.");
  Selection where_{declare(), "where",
                   declare().setting("where", SelectionSetting{declare().blueprint()}, "true",
                                     "The cells, as in grass and near(water, 1). No wall or thing "
                                     "comes on a road, a safe area or a spawn.")};
  std::optional<bool> blocks_ = declare().optional(
      "blocks", Flag{}, "Whether it makes its cells unwalkable. Left out, the meaning decides.");
  std::optional<std::string> layer_ = declare().optional(
      "layer", Text{},
      "The tile layer to draw on. Left out, it is ground, or that of the way or thing.");
  std::optional<bool> divides_ = declare().optional(
      "divides", Flag{},
      "Whether it may make separate pieces of ground. If not, it leaves out the cells that would. "
      "Left out, it may until a stage has joined the ground or marked the free cells.");
  std::optional<Reads<Points>> locks_ = promised_locks(declare());
  bool has_ground_ = declare().slot_of(Role::walkable).has_value();
  bool may_divide_ = true;
  int width_ = 1;
  Brush brush_;
  Writes<Mask> walkable_;
  std::optional<Writes<Mask>> free_;
  /// Null unless this stage begins the free mask.
  std::shared_ptr<const bool> free_is_remade_;
};

}  // namespace

void add_paint(Registry& registry) { registry.add<Paint>(); }

}  // namespace mapstage::stages
