#include "mapstage/rules.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "mapstage/footprints.hpp"
#include "mapstage/kept.hpp"
#include "mapstage/promises.hpp"
#include "mapstage/roles.hpp"
#include "mapstage/shapes.hpp"
#include "mapstage/world.hpp"

namespace mapstage {
namespace {

/// The rules, for a map as one step left it.
class Inspection {
 public:
  /// Faults on the cells of `excused` do not count. If it is empty, it becomes those that are
  /// found.
  Inspection(const Pipeline& pipeline, std::size_t step, const MapContext& map, Mask& excused)
      : pipeline_(pipeline),
        step_(step),
        map_(map),
        walkable_(map.mask(Role::walkable)),
        excused_(excused),
        excuses_(excused.bounds().empty()) {
    if (excuses_) excused_.reset(map.frame().bounds);
  }

  /// Says what is wrong, if anything is.
  std::optional<std::string> run() && {
    check_routes();
    if (walkable_) check_blocking();
    check_cover();
    check_clearance();
    if (!map_.frame().endless) check_promises();
    return std::move(found_);
  }

 private:
  void report(int rule, const Violation& violation) {
    if (!found_) found_ = fmt::format("it breaks rule {}: {}", rule, violation.text());
  }

  void forbid(int rule, Mask cells, std::string_view what) {
    if (excuses_) excused_ |= cells;
    if (const auto cell = first_cell(cells -= excused_)) report(rule, {*cell, std::string(what)});
  }

  /// The points of the layers that pass `test`.
  template <class Test>
  Mask points_where(Test test) const {
    Mask cells(map_.frame().bounds);
    for (const Layer& layer : map_.layers()) {
      if (layer.kind() == Kind::points && test(layer)) mark(cells, layer);
    }
    return cells;
  }

  void check_blocking() {
    const Meanings& meanings = map_.meanings();
    const Mask blocked = blocked_by_tiles(map_);
    Mask open = points_where([](const Layer& layer) { return layer.blocks; });
    open |= blocked;
    forbid(1, open &= *walkable_, "something blocks, but the cell is walkable");

    // A tile that was set with no word on whether it blocks may do so, as may a point.
    Mask unexplained = tiled_cells(map_);
    unexplained -= *walkable_;
    unexplained -= blocked;
    unexplained -= visible_cells(map_, [&](const Layer& layer, const Tile& tile) {
      return !tile.blocks && (layer.role == Role::thing || !meanings.find(tile.name));
    });
    unexplained -= points_where(
        [](const Layer& layer) { return layer.role == Role::thing || layer.role == Role::other; });
    forbid(1, unexplained, "the cell is unwalkable, but nothing visible blocks it");

    // A thing may itself be a tile of a ground layer, if its meaning is one.
    Mask buried = visible_cells(map_, [&](const Layer& layer, const Tile& tile) {
      return layer.role == Role::ground && meanings.role_of(tile) != Role::thing &&
             meanings.blocks(tile);
    });
    buried -= *walkable_;
    Mask standing = cells_of(map_, Role::landmark);
    standing |= points_where([](const Layer& layer) { return layer.role == Role::thing; });
    forbid(2, buried &= standing, "a point is buried in blocking ground");
  }

  /// Roles put ground layers at the bottom, but a layer that has none may hold ground too.
  void check_cover() {
    Mask raised(map_.frame().bounds);
    for (const Layer* layer : map_.layers_bottom_up()) {
      const auto* tiles = std::get_if<Tiles>(&layer->data);
      if (tiles && (layer->role == Role::way || layer->role == Role::thing)) mark(raised, *layer);
      if (!tiles || layer->role != Role::other) continue;
      Mask ground = tiles->cells_where(
          [&](const Tile& tile) { return map_.meanings().role_of(tile) == Role::ground; });
      forbid(1, ground &= raised, "the ground of " + layer->name + " hides a way or a thing");
    }
  }

  /// Whether the pipeline repairs this promise only after a later step.
  bool awaits_repair(const Promise& promise) const {
    return std::ranges::any_of(pipeline_.promises(), [&](const PromiseSpan& span) {
      return span.promise.name == promise.name && step_ < span.first;
    });
  }

  void check_clearance() {
    const Mask things = cells_of(map_, Role::thing);
    Mask covered = cells_of(map_, Role::spawn);
    // A later stage may still move a spawn, or dig it free.
    if (const KeptCells* kept = kept_cells(map_); kept && step_ + 1 < pipeline_.steps().size())
      covered -= kept->all;
    if (!is_empty(covered &= things) && !awaits_repair(bare_spawns())) {
      if (walkable_ && awaits_repair(open_spawns())) covered &= *walkable_;
      forbid(2, covered, "a thing stands on a spawn");
    }
    forbid(2, cells_of(map_, Role::safe) &= things, "a thing stands in a safe area");
    forbid(2, door_cells(map_) &= things, "a thing stands on a door");
    if (!has_footprints(map_.meanings())) return;
    // The edge of a window cuts through things.
    const int cut = map_.frame().endless ? 2 * map_.meanings().largest_side() : 0;
    Mask strays = Footprints(map_).strays;
    forbid(2, strays &= mask_of(strays.bounds().grown(-cut), strays.bounds()),
           "only a part of a large thing is there");
  }

