#include <fmt/format.h>

#include "mapstage/count.hpp"
#include "mapstage/footprints.hpp"
#include "mapstage/placing.hpp"
#include "mapstage/registry.hpp"
#include "mapstage/selection.hpp"
#include "mapstage/shapes.hpp"
#include "mapstage/spread.hpp"

namespace mapstage::stages {
namespace {

constexpr int usual_count = 8;

class Towers final : public Stage {
 public:
  static About about() {
    return {"towers", 2, "Places towers on free cells beside the road, away from the player.", 1};
  }

  explicit Towers(Declaration& declaration) : Stage(declaration) {
    const Symbol tower = symbol_for(declaration.meanings(), "tower");
    LayerSpec points = declaration.meanings().spec_of("towers", Kind::points);
    points.blocks = brush_.blocks = tower.blocks;
    // A point marks one cell, so a larger tower also gets tiles.
    if (footprint_of(declaration.meanings(), "tower") != Size{1, 1})
      brush_ = thing_brush(declaration, tower, tower.layer);
    towers_ = {declaration.use(points, Access::creates).value_or(0)};
    // A resolved config has the default written out.
    if (count_.low != usual_count || count_.high != usual_count)
      declaration.needs_whole_map("count", "a count", "set spacing");
    if (spacing_ && !declaration.is_endless())
      declaration.reject("spacing", "spacing is for an endless world: set count");
    spread_ =
        Spread(spacing_.value_or(24), {0, 0, brush_.size.width, brush_.size.height}, brush_.blocks);
    declaration.reaches(spread_.reach() + 1 + int(distance_ / declaration.frame().cell_size));
  }

  void run(Run& run) const override {
    Ground ground(run, ground_);
    Mask& roadside = run.scratch<Memory>().roadside;
    roadside.assign_beside(run[road_].used(), ground.free());
    if (where_) where_->narrow(run, roadside);
    // The sites are top left cells, and any cell of a large tower may be the one beside the road.
    if (brush_.tiles) smear(roadside, {1 - brush_.size.width, 1 - brush_.size.height});
    if (run[player_start_].size() > 1) run.corrects("towers kept away from the first player alone");
    if (run.frame().endless) {
      return spread_.for_each(run, roadside, [&](Cell cell) {
        if (build(run, ground, cell)) run[towers_].push_back({cell});
      });
    }

    const int count = count_.draw(run.random());
    Picker sites(roadside, run.random());
    for (int built = 0; built < count; ++built) {
      const std::optional<Cell> site =
          sites.pick([&](Cell cell) { return build(run, ground, cell); });
      if (!site) {
        run.fail(fmt::format(
            "there is room beside the road for only {} of the {} towers: lower count "
            "or min_player_distance ({} pixels are {:.4g} cells), or enlarge the map",
            built, count, distance_, double(distance_) / double(run.frame().cell_size)));
      }
      run[towers_].push_back({*site});
    }
  }

 private:
  struct Memory {
    Mask roadside;
  };

  /// Builds a tower if it may stand there. Inlined, this would slow the drawing of sites by a
  /// tenth.
  [[gnu::noinline]] bool build(const Run& run, Ground& ground, Cell cell) const {
    const std::int64_t cell_size = run.frame().cell_size;
    for (const Point& player : run[player_start_]) {
      Cell nearest = cell;
      if (brush_.tiles) {
        nearest = {std::clamp(player.cell.x, cell.x, cell.x + brush_.size.width - 1),
                   std::clamp(player.cell.y, cell.y, cell.y + brush_.size.height - 1)};
      }
      if (squared_distance(nearest, player.cell) * cell_size * cell_size <= distance_ * distance_)
        return false;
    }
    if (!brush_.tiles) return ground.place(cell, brush_.blocks);
    if (!ground.allows(cell, brush_)) return false;
    Painter(run, brush_).put(cell);
    return true;
  }

  Count count_ = declare().setting(
      "count", CountSetting{{0, 1'000'000}}, usual_count,
      "How many towers; [3, 6] draws a count for each seed. Each blocks its cell.");
  std::optional<double> spacing_ =
      declare().optional("spacing", Number{1, max_map_side, "cells"},
                         "In an endless world, which has no count: the least distance between two. "
                         "Left out, it is 24.");
  std::int64_t distance_ = declare().setting(
      "min_player_distance", Integer{0, 100'000'000, "pixels"}, 400,
      "Towers stand farther than this from every player start, centre to centre.");
  std::optional<Selection> where_ =
      declare_selection(declare(), "where", "Which of the cells beside the road may take a tower.");
  Reads<Tiles> road_ = declare().reads<Tiles>("road");
  Reads<Points> player_start_ = declare().reads<Points>("player_start");
  Ground::Layers ground_{declare()};
  Writes<Points> towers_;
  Brush brush_;
  Spread spread_;
};

}  // namespace

void add_towers(Registry& registry) { registry.add<Towers>(); }

}  // namespace mapstage::stages
