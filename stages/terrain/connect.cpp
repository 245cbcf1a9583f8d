#include <algorithm>

#include "mapstage/passages.hpp"
#include "mapstage/pieces.hpp"
#include "mapstage/promises.hpp"
#include "mapstage/registry.hpp"
#include "mapstage/roles.hpp"
#include "mapstage/shapes.hpp"
#include "mapstage/terrain.hpp"
#include "mapstage/things.hpp"

namespace mapstage::stages {
namespace {

/// A cell of `blocked` beside each piece, if one is found.
std::vector<std::optional<Cell>> walls_beside(const Pieces& pieces, const Mask& blocked) {
  std::vector<std::optional<Cell>> walls(pieces.count());
  for (const Pieces::Run& stretch : pieces.runs) {
    if (walls[stretch.piece]) continue;
    for (const Cell offset : {Cell{0, -1}, Cell{-1, 0}, Cell{stretch.length, 0}, Cell{0, 1}}) {
      const Cell cell = stretch.first + offset;
      if (blocked.test(cell)) walls[stretch.piece] = cell;
    }
  }
  return walls;
}

bool has_neighbours(const Mask& ground) {
  Mask joined;
  joined.assign_beside(ground, ground);
  return !is_empty(joined);
}

class Connect final : public Stage {
 public:
  static About about() {
    return {"connect", 2,
            "Makes the walkable ground one piece: fills in small areas, and joins the rest by the "
            "cheapest passages.",
            1};
  }

  explicit Connect(Declaration& declaration) : Stage(declaration) {
    declare_walls(declaration, Access::changes);
    declaration.promises(one_piece(passages_.width()));
  }

  void run(Run& run) const override {
    const Mask& walkable = run[walkable_];
    std::vector<Cell> spawns;
    // Terrain can close up altogether on a small map. A passage between the spawns is then the map.
    const bool keep_spawns = keep_spawns_ || !has_neighbours(walkable);
    for (const std::size_t slot : spawns_) {
      for (const Point& point : run[Reads<Points>{slot}]) {
        if (keep_spawns && run.frame().area().contains(point.cell)) spawns.push_back(point.cell);
      }
    }
    if (min_area_ > 1) fill_small_pieces(run, spawns);

    Mask ground = walkable;
    for (const Cell spawn : spawns) passages_.make_room(run, ground, spawn);
    if (is_empty(ground) && !run.is_confined())
      run.fail("no ground is walkable: make the terrain more open, or enlarge the map");
    passages_.join(run, ground);
    digger_.dig(run, ground);
    // The rest of a large thing that was dug away may be a place that a wide unit cannot get to.
    while (passages_.width() > 1 && has_footprints(run.map().meanings()) && ground != walkable) {
      passages_.join(run, ground = walkable);
      digger_.dig(run, ground);
    }
  }

 private:
  /// Leaves out what a point such as a tower blocks, since its tiles would pass for open ground,
  /// and large things, which cannot be copied cell by cell.
  Mask walls(const Run& run) const {
    Mask cells = run.area();
    cells -= run[walkable_];
    cells -= large_things(run.map());
    for (const Layer& layer : run.map().layers()) {
      if (layer.kind() == Kind::points && layer.role != Role::spawn && !is_helper(layer.role))
        mark(cells, layer, false);
    }
    return cells;
  }

  /// A filled piece takes on the tiles and the cost of a blocked cell beside it, so an islet
  /// becomes sea and a hollow becomes rock.
  void fill_small_pieces(Run& run, const std::vector<Cell>& spawns) const {
    Mask& walkable = run[walkable_];
    const Pieces pieces(walkable);
    if (pieces.count() < 2) return;
    Mask needed = kept_open(run);
    for (const Cell spawn : spawns) needed.set(spawn);
    std::vector<bool> stays = pieces.touching(needed);
    stays[pieces.largest()] = true;

    const auto beside = walls_beside(pieces, walls(run));
    const auto is_filled = [&](std::uint32_t piece) {
      return !stays[piece] && pieces.sizes[piece] < min_area_ && beside[piece];
    };
    const Mask filled = pieces.mask(is_filled);
    remove_things(run, filled);
    if (Mask* free = run.map().mask(Role::free)) *free -= filled;
    walkable -= filled;
    for (const Pieces::Run& row : pieces.runs) {
      if (!is_filled(row.piece)) continue;
      const Cell wall = *beside[row.piece];
      for (Layer& layer : run.map().layers()) {
        if (auto* tiles = std::get_if<Tiles>(&layer.data))
          tiles->fill(row.rect(), tiles->get(wall));
      }
      if (Field* cost = run[cost_]) {
        std::fill_n(&cost->row(row.first.y)[std::size_t(row.first.x - cost->bounds().x)],
                    row.length, cost->get(wall));
      }
    }
  }

  Passages passages_{declare()};
  int min_area_ = declare().setting(
      "min_area", Integer{0, max_map_side* max_map_side, "cells"}, 8,
      "Smaller areas are filled in with what surrounds them, and the rest are joined. The largest "
      "area stays, as does any with road, a safe area, a drawn point or a kept spawn.");
  bool keep_spawns_ = declare().setting(
      "keep_spawns", Flag{}, true,
      "Dig the spawns free and join them too. Turn it off if a later spawns "
      "stage moves them anyway; they are then dug free only if there is no other ground.");
  Digger digger_{declare()};
  Writes<Mask> walkable_ = declare().changes<Mask>("walkable");
  std::optional<Writes<Field>> cost_ = declare().changes_if_present<Field>("cost");
  std::vector<std::size_t> spawns_ =
      declare().use_all(Role::spawn, Kind::points, Access::reads_if_present);
};

}  // namespace

void add_connect(Registry& registry) { registry.add<Connect>(); }

}  // namespace mapstage::stages
