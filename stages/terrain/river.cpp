#include <fmt/format.h>

#include <algorithm>

#include "mapstage/drainage.hpp"
#include "mapstage/names.hpp"
#include "mapstage/registry.hpp"
#include "mapstage/roles.hpp"
#include "mapstage/shapes.hpp"
#include "mapstage/terrain.hpp"
#include "terrain/support/river_lattice.hpp"

namespace mapstage::stages {
namespace {

class River final : public Stage {
 public:
  static About about() {
    return {"river", 1,
            "Runs rivers from high ground down to water or the map's edge, widening as they join."};
  }

  explicit River(Declaration& declaration) : Stage(declaration) {
    declaration.use_all(Role::ground, Kind::tiles, Access::reads_if_present);
    declaration.use_all(Role::spawn, Kind::points, Access::reads_if_present);
    if (!layers_.has_ground)
      declaration.reject("", "rivers need ground to run over: add biomes or grass before them");
    if (max_count_) declaration.needs_whole_map("max_count", "a count", "set spacing");
    declaration.reaches(lattice_.reach());
    const Blueprint& so_far = declaration.blueprint();
    for (const std::string& name : into_) {
      const auto is_it = [&](const std::string& tile) { return same_name(tile, name); };
      if (!so_far.tiles_known || so_far.meanings.find(name) ||
          std::ranges::any_of(so_far.tiles, is_it)) {
        continue;
      }
      const std::vector<std::string> drawn(so_far.tiles.begin(), so_far.tiles.end());
      declaration.reject(
          "into", fmt::format("into: no earlier stage draws {}: {}", name, suggest(name, drawn)));
    }
  }

  void run(Run& run) const override {
    Mask water = run.area();
    water &= visible_cells(run.map(), [&](const Layer& /*layer*/, const Tile& tile) {
      return std::ranges::any_of(into_,
                                 [&](const auto& name) { return same_name(name, tile.name); });
    });
    Mask open = layers_.canvas(run);
    open -= water;
    for (const Role role : {Role::safe, Role::landmark, Role::spawn})
      mark(open, run.map(), role, false);
    Mask roads = cells_of(run.map(), Role::way);
    roads &= open;

    const Watershed ground{run[Reads<Field>{height_}], open, water, roads};
    Mask cells =
        run.frame().endless ? lattice_.lay(run, ground, run[rivers_]) : drain(run, ground, water);
    Painter(run, brush_).put(cells &= open);
    // An earlier road is now a bridge.
    run[layers_.walkable] |= roads;
  }

 private:
  /// The rivers of a finite map. Each joins `water`, so that the next may end in it.
  Mask drain(Run& run, const Watershed& ground, Mask& water) const {
    Paths& rivers = run[rivers_];
    Drainage drainage(run, ground, meander_);
    for (const Cell source : sources(run, ground.height, ground.open)) {
      if (max_count_ && std::cmp_greater_equal(rivers.size(), *max_count_)) break;
      if (water.test(source) || ground.roads.test(source)) continue;
      const std::vector<Cell> course = drainage.course_from(source);
      if (std::ssize(course) < min_length_) continue;
      rivers.add(course);
      for (const Cell cell : course) water.set(cell);
    }
    cut_beds(rivers, run[Writes<Field>{height_}]);
    return river_cells(rivers, water.bounds(), width_[0], width_[1]);
  }

  /// At most one cell of high ground in each square of the spacing, highest first.
  std::vector<Cell> sources(Run& run, const Field& height, const Mask& open) const {
    constexpr int tries = 16;
    const Rect area = run.frame().area();
    const int lowest = height_of_highest(high_ground_, height, open);
    std::vector<Cell> cells;
    for (int y = 0; y < area.height; y += spacing_) {
      for (int x = 0; x < area.width; x += spacing_) {
        const Rect square = Rect{x, y, spacing_, spacing_}.clipped(area);
        for (int tried = 0; tried < tries; ++tried) {
          const int index = run.random().below(square.width * square.height);
          const Cell cell{x + index % square.width, y + index / square.width};
          if (!open.test(cell) || height.get(cell) < lowest) continue;
          cells.push_back(cell);
          break;
        }
      }
    }
    std::ranges::stable_sort(cells, std::greater{}, [&](Cell cell) { return height.get(cell); });
    return cells;
  }

  std::string tile_ = declare().setting(
      "tile", Text{}, "river", "The meaning of the rivers' cells, which says whether they block.");
  std::vector<std::string> into_ =
      declare().setting("into", ListOf{Text{}}, Value::List{"water", "deep_water", "pool", "river"},
                        "The tiles at which a river ends, as it does at the map's edge.");
  double high_ground_ =
      declare().setting("high_ground", Number{0, 1}, 0.3,
                        "The share of the walkable ground, from the top, on which rivers rise.");
  int spacing_ = declare().setting(
      "spacing", Integer{2, max_map_side, "cells"}, 14,
      "About how far apart the sources are. Less gives more rivers, and more of them join.");
  std::optional<int> max_count_ = declare().optional(
      "max_count", Integer{0, 100'000'000},
      "The most rivers, tributaries included; the highest sources come first. Left out, the number "
      "follows the size of the map.");
  int min_length_ = declare().setting("min_length", Integer{2, 1'000'000, "cells"}, 8,
                                      "A shorter river or tributary is left out.");
  std::array<int, 2> width_ = declare().setting(
      "width", Interval{{1, 64, "cells"}}, Value::List{1, 3},
      "The width at a source, and the greatest. A river gains a cell with its 2nd, 5th and 10th "
      "source, and so on.");
  double meander_ = declare().setting(
      "meander", Number{0, 10}, 1,
      "How much rivers wind. At 0 they take the steepest way, which is often straight.");
  TerrainLayers layers_{declare()};
  Brush brush_ = layers_.brush(declare(), symbol_for(declare().meanings(), tile_));
  /// Only on a finite map do rivers cut their beds into it.
  std::size_t height_ =
      declare()
          .use("height", Kind::field, declare().is_endless() ? Access::reads : Access::changes)
          .value_or(0);
  Writes<Paths> rivers_ = declare().creates<Paths>("rivers");
  RiverLattice lattice_{spacing_, min_length_, width_, meander_};
};

}  // namespace

void add_river(Registry& registry) { registry.add<River>(); }

}  // namespace mapstage::stages
