#include "mapstage/promises.hpp"

#include <fmt/format.h>

#include "mapstage/digger.hpp"
#include "mapstage/kept.hpp"
#include "mapstage/locks.hpp"
#include "mapstage/passages.hpp"
#include "mapstage/pieces.hpp"
#include "mapstage/placing.hpp"
#include "mapstage/roles.hpp"
#include "mapstage/shapes.hpp"
#include "mapstage/things.hpp"

namespace mapstage {
namespace {

std::optional<Violation> violation_at(const Mask& cells, std::string_view what) {
  const std::optional<Cell> cell = first_cell(cells);
  return cell ? std::optional(Violation{*cell, std::string(what)}) : std::nullopt;
}

std::optional<Violation> walled_spawn(const MapContext& map) {
  const Mask* walkable = map.mask(Role::walkable);
  for (const Layer& layer : map.layers()) {
    const auto* points = std::get_if<Points>(&layer.data);
    if (!walkable || !points || layer.role != Role::spawn) continue;
    for (const Point& spawn : *points) {
      if (walkable->test(spawn.cell)) continue;
      return Violation{spawn.cell, layer.name +
                                       " is not on walkable ground: add connect after the terrain, "
                                       "which digs it free, or move it"};
    }
  }
  return std::nullopt;
}

/// Where a spawn can go: beside another spawn if one has ground, and else on the largest piece.
Mask spawn_sites(const MapContext& map) {
  const auto unoccupied = [&](Mask sites) {
    for (const Role role : {Role::spawn, Role::thing, Role::landmark})
      mark(sites, map, role, false);
    return sites;
  };
  const Mask& walkable = *map.mask(Role::walkable);
  Mask sites = unoccupied(flooded(walkable, cells_of(map, Role::spawn)));
  if (is_empty(sites)) sites = unoccupied(largest_piece(walkable));
  return sites;
}

bool is_built_on_spawns(const MapContext& map) {
  return std::any_of(map.layers().begin(), map.layers().end(), [](const Layer& layer) {
    const auto* routes = std::get_if<Paths>(&layer.data);
    return layer.role == Role::safe || (layer.role == Role::way && routes && !routes->empty());
  });
}

/// The cells of `wanted` that are in no piece of ground with a spawn.
Mask out_of_reach(const MapContext& map, const Mask& wanted) {
  const Mask& walkable = *map.mask(Role::walkable);
  Mask cells = cropped(wanted, walkable.bounds());
  cells &= cells_of(map, Role::landmark);
  return cells -= flooded(walkable, cells_of(map, Role::spawn));
}

/// The cells outside the largest piece.
Mask cut_off(const Mask& cells) { return Mask(cells) -= largest_piece(cells); }

}  // namespace

Promise open_spawns(std::vector<std::size_t> movable,
                    std::function<Cell(const MapContext&, Cell)> twin) {
  const int count = int(movable.size());
  const auto repair = [movable = std::move(movable), twin = std::move(twin)](Run& run) {
    MapContext& map = run.map();
    if (!walled_spawn(map) || is_built_on_spawns(map)) return;
    std::optional<Cell> first;
    for (const std::size_t slot : movable) {
      for (Point& spawn : run[Writes<Points>{slot}]) {
        if (map.mask(Role::walkable)->test(spawn.cell)) continue;
        run.corrects("a spawn was left in a wall");
        const Cell wanted = twin && first ? twin(map, *first) : spawn.cell;
        const Mask sites = spawn_sites(map);
        first = spawn.cell = nearest(wanted, sites, sites.bounds()).value_or(spawn.cell);
        if (Mask* free = map.mask(Role::free)) free->clear(spawn.cell);
      }
    }
  };
  return {"open spawns", {Role::walkable, Role::spawn}, walled_spawn, repair, count};
}

Promise bare_spawns() {
  const auto covered = [](const MapContext& map) {
    Mask cells = cells_of(map, Role::spawn);
    cells &= *map.mask(Role::walkable);
    return cells &= cells_of(map, Role::thing);
  };
  const auto repair = [covered](Run& run) {
    MapContext& map = run.map();
    const Mask cells = covered(map);
    if (!is_empty(cells)) run.corrects("a thing stood on a spawn");
    remove_things(map, cells);
    if (Mask* free = map.mask(Role::free)) mark(*free, map, Role::spawn, false);
  };
  const auto check = [covered](const MapContext& map) {
    return violation_at(covered(map), "a thing stands on a spawn");
  };
  return {.name = "bare spawns",
          .roles = {Role::spawn},
          .check = check,
          .repair = repair,
          .holds = false};
}

Mask unframed(const Mask& doors, const Mask* walkable) {
  Mask loose(doors.bounds());
  doors.for_each([&](Cell door) {
    const auto meets_wall = [&](Cell step) {
      Cell cell = door;
      while (doors.test(cell)) cell = cell + step;
      return !walkable || !walkable->test(cell);
    };
    const bool framed = (meets_wall(steps[0]) && meets_wall(steps[2])) ||
                        (meets_wall(steps[1]) && meets_wall(steps[3]));
    if (!framed) loose.set(door);
  });
  return loose;
}

Mask loose_doors(const MapContext& map) {
  const Mask doors = door_cells(map);
  Mask loose = cells_of(map, Role::thing);
  return (loose &= doors) |= unframed(doors, map.mask(Role::walkable));
}

Promise framed_doors(Mask exempt) {
  const auto loose = [exempt = std::move(exempt)](const MapContext& map) {
    Mask cells = loose_doors(map);
    if (const KeptCells* kept = kept_cells(map)) cells -= kept->ground;
    cells.for_each([&](Cell cell) { cells.set(cell, !exempt.test(cell)); });
    return cells;
  };
  const auto repair = [loose](Run& run) {
    // The rest of a wide door may lose its frame with the part that goes.
    for (Mask cells, last; !is_empty(cells = loose(run.map())) && cells != last; last = cells) {
      run.corrects("a door had no frame");
      Digger().erase(run, cells, [&](const Tile& tile, bool /*walked_on*/) {
        return run.map().meanings().is_door(tile);
      });
    }
  };
  return {
      "framed doors",
      {Role::walkable, Role::ground},
      [loose](const MapContext& map) { return violation_at(loose(map), "a door has no frame"); },
      repair};
}

Promise reachable_landmarks(Mask cells) {
  const auto check = [cells](const MapContext& map) {
    return violation_at(out_of_reach(map, cells), "a drawn point cannot be reached");
  };
  const auto repair = [cells = std::move(cells)](Run& run) {
    const MapContext& map = run.map();
    Mask ends = out_of_reach(map, cells);
    if (is_empty(ends)) return;
    run.corrects("a drawn point was walled in");
    mark(ends, map, Role::spawn);
    Mask ground = flooded(*map.mask(Role::walkable), ends);
    Passages().join(run, (ground |= ends) &= run.area());
    const Promise doors = framed_doors(loose_doors(map));
    Digger().dig(run, ground);
    doors.repair(run);
  };
  return {"reachable landmarks", {Role::walkable, Role::spawn}, check, repair};
}

Promise one_piece(int width) {
  const auto check = [width](const MapContext& map) {
    const Mask& walkable = *map.mask(Role::walkable);
    std::optional<Violation> found = violation_at(
        cut_off(walkable),
        "ground that was one piece is cut off: add connect after this stage to join it again");
    if (found || width == 1) return found;
    return violation_at(
        cut_off(open_places(walkable, width, map.frame().area(), prefab_rects(map))),
        fmt::format("a passage that was {} cells wide is closed: add connect after this stage to "
                    "widen it again",
                    width));
  };
  return {one_piece_name, {Role::walkable}, check, {}, width};
}

void rejoin_ground(Declaration& declare) {
  refuse_after_locks(declare);
  const Promise* earlier = declare.promised(one_piece_name);
  if (!earlier) return;
  Promise promise = *earlier;
  promise.holds = false;
  promise.repair = [width = promise.value](Run& run) {
    Passages passages;
    passages.keep_width(width);
    Mask ground = *run.map().mask(Role::walkable);
    passages.join(run, ground);
    if (!is_empty(Digger().dig(run, ground))) run.corrects("ground that was joined was cut off");
  };
  declare.promises(promise);
}

}  // namespace mapstage
