// Where a road may go, and which places it is to join.
#include <fmt/format.h>

#include "mapstage/kept.hpp"
#include "mapstage/pieces.hpp"
#include "mapstage/placing.hpp"
#include "mapstage/roles.hpp"
#include "mapstage/walks.hpp"
#include "plan.hpp"

namespace mapstage {
namespace {

/// A cell that the road must cover, and the place from which it does.
struct End {
  Cell cell;
  Cell place;
};

std::string wider_ground(const RoadSetup& setup) {
  return setup.width > 1 ? fmt::format("lower width, or add connect with width: {}", setup.width)
                         : "add connect";
}

End end_at(const Run& run, const RoadSetup& setup, const RoadGround& ground, std::size_t slot,
           Cell cell) {
  if (!run[setup.walkable].test(cell)) fail_on_blocked_end(run, slot, cell);
  const Rect shape = ground.shape;
  const Rect covering{cell.x + 1 - shape.right(), cell.y + 1 - shape.bottom(), shape.width,
                      shape.height};
  for (const Mask* places : {&ground.bare, &ground.passable}) {
    if (const std::optional<Cell> place = nearest(cell, *places, covering)) return {cell, *place};
  }
  run.fail(fmt::format("the road does not fit round {} at ({}, {}): {} before the road",
                       run.layer(slot).name, cell.x, cell.y, wider_ground(setup)));
}

std::vector<End> ends_of(const Run& run, const RoadSetup& setup, const RoadGround& ground,
                         std::size_t slot) {
  const Layer& layer = run.layer(slot);
  std::vector<End> ends;
  if (const auto* points = std::get_if<Points>(&layer.data)) {
    for (const Point& point : *points) ends.push_back(end_at(run, setup, ground, slot, point.cell));
    return ends;
  }
  // The middle of a region may be a walled yard, so the largest piece of ground comes first.
  Mask mainland = largest_piece(ground.passable);
  mainland -= ground.spans;
  Mask best = mainland;
  best &= ground.bare;
  for (const auto& [rect, properties] : std::get<Regions>(layer.data)) {
    const Cell middle = rect.middle();
    std::optional<Cell> place = nearest(middle, best, rect);
    if (!place) place = nearest(middle, mainland, rect);
    if (!place) place = nearest(middle, ground.bare, rect);
    if (!place) {
      run.fail(fmt::format("the road does not fit in the region of {} at ({}, {}): {} before it",
                           layer.name, rect.x, rect.y, wider_ground(setup)));
    }
    ends.push_back({*place, *place});
  }
  return ends;
}

std::vector<Journey> network_of(const Run& run, std::span<const End> ends) {
  std::vector<Cell> cells;
  for (const End& end : ends) cells.push_back(end.cell);
  std::vector<Journey> journeys;
  for (const auto& [from, to] : spanning_tree(run, cells))
    journeys.push_back({ends[from].cell, ends[to].cell, {ends[from].place, ends[to].place}});
  return journeys;
}

/// The cells of the sites that hold one of `ends`, on which nothing stands yet.
Mask empty_sites(const MapContext& map, const Mask& ends) {
  Mask cells(ends.bounds());
  for (const Layer& layer : map.layers()) {
    if (layer.role != Role::landmark || layer.kind() != Kind::regions) continue;
    for (const Region& site : std::get<Regions>(layer.data)) {
      if (any_in(ends, site.rect)) cells.fill(site.rect);
    }
  }
  mark(cells, map, Role::thing, false);
  return cells;
}

/// The target at the foot of the slope of `distance`; the first, if none can be reached.
End nearest_target(Cell place, std::span<const End> targets, const Field& distance) {
  for (int left = distance.get(place); left > 0; --left) {
    const std::array<Cell, 4> beside = neighbours(place);
    place = *std::find_if(beside.begin(), beside.end(), [&](Cell cell) {
      return distance.bounds().contains(cell) && distance.get(cell) == left - 1;
    });
  }
  for (const End& target : targets) {
    if (target.place == place) return target;
  }
  return targets.front();
}

}  // namespace

void fail_on_blocked_end(const Run& run, std::size_t slot, Cell cell) {
  run.fail(
      fmt::format("{} at ({}, {}) is not on walkable ground: move it, or add connect or spawns "
                  "before the road",
                  run.layer(slot).name, cell.x, cell.y));
}

void RoadGround::survey(const Run& run, const RoadSetup& setup) {
  const int back = (setup.width - 1) / 2;
  shape = {-back, -back, setup.width, setup.width};
  const auto places_on = [&](const Mask& cells) {
    return places_for(shape, cells, run.frame().area());
  };
  const MapContext& map = run.map();
  const Mask& walkable = run[setup.walkable];
  const Mask& road = run[setup.road].used();
  ends.reset(walkable.bounds());
  for (const std::size_t slot : {setup.from, setup.to, setup.through.value_or(setup.to)}) {
    if (run.layer(slot).kind() == Kind::points) mark(ends, run.layer(slot));
  }
  earlier = is_empty(road) ? road : places_on(road);
  bare = passable = places_on(walkable);
  spans.reset(walkable.bounds());
  if (setup.bridge) {
    Mask cells = setup.bridge->cells(run);
    if (run.is_confined()) cells &= run.area();
    mark(cells, map, Role::thing, false);
    mark(cells, run, &KeptCells::barred, false);
    spans = passable = places_on(cells |= walkable);
    spans -= bare;
  }
  if (const Mask* free = run[setup.free]) {
    Mask cells = *free;
    (cells |= road) |= ends;
    for (const Role role : {Role::safe, Role::spawn}) mark(cells, map, role);
    if (is_between_gates(run)) cells |= empty_sites(map, cells_of(map, run.layer(setup.from)));
    bare &= places_on(cells);
  }
}

void RoadGround::widen(Mask& places) const {
  smear(places, {shape.x, shape.y});
  smear(places, {shape.right() - 1, shape.bottom() - 1});
}

std::vector<Journey> choose_journeys(const Run& run, const RoadSetup& setup,
                                     const RoadGround& ground) {
  const std::vector<End> sources =
      ends_of(run, setup, ground, is_between_gates(run) ? setup.waypoints.slot : setup.from);
  if (setup.from == setup.to || sources.empty()) return network_of(run, sources);
  const std::vector<End> targets = ends_of(run, setup, ground, setup.to);
  if (targets.empty()) {
    run.fail(fmt::format("the layer {} is empty, so the road from {} has nowhere to go",
                         run.layer(setup.to).name, run.layer(setup.from).name));
  }
  const std::vector<End> stops =
      setup.through ? ends_of(run, setup, ground, *setup.through) : std::vector<End>();
  Field distance;
  if (targets.size() > 1) {
    Mask places(ground.passable.bounds());
    for (const End& target : targets) places.set(target.place);
    distance = distance_field(ground.passable, places);
  }
  std::vector<Journey> journeys;
  for (const End& source : sources) {
    std::vector<Cell> places{source.place};
    for (const End& stop : stops) places.push_back(stop.place);
    const End target = nearest_target(places.back(), targets, distance);
    places.push_back(target.place);
    journeys.push_back({source.cell, target.cell, std::move(places)});
  }
  return journeys;
}

}  // namespace mapstage
