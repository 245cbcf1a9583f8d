#include "mapstage/things.hpp"

#include <algorithm>
#include <numeric>

#include "mapstage/roles.hpp"
#include "mapstage/shapes.hpp"

namespace mapstage {
namespace {

void clear_points(MapContext& map, const Mask& cells) {
  for (Layer& layer : map.layers()) {
    if (auto* points = layer.role == Role::thing ? std::get_if<Points>(&layer.data) : nullptr)
      std::erase_if(*points, [&](const Point& point) { return cells.test(point.cell); });
  }
}

void clear_cells(MapContext& map, const Mask& cells) {
  for (Layer& layer : map.layers()) {
    if (auto* tiles = layer.role == Role::thing ? std::get_if<Tiles>(&layer.data) : nullptr)
      tiles->paint(cells, no_tile);
  }
  clear_points(map, cells);
}

/// Whether the tile of a thing lies on any of the cells.
bool meets_tiles(const MapContext& map, const Mask& cells) {
  const auto meets = [&](const Layer& layer) {
    const auto* tiles = layer.role == Role::thing ? std::get_if<Tiles>(&layer.data) : nullptr;
    if (!tiles) return false;
    const std::span<const std::uint64_t> used = tiles->used().words();
    return std::inner_product(used.begin(), used.end(), cells.words().begin(), std::uint64_t{0},
                              std::bit_or(), std::bit_and()) != 0;
  };
  return std::ranges::any_of(map.layers(), meets);
}

void remove_large(MapContext& map, const Mask& within, const std::function<bool(Rect)>& goes) {
  Mask cells(within.bounds());
  for (const LargeThing& thing : Footprints(map, within).whole) {
    if (goes(thing.rect)) cells.fill(thing.rect);
  }
  if (is_empty(cells)) return;
  clear_cells(map, cells);
  if (Mask* walkable = map.mask(Role::walkable)) *walkable |= cells -= blocked_by_tiles(map);
}

}  // namespace

void remove_large_things(const Run& run, const std::function<bool(Rect)>& goes) {
  if (has_footprints(run.map().meanings())) remove_large(run.map(), run.area(), goes);
}

void remove_things(MapContext& map, const Mask& cells) {
  if (has_footprints(map.meanings()))
    remove_large(map, playing_area(map.frame()), [&](Rect rect) { return any_in(cells, rect); });
  clear_cells(map, cells);
}

void remove_things(const Run& run, const Mask& cells) {
  remove_large_things(run, [&](Rect rect) { return any_in(cells, rect); });
  clear_cells(run.map(), cells);
}

Things::Things(Declaration& declare) {
  // A large thing goes whole, and is told from the next by where their row of cells starts.
  if (declare.is_endless() && declare.slot_of(Role::thing))
    declare.widens_reach(2 * (declare.meanings().largest_side() - 1));
  for (const Kind kind : {Kind::tiles, Kind::points})
    declare.use_all(Role::thing, kind, Access::changes_if_present);
}

void Things::remove(const Run& run, const Mask& cells) {
  MapContext& map = run.map();
  // Roads usually meet none, which is quicker to tell than what the meanings are.
  if (!meets_tiles(map, cells)) return clear_points(map, cells);
  if (!has_footprints(map.meanings())) return clear_cells(map, cells);
  const Mask places = places_on_routes(map);
  Mask cleared = cells;
  for (const LargeThing& thing : Footprints(map, run.area()).whole) {
    if (any_in(places, thing.rect)) cleared.fill(thing.rect, false);
  }
  remove_things(run, cleared);
}

Mask places_on_routes(const MapContext& map) {
  Mask cells(map.frame().bounds);
  for (const Layer& routes : map.layers()) {
    if (routes.role != Role::way || routes.kind() != Kind::paths) continue;
    for (const std::string& source : routes.sources) {
      const Layer* places = map.find_layer(source);
      if (places && places->kind() == Kind::points) mark(cells, *places);
    }
  }
  return cells;
}

}  // namespace mapstage
