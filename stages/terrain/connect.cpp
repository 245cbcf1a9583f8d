#include <algorithm>

#include "mapstage/passages.hpp"
#include "mapstage/pieces.hpp"
#include "mapstage/registry.hpp"
#include "mapstage/shapes.hpp"
#include "terrain/support/digger.hpp"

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
    return {"connect", 1,
            "Makes the walkable ground one piece: fills in small areas, and joins the rest by the "
            "cheapest passages."};
  }
  using Stage::Stage;

  void run(Run& run) const override {
    Mask& walkable = run[walkable_];
    std::vector<Cell> spawns;
    // Terrain can close up altogether on a small map. A passage between the spawns is then the map.
    const bool keep_spawns = keep_spawns_ || !has_neighbours(walkable);
    for (const Points* points : {run[enemy_start_], run[player_start_]}) {
      if (!points || !keep_spawns) continue;
      for (const Point& point : *points) {
        if (run.frame().area().contains(point.cell)) spawns.push_back(point.cell);
      }
    }
    if (min_area_ > 1) fill_small_pieces(run, spawns);

    Mask ground = walkable;
    for (const Cell spawn : spawns) passages_.make_room(run, ground, spawn);
    if (is_empty(ground))
      run.fail("no ground is walkable: make the terrain more open, or enlarge the map");
    passages_.join(run, ground);
    digger_.dig(run, std::move(ground), walkable);
  }

 private:
  /// Leaves out what a point such as a tower blocks, since its tiles would pass for open ground.
  Mask blocked_by_tiles(const Run& run) const {
    Mask cells = playing_area(run.frame());
    cells -= run[walkable_];
    for (const Writes<Points> layer : digger_.points()) {
      for (const Point& point : run[layer]) cells.fill({point.cell.x, point.cell.y, 1, 1}, false);
    }
    return cells;
  }

  /// A filled piece takes on the tiles and the cost of a blocked cell beside it, so an islet
  /// becomes sea and a hollow becomes rock.
  void fill_small_pieces(Run& run, const std::vector<Cell>& spawns) const {
    Mask& walkable = run[walkable_];
    const Pieces pieces(walkable);
    if (pieces.count() < 2) return;
    Mask needed = kept_.cells(run);
    for (const Cell spawn : spawns) needed.set(spawn);
    std::vector<bool> stays = pieces.touching(needed);
    stays[pieces.largest()] = true;

    const auto walls = walls_beside(pieces, blocked_by_tiles(run));
    const auto is_filled = [&](const Pieces::Run& stretch) {
      return !stays[stretch.piece] && pieces.sizes[stretch.piece] < min_area_ &&
             walls[stretch.piece];
    };
    Mask filled(walkable.bounds());
    for (const Pieces::Run& stretch : pieces.runs) {
      if (is_filled(stretch)) filled.fill(stretch.rect());
    }
    things_.bury(run, filled);
    walkable -= filled;
    for (const Pieces::Run& stretch : pieces.runs) {
      const std::optional<Cell> wall = walls[stretch.piece];
      if (!is_filled(stretch)) continue;
      for (const Writes<Tiles> layer : digger_.layers())
        run[layer].fill(stretch.rect(), run[layer].get(*wall));
      if (Field* cost = run[cost_]) {
        std::fill_n(&cost->row(stretch.first.y)[std::size_t(stretch.first.x - cost->bounds().x)],
                    stretch.length, cost->get(*wall));
      }
    }
  }

  Passages passages_{declare()};
  int min_area_ = declare().setting(
      "min_area", Integer{0, max_map_side* max_map_side, "cells"}, 8,
      "Smaller areas are filled in with what surrounds them, and the rest are joined. The largest "
      "area stays, as does any with road, a safe area or a kept spawn.");
  bool keep_spawns_ = declare().setting(
      "keep_spawns", Flag{}, true,
      "Dig the spawns free and join them too. Turn it off if a later spawns "
      "stage moves them anyway; they are then dug free only if there is no other ground.");
  Digger digger_{declare()};
  KeptOpen kept_{declare()};
  EarlierThings things_{declare()};
  Writes<Mask> walkable_ = declare().changes<Mask>("walkable");
  std::optional<Writes<Field>> cost_ = declare().changes_if_present<Field>("cost");
  std::optional<Reads<Points>> enemy_start_ = declare().reads_if_present<Points>("enemy_start");
  std::optional<Reads<Points>> player_start_ = declare().reads_if_present<Points>("player_start");
};

}  // namespace

void add_connect(Registry& registry) { registry.add<Connect>(); }

}  // namespace mapstage::stages
