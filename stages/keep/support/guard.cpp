#include "keep/support/guard.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "keep/support/joining.hpp"
#include "mapstage/keeper.hpp"
#include "mapstage/pieces.hpp"
#include "mapstage/pipeline.hpp"
#include "mapstage/promises.hpp"
#include "mapstage/roles.hpp"
#include "mapstage/shapes.hpp"

namespace mapstage::stages::keep {
namespace {

bool holds_routes(const LayerSpec& layer) {
  return layer.role == Role::way && layer.kind == Kind::paths;
}

class Guard {
 public:
  Guard(const Outlook& outlook, const KeptMap& kept, const Step& step, std::size_t index, Run& run)
      : outlook_(outlook), kept_(kept), step_(step), run_(run), map_(run.map()) {
    for (const auto& [promise, first, end] : outlook.promises) {
      if (first <= index && index < end) due_.push_back(&promise);
    }
    roadless_ = kept.no_way;
    mark(roadless_, kept.map, Role::way, false);
    if (std::ranges::none_of(outlook.layers, holds_routes)) roadless_.reset(roadless_.bounds());
  }

  /// A stage that lays a road, or places its ends, finds the cells where none may lie unwalkable.
  void run(const std::function<void()>& work) {
    Mask& barred = map_.scratch<KeptCells>().barred;
    barred = kept_.solid();
    Mask hidden(barred.bounds());
    if (map_.mask(Role::walkable) && prepare_for_road()) {
      (hidden = roadless_) &= *map_.mask(Role::walkable);
      *map_.mask(Role::walkable) -= hidden;
      barred |= roadless_;
    }
    try {
      work();
    } catch (const GenerationError&) {
      forbid_parted_ends();
      throw;
    }
    barred = kept_.solid();
    add_later_layers();
    Mask* walkable = map_.mask(Role::walkable);
    if (walkable) *walkable |= hidden;
    // The first tile of a layer of ground is taken to be its usual one, so the ground comes first.
    if (walkable || is_last()) settle();
  }

 private:
  bool is_last() const { return step_.about.name == keeper_stage; }

  Joiner joiner() const {
    const bool is_symmetric = outlook_.mirror && due(symmetry_name);
    return {run_, kept_, is_symmetric ? &*outlook_.mirror : nullptr};
  }

  const Promise* due(std::string_view name) const {
    const auto found = std::ranges::find(due_, name, &Promise::name);
    return found == due_.end() ? nullptr : *found;
  }

  /// Kept cells may lie on any layer. The other layers have no role until their stages come.
  void add_later_layers() {
    for (std::size_t slot = map_.layers().size(); slot < outlook_.layers.size(); ++slot) {
      Layer& layer = map_.add(outlook_.layers[slot]);
      if (kept_.map.layers()[slot].kind() == Kind::records) layer.role = Role::helper;
    }
  }

  /// Returns whether the step lays a road or places spawns.
  bool prepare_for_road() {
    bool lays = false;
    bool places = false;
    bool builds = false;
    for (const LayerUse& use : step_.layers) {
      if (!use.slot || !use.writes()) continue;
      const LayerSpec& layer = outlook_.layers[*use.slot];
      places = places || (layer.role == Role::spawn && use.may_create());
      builds = builds || layer.role == Role::walkable;
      if (use.access != Access::creates || !holds_routes(layer)) continue;
      lays = true;
      free_ends(layer);
    }
    return lays || (places && !builds);
  }

  void free_ends(const LayerSpec& routes) {
    Mask ends(roadless_.bounds());
    for (const std::string& source : routes.sources) {
      const Layer* places = map_.find_layer(source);
      if (!places) continue;
      mark(ends, *places);
      if (places->kind() == Kind::points)
        forbid(*places, Mask(roadless_) |= kept_.solid(), "where no road may lie");
    }
    joiner().join_ends(ends);
    road_ends_.emplace_back(&routes, std::move(ends));
  }

