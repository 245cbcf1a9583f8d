#include "mapstage/walking.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "detours.hpp"
#include "mapstage/reach.hpp"
#include "mapstage/shapes.hpp"
#include "outlines.hpp"

namespace mapstage {
namespace {

const Mask& walkable_of(const MapContext& map) {
  const Mask* walkable = map.mask(Role::walkable);
  return walkable ? *walkable : map.get<Mask>("walkable");
}

void check_size(int size) {
  if (size < 1 || size > Walking::max_size)
    throw ConfigError(fmt::format("a size is from 1 to {} cells, not {}", Walking::max_size, size));
}

/// The cells of a unit at (0, 0).
Rect shape_of(int size) { return {-(size - 1) / 2, -(size - 1) / 2, size, size}; }

/// The places from which a unit covers a cell.
Rect places_over(Cell cell, int size) { return {cell.x - size / 2, cell.y - size / 2, size, size}; }

Cell nearest_place(const Mask& places, Cell cell, int size) {
  if (places.test(cell)) return cell;
  std::optional<Cell> best;
  for_each_cell(places_over(cell, size), [&](Cell place) {
    if (places.test(place) && (!best || manhattan(place, cell) < manhattan(*best, cell)))
      best = place;
  });
  return best.value_or(cell);
}

}  // namespace

std::vector<CellPair> route_ends(const MapContext& map) {
  std::vector<CellPair> routes;
  std::vector<CellPair> places;
  for (const Layer& layer : map.layers()) {
    const auto* paths = layer.role == Role::way ? std::get_if<Paths>(&layer.data) : nullptr;
    for (std::size_t index = 0; paths && index < paths->size(); ++index) {
      const std::span<const Cell> route = (*paths)[index];
      if (!route.empty()) routes.emplace_back(route.front(), route.back());
    }
    const auto* points = std::get_if<Points>(&layer.data);
    if (!points || (layer.role != Role::spawn && layer.role != Role::landmark)) continue;
    for (const Point& point : *points)
      places.emplace_back(places.empty() ? point.cell : places.front().first, point.cell);
  }
  std::vector<CellPair>& pairs = routes.empty() ? places : routes;
  // A window has the whole of each route that touches it.
  std::erase_if(pairs, [bounds = map.frame().bounds](const CellPair& pair) {
    return !bounds.contains(pair.first) || !bounds.contains(pair.second);
  });
  return pairs;
}

Walking::Walking(const MapContext& map)
    : map_(map),
      walkable_(walkable_of(map)),
      cost_(map.find<Field>("cost")),
      known_(walkable_),
      detours_(std::make_unique<Detours>()) {}

Walking::~Walking() = default;

void Walking::update(std::span<const Cell> cells) {
  for (const Cell cell : cells) {
    const bool is_open = walkable_.test(cell);
    if (least_cost_ && is_open) least_cost_ = std::clamp(cost_->get(cell), 1, *least_cost_);
    if (known_.test(cell) == is_open) continue;
    known_.set(cell, is_open);
    for (Outlines& each : outlines_)
      each.set({cell.x, cell.y, 1, 1}, [&](Cell) { return is_open; });
    for (auto& entry : places_) {
      const Rect bounds = known_.bounds();
      for_each_cell(places_over(cell, entry.first).clipped(bounds), [&](Cell place) {
        const Rect unit = shape_of(entry.first).moved(place);
        entry.second.set(place,
                         is_open && unit.clipped(bounds) == unit && !any_in(known_, unit, false));
      });
    }
  }
}

void Walking::keep_joined(std::vector<CellPair> pairs) {
  for (const auto& [from, to] : pairs) {
    const Cell cell = known_.bounds().contains(from) ? to : from;
    if (!known_.bounds().contains(cell))
      throw ConfigError(fmt::format("the cell ({}, {}) is not within the map", cell.x, cell.y));
  }
  pairs_ = std::move(pairs);
  outlines_.clear();
}

bool Walking::can_block(Rect cells) {
  check_size(cells.width);
  check_size(cells.height);
  const Rect bounds = known_.bounds();
  if (!bounds.contains({cells.x, cells.y}) || cells.clipped(bounds) != cells ||
      any_in(known_, cells, false))
    return false;
  if (!pairs_) pairs_ = route_ends(map_);
  for (std::size_t first = outlines_.size() * Outlines::max_pairs; first < pairs_->size();
       first += Outlines::max_pairs) {
    const std::size_t count = std::min(Outlines::max_pairs, pairs_->size() - first);
    outlines_.emplace_back(known_, std::span(*pairs_).subspan(first, count));
  }
  return std::ranges::all_of(outlines_, [&](Outlines& each) {
    const std::uint64_t before = each.joined();
    each.set(cells, [](Cell) { return false; });
    const std::uint64_t after = each.joined();
    each.set(cells, [](Cell) { return true; });
    return after == before;
  });
}

std::span<const Cell> Walking::find_path(Cell from, Cell to, int size, bool by_cost) {
  check_size(size);
  if (!known_.bounds().contains(from) || !known_.test(to)) return {};
  if (size > 1 && !places_.contains(size))
    places_.emplace(size, places_for(shape_of(size), known_, known_.bounds()));
  const Mask& open = size > 1 ? places_.at(size) : known_;
  from = nearest_place(open, from, size);
  to = nearest_place(open, to, size);
  if (!by_cost || !cost_) return detours_->find(open, from, to);
  // PathFinder keeps a cell in two 16-bit numbers.
  if (open.bounds().clipped(square_round(32'000)) != open.bounds())
    throw ConfigError("a path by cost needs a map within 32,000 cells of (0, 0)");
  if (!least_cost_) least_cost_ = least_cost(*cost_, known_);
  return finder_.find({open, from, to, cost_, *least_cost_});
}

}  // namespace mapstage
