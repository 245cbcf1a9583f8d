// Cells are chosen line by line, to and fro. Choosing the cell with the fewest options, as is
// usual, closes rings round undecided cells, and no local repair can fill a hole that an odd number
// of rivers run into. Line by line, what is undecided stays in one piece.
//
// A choice that fails is taken back and ruled out. If that fails too, the cells round the
// contradiction are erased and chosen again, as in Merrell's model synthesis (2007). Erasing only
// widens sets, so the wave stays consistent and its cost does not depend on the size of the map.
#include "wfc/support/solver.hpp"

#include <algorithm>
#include <queue>

#include "mapstage/shapes.hpp"
#include "wfc/support/propagator.hpp"

namespace mapstage::stages::wfc {
namespace {

/// Far from the edges and from any other set, the cells with the usual set all lose the same
/// patterns, so those are worked out once. Returns the cells that are still to propagate.
Mask narrow_usual_cells(Wave& wave) {
  const Rect area = wave.surface.area();
  Mask all = mask_of(area, area);
  Mask inner = mask_of(area.grown(-1), area);
  wave.surface.for_each(area, [&](Cell cell) {
    if (wave.at(cell) != wave.usual) inner.clear(cell);
  });
  Set set = wave.usual;
  // What a cell loses in each round depends on the cells one step farther away.
  for (Mask rim(area); set != empty_set && !is_empty(inner);) {
    const Set before = set;
    for (std::size_t side = 0; side < 4; ++side) set = wave.table.fitting(set, side, before);
    if (set == before) inner.for_each([&](Cell cell) { wave.at(cell) = set; });
    rim.assign_beside(Mask(all) -= inner, inner);
    inner -= rim;
    if (set == before) return all -= inner;
  }
  return all;
}

class Solver {
 public:
  Solver(Wave& wave, const Search& search)
      : wave_(wave), search_(search), propagator_(wave, search.checkpoint) {}

  /// With no `random`, it stops before the first choice.
  std::optional<Contradiction> solve(Random* random) {
    const Rect area = wave_.surface.area();
    narrow_usual_cells(wave_).for_each([&](Cell cell) { propagator_.enqueue(wave_.index(cell)); });
    if (!propagator_.propagate()) return contradiction(true);
    if (!random) return std::nullopt;
    propagator_.start_choosing();

    for (const Cell cell : search_.first) {
      if (!choose(wave_.index(cell), *random)) propagator_.undo();
    }
    for (int line = 0; line <= line_of({area.width - 1, area.height - 1}); ++line) {
      const int first = slope_ * std::max(0, line - area.height + 1);
      const int last = slope_ == 0 ? area.width - 1 : std::min(line, area.width - 1);
      for (int i = 0; i <= last - first; ++i) {
        // Going one way only, shapes would lean to that side.
        const int x = line % 2 == 0 ? first + i : last - i;
        if (!advance(wave_.index(cell_on(line, x)), *random)) return contradiction(false);
      }
    }
    return std::nullopt;
  }

 private:
  int line_of(Cell cell) const { return cell.y + slope_ * cell.x; }
  Cell cell_on(int line, int x) const { return {x, line - slope_ * x}; }
  std::uint32_t index_of(Cell cell) const { return wave_.index(wave_.surface.wrapped(cell)); }

  /// Decides the cell `front`, and again any before it that have to be erased on the way.
  bool advance(std::uint32_t front, Random& random) {
    const std::int64_t effort = search_.effort;
    limit_ = std::min(limit_ + 100 * effort, propagator_.visits + 1'000'000 * effort);
    unsigned erasures = 0;
    while (true) {
      const std::uint32_t cell =
          erased_.empty() ? front : index_of(cell_on(erased_.top().first, erased_.top().second));
      if (choose(cell, random)) {
        if (erased_.empty()) return true;
        erased_.pop();
        continue;
      }
      if (propagator_.visits > limit_) return false;
      propagator_.undo();
      // Twice as far comes four times as seldom, so that each size gets the same share of time.
      const int reach = 2 << std::countr_zero(++erasures) / 2;
      erase(wave_.cell(random.chance(0.5) ? cell : propagator_.contradiction_cell), reach,
            line_of(wave_.cell(front)));
    }
  }

  /// Leaves one pattern in the cell. Returns false, with changes to undo, if none will do.
  bool choose(std::uint32_t cell, Random& random) {
    SetTable& table = wave_.table;
    const Set& set = wave_.sets[cell];
    while (table.count(set) > 1) {
      const std::size_t pattern = table.draw(set, random.fraction());
      if (propagator_.narrow(cell, table.only(pattern))) break;
      propagator_.undo();
      if (!propagator_.narrow(cell, table.without(set, pattern))) return false;
    }
    return true;
  }

  void erase(Cell centre, int reach, int last_line) {
    const Surface& surface = wave_.surface;
    // It reaches farther ahead, where little is decided and erasing costs next to nothing.
    Rect part =
        surface.clipped(Rect{centre.x, centre.y, 1 + slope_ * reach, 1 + reach}.grown(reach));
    if (part.width >= surface.size.width) part = {0, part.y, surface.size.width, part.height};
    if (part.height >= surface.size.height) part = {part.x, 0, part.width, surface.size.height};
    surface.for_each(part, [&](Cell place) {
      const Cell cell = surface.wrapped(place);
      propagator_.erase(wave_.index(cell));
      if (line_of(cell) <= last_line) erased_.emplace(line_of(place), place.x);
    });
    enqueue(part.grown(1));
    propagator_.propagate();
  }

  void enqueue(Rect part) {
    wave_.surface.for_each(part, [&](Cell cell) { propagator_.enqueue(index_of(cell)); });
  }

  Contradiction contradiction(bool certain) const {
    const Cell cell = wave_.cell(propagator_.contradiction_cell);
    const auto here = wave_.patterns_at(cell);
    const std::size_t side = propagator_.contradiction_side;
    const auto there = wave_.patterns_at(wave_.surface.wrapped(cell + steps[side]));
    return {cell, side, {here.begin(), here.end()}, {there.begin(), there.end()}, certain};
  }

  Wave& wave_;
  const Search& search_;
  int slope_ = search_.order == Order::diagonals ? 1 : 0;
  Propagator propagator_;
  /// A line and a column. They are not wrapped, so that a hole across a joined edge is filled from
  /// one end to the other.
  using Place = std::pair<int, int>;
  std::priority_queue<Place, std::vector<Place>, std::greater<>> erased_;
  /// The count of visits at which the search gives up.
  std::int64_t limit_ = std::int64_t{1} << 62;
};

}  // namespace

std::optional<Contradiction> propagate(Wave& wave) { return Solver(wave, {}).solve(nullptr); }

std::optional<Contradiction> collapse(Wave& wave, Random& random, const Search& search) {
  return Solver(wave, search).solve(&random);
}

}  // namespace mapstage::stages::wfc