  /// A road that fails advises to dig or to bridge, which cannot help if kept cells part its ends.
  void forbid_parted_ends() const {
    for (const auto& [routes, ends] : road_ends_) {
      Mask open = run_.area();
      (open -= roadless_) -= kept_.solid();
      const std::vector<bool> has_end = Pieces(open).touching(ends);
      if (std::ranges::count(has_end, true) < 2) continue;
      run_.fail(
          fmt::format("no road can join {}: leave a gap in what parts them, or keep a road "
                      "across it",
                      fmt::join(routes->sources, " and ")));
    }
  }

  void forbid(const Layer& points, Mask cells, std::string_view why) const {
    if (const std::optional<Cell> cell = first_cell(cells &= cells_of(map_, points))) {
      run_.fail(fmt::format("{} at ({}, {}) is on a kept cell {}: move it, or keep less there",
                            points.name, cell->x, cell->y, why));
    }
  }

  /// Those that may move leave the kept cells, as they would a wall.
  void move_spawns() {
    Mask unfit = roadless_;
    (unfit |= kept_.solid()) |= kept_.things();
    if (is_empty(cells_of(map_, Role::spawn) &= unfit)) return;
    Mask& walkable = *map_.mask(Role::walkable);
    walkable -= unfit &= walkable;
    for (const PromiseSpan& span : outlook_.promises) {
      if (span.promise.name == open_spawns().name) span.promise.repair(run_);
    }
    walkable |= unfit;
  }

  void settle() {
    // One repair may undo another.
    std::optional<Violation> violation;
    for (int round = 0; round < 3; ++round) {
      run_.checkpoint();
      kept_.put(run_);
      if (map_.mask(Role::walkable)) repair();
      violation = first_violation();
      if (!violation) return;
    }
    run_.fail(violation->text());
  }

  void repair() {
    const Promise* joined = due(one_piece_name);
    if (!joined) joiner().join_ground();
    if (joined && joined->check(map_)) joiner().keep_one_piece(joined->value);
    move_spawns();
    joiner().join_ways();
    for (const Promise* promise : due_) {
      if (promise->repair && promise->check(map_)) promise->repair(run_);
    }
    kept_.put(run_);
  }

  std::optional<Violation> first_violation() const {
    for (const Layer& layer : map_.layers()) {
      if (layer.role == Role::spawn && (is_last() || due(open_spawns().name)))
        forbid(layer, is_last() ? kept_.solid() |= kept_.things() : kept_.solid(), "that is taken");
    }
    for (const Promise* promise : due_) {
      std::optional<Violation> violation = promise->check(map_);
      if (violation && promise->name == symmetry_name)
        violation->what = "the map is not symmetric: keep a cell and its image alike, or only one";
      if (violation && promise->name == one_piece_name)
        violation->what = "ground is shut in, or too narrow to reach: leave a gap, or fill it";
      if (violation) return violation;
    }
    return broken_route();
  }

  std::optional<Violation> broken_route() const {
    Mask off = route_cells(map_);
    const std::optional<Cell> cell = first_cell(off &= Mask(roadless_) |= kept_.solid());
    if (!cell) return std::nullopt;
    return Violation{*cell, "a route crosses a kept cell: leave it a way round"};
  }

  const Outlook& outlook_;
  const KeptMap& kept_;
  const Step& step_;
  Run& run_;
  MapContext& map_;
  /// The promises that must hold after this step.
  std::vector<const Promise*> due_;
  /// The cells where no road may lie, if the pipeline lays any.
  Mask roadless_;
  /// The routes that the step lays, each with the cells that it joins.
  std::vector<std::pair<const LayerSpec*, Mask>> road_ends_;
};

}  // namespace

void guard_step(const Outlook& outlook, const KeptMap& kept, const Step& step, std::size_t index,
                Run& run, const std::function<void()>& work) {
  Guard(outlook, kept, step, index, run).run(work);
}

}  // namespace mapstage::stages::keep