  /// A loaded route is empty until a later stage creates it anew.
  bool is_awaited(const Layer& layer) const {
    const auto creates_it = [&](const LayerUse& use) {
      return use.access == Access::creates && use.bound_name == layer.name;
    };
    return std::any_of(pipeline_.steps().begin() + std::ptrdiff_t(step_) + 1,
                       pipeline_.steps().end(), [&](const Step& later) {
                         return std::any_of(later.layers.begin(), later.layers.end(), creates_it);
                       });
  }

  void check_routes() {
    for (const Layer& layer : map_.layers()) {
      const auto* routes = std::get_if<Paths>(&layer.data);
      if (!routes || layer.role != Role::way || is_awaited(layer)) continue;
      const Mask ways = cells_of(map_, Role::way);
      // A window shows only some of the ends.
      if (!layer.sources.empty() && !map_.frame().endless) check_ends(layer, *routes);
      for (std::size_t i = 0; i < routes->size(); ++i) check_route(layer, (*routes)[i], ways);
    }
  }

  /// The points or regions of a layer.
  std::vector<Rect> places_of(const std::string& name) const {
    std::vector<Rect> places;
    if (const auto* points = map_.find<Points>(name)) {
      for (const Point& point : *points) places.push_back({point.cell.x, point.cell.y, 1, 1});
    } else if (const auto* regions = map_.find<Regions>(name)) {
      for (const Region& region : *regions) places.push_back(region.rect);
    }
    return places;
  }

  /// The first and last sources of a route's layer hold its starts and its goals. If they are one
  /// layer, the routes are a network, and either end of one serves a place.
  void check_ends(const Layer& layer, const Paths& routes) {
    const std::string& from = layer.sources.front();
    const std::string& to = layer.sources.back();
    Mask served(map_.frame().bounds);
    for (const bool is_start : {true, false}) {
      const std::string& source = is_start ? from : to;
      Mask places(served.bounds());
      for (const Rect place : places_of(source)) places.fill(place);
      const bool has_places = !is_empty(places);
      for (std::size_t i = 0; i < routes.size() && has_places; ++i) {
        if (routes[i].empty()) continue;
        const Cell end = is_start ? routes[i].front() : routes[i].back();
        if (is_start || from == to) served.fill({end.x, end.y, 1, 1});
        if (places.test(end)) continue;
        report(3, {end, fmt::format("the {} {}, away from {}", layer.name,
                                    is_start ? "starts" : "ends", source)});
      }
    }
    const std::vector<Rect> starts = places_of(from);
    if (from == to && starts.size() == 1) return;
    for (const Rect start : starts) {
      if (any_in(served, start)) continue;
      report(3, {{start.x, start.y},
                 fmt::format("the {} is missing: no road was laid from {}", layer.name, from)});
    }
  }

  void check_route(const Layer& layer, std::span<const Cell> route, const Mask& ways) {
    const auto complain = [&](Cell cell, std::string_view what) {
      report(3, {cell, fmt::format("the {} {}", layer.name, what)});
    };
    for (std::size_t i = 0; i < route.size() && !found_; ++i) {
      if (map_.frame().endless && !map_.frame().bounds.contains(route[i])) continue;
      if (walkable_ && !walkable_->test(route[i])) complain(route[i], "is not on walkable ground");
      if (!ways.test(route[i])) complain(route[i], "leaves the road");
      if (i > 0 && manhattan(route[i - 1], route[i]) != 1) complain(route[i], "jumps");
    }
  }

  void check_promises() {
    for (const auto& [promise, first, end] : pipeline_.promises()) {
      if (step_ < first || step_ >= end || excuses_) continue;
      if (const std::optional<Violation> violation = promise.check(map_)) report(4, *violation);
    }
    if (step_ + 1 < pipeline_.steps().size() || !walkable_) return;
    forbid(2, cells_of(map_, Role::spawn) -= *walkable_, "a spawn is buried");
  }

  const Pipeline& pipeline_;
  const std::size_t step_;
  const MapContext& map_;
  const Mask* walkable_;
  Mask& excused_;
  const bool excuses_;
  std::optional<std::string> found_;
};

}  // namespace

void run_checked(const Pipeline& pipeline, const Seed& seed, MapContext& map,
                 const std::function<bool()>& cancelled) {
  Mask excused;
  const auto inspect = [&](std::size_t step, const MapContext& so_far) {
    // What a map from Tiled holds, such as an invisible wall, is its designer's choice.
    if (step == 0 && !so_far.find_layer(drawn_layer)) excused.reset(so_far.frame().bounds);
    if (auto cause = Inspection(pipeline, step, so_far, excused).run())
      throw GenerationError(pipeline.steps()[step].id, seed.text(), *std::move(cause));
  };
  pipeline.run(seed, map, {.after_step = inspect, .cancelled = cancelled});
  if (pipeline.is_endless()) World(pipeline, seed).check_reaches(map.frame().area(), cancelled);
}

bool obeys_rules(const Pipeline& pipeline, const MapContext& map) {
  Mask excused(map.frame().bounds);
  return !Inspection(pipeline, pipeline.steps().size() - 1, map, excused).run();
}

}  // namespace mapstage
