// Roads in an endless world. The world is cut into squares, with a gutter of one cell between them.
// Two squares agree on a gate wherever ground with a place on it meets such ground across the
// gutter. Each square is then a finite map, on which any generator joins the places and the gates
// into a network. So no road depends on another square's, and none leads nowhere.
#include <cmath>

#include "mapstage/footprints.hpp"
#include "mapstage/placing.hpp"
#include "mapstage/router.hpp"
#include "plan.hpp"

namespace mapstage {
namespace {

/// A piece of the ground in a square that road may use, with at least one place on it.
struct District {
  Mask ground;
  std::vector<Cell> places;
  std::vector<Cell> gates{};
};

class Gates {
 public:
  Gates(Run& run, const RoadSetup& setup)
      : run_(run),
        setup_(setup),
        wanted_(squares_of(run.wanted(), setup.link_range)),
        squares_(wanted_.grown(1)),
        districts_(std::size_t(squares_.area())),
        crossings_(run.frame().bounds) {
    ground_.survey(run, setup);
    if (!has_footprints(run.map().meanings())) return;
    // A square could clear only its own part of a large thing, so roads go round them.
    const Mask clear =
        places_for(ground_.shape, run.area() -= large_things(run.map()), run.frame().area());
    ground_.passable &= clear;
    ground_.bare &= clear;
  }

  std::vector<Plot> plots() && {
    const Layer& layer = run_.layer(setup_.from);
    if (const auto* points = std::get_if<Points>(&layer.data)) {
      for (const Point& point : *points)
        add_place(point.cell, Rect::spanning(point.cell, point.cell).grown(setup_.width));
    } else {
      for (const Region& region : std::get<Regions>(layer.data))
        add_place(region.rect.middle(), region.rect);
    }
    for_each_cell({squares_.x, squares_.y, squares_.width - 1, squares_.height - 1},
                  [&](Cell square) {
                    run_.checkpoint();
                    for (const Cell step : {Cell{1, 0}, Cell{0, 1}}) {
                      if (wanted_.contains(square) || wanted_.contains(square + step))
                        join(square, step);
                    }
                  });
    paint_crossings();
    std::vector<Plot> plots;
    for_each_cell(wanted_, [&](Cell square) {
      for (District& district : districts_of(square)) {
        if (district.places.size() + district.gates.size() > 1) plots.push_back(plot_of(district));
      }
    });
    return plots;
  }

 private:
  /// Without its gutter.
  Rect cells_of(Cell square) const {
    const int side = setup_.link_range;
    return {square.x * side, square.y * side, side - 1, side - 1};
  }

  /// The cells on which the road can be centred and stay within the square.
  Rect places_in(Cell square) const {
    const Rect cells = cells_of(square);
    return {cells.x - ground_.shape.x, cells.y - ground_.shape.y, cells.width - setup_.width + 1,
            cells.height - setup_.width + 1};
  }

  std::vector<District>& districts_of(Cell square) {
    return districts_[std::size_t(square.y - squares_.y) * std::size_t(squares_.width) +
                      std::size_t(square.x - squares_.x)];
  }

  /// A place that the road cannot reach within `near` is left out.
  void add_place(Cell cell, Rect near) {
    const int side = setup_.link_range;
    const Cell square{floor_divide(cell.x, side), floor_divide(cell.y, side)};
    if (!squares_.contains(square)) return;
    near = near.clipped(places_in(square));
    const std::optional<Cell> place = nearest(cell, ground_.bare, near);
    if (!place) return;
    std::vector<District>& districts = districts_of(square);
    const auto holds_it = [&](const District& district) { return district.ground.test(*place); };
    if (const auto known = std::ranges::find_if(districts, holds_it); known != districts.end()) {
      if (std::ranges::count(known->places, *place) == 0) known->places.push_back(*place);
      return;
    }
    const Rect cells = cells_of(square);
    Mask open = cropped(ground_.passable, cells);
    open &= mask_of(places_in(square), cells);
    districts.push_back({Mask(cells), {*place}});
    districts.back().ground.flood(open, *place);
  }

  static double distance_to_places(Cell cell, const District& district) {
    std::int64_t least = INT64_MAX;
    for (const Cell place : district.places) least = std::min(least, squared_distance(cell, place));
    return std::sqrt(double(least));
  }

  void join(Cell square, Cell step) {
    for (District& here : districts_of(square)) {
      for (District& there : districts_of(square + step)) open_gate(square, step, here, there);
    }
  }

  /// Where the way from a place to a place is shortest, as the crow flies.
  void open_gate(Cell square, Cell step, District& here, District& there) {
    const Rect own = places_in(square);
    const int length = setup_.width + 1;
    const Cell across{step.x * length, step.y * length};
    // Near a corner, the roads of two gutters would touch.
    const Rect edge = step.x != 0
                          ? Rect{own.right() - 1, own.y + length, 1, own.height - 2 * length}
                          : Rect{own.x + length, own.bottom() - 1, own.width - 2 * length, 1};
    std::optional<Cell> gate;
    double least = 0;
    for_each_cell(edge, [&](Cell cell) {
      if (!here.ground.test(cell) || !there.ground.test(cell + across) ||
          any_in(ground_.bare, Rect::spanning(cell, cell + across), false)) {
        return;
      }
      const double way = distance_to_places(cell, here) + distance_to_places(cell + across, there);
      if (gate && way >= least) return;
      gate = cell;
      least = way;
    });
    if (!gate) return;
    for (const auto& [district, cell] : {std::pair{&here, *gate}, {&there, *gate + across}}) {
      if (std::ranges::count(district->places, cell) == 0) district->gates.push_back(cell);
    }
    std::vector<Cell> line{*gate};
    draw_line(line, *gate + across);
    run_[setup_.route].add(line);
    crossings_.fill(Rect::spanning(*gate, *gate + across));
  }

  void paint_crossings() {
    ground_.widen(crossings_);
    crossings_ -= run_[setup_.road].used();
    Painter(run_, setup_.brush).put(crossings_);
  }

  /// The plot's road finds the cells to join among the waypoints.
  Plot plot_of(District& district) const {
    for (const std::vector<Cell>* cells : {&district.places, &district.gates}) {
      for (const Cell cell : *cells) run_[setup_.waypoints].push_back({cell});
    }
    ground_.widen(district.ground);
    return {std::move(district.ground), true};
  }

  Run& run_;
  const RoadSetup& setup_;
  RoadGround ground_;
  /// Columns and rows of squares.
  Rect wanted_;
  Rect squares_;
  /// By square, row by row.
  std::vector<std::vector<District>> districts_;
  /// The road from gate to gate.
  Mask crossings_;
};

}  // namespace

std::vector<Plot> plots_between_gates(Run& run, const RoadSetup& setup) {
  return Gates(run, setup).plots();
}

}  // namespace mapstage
