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

namespace mapstage::stages::wfc {
namespace {

template <std::size_t Words, bool Joined>
class Solver {
 public:
  Solver(const Rules& rules, Wave& wave, const Search& search)
      : rules_(rules), wave_(wave), search_(search), sets_(rules, wave, search.checkpoint) {}

  /// With no `random`, it stops before the first choice.
  std::optional<Contradiction> solve(Random* random) {
    const Rect area = wave_.area();
    enqueue(area);
    if (!sets_.propagate()) return contradiction(true);
    if (!random) return std::nullopt;
    start_ = wave_;
    sets_.start_choosing();

    for (const Cell cell : search_.first) {
      if (!choose(wave_.index(cell), *random)) sets_.undo();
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
  std::uint32_t index_of(Cell cell) const {
    return wave_.index(Joined ? wave_.surface().wrapped(cell) : cell);
  }

  /// Decides the cell `front`, and again any before it that have to be erased on the way.
  bool advance(std::uint32_t front, Random& random) {
    const std::int64_t effort = search_.effort;
    limit_ = std::min(limit_ + 100 * effort, sets_.visits + 1'000'000 * effort);
    unsigned erasures = 0;
    while (true) {
      const std::uint32_t cell =
          erased_.empty() ? front : index_of(cell_on(erased_.top().first, erased_.top().second));
      if (choose(cell, random)) {
        if (erased_.empty()) return true;
        erased_.pop();
        continue;
      }
      if (sets_.visits > limit_) return false;
      sets_.undo();
      // Twice as far comes four times as seldom, so that each size gets the same share of time.
      const int reach = 2 << std::countr_zero(++erasures) / 2;
      erase(wave_.cell(random.chance(0.5) ? cell : sets_.contradiction_cell), reach,
            line_of(wave_.cell(front)));
    }
  }

  /// Leaves one pattern in the cell. Returns false, with changes to undo, if none will do.
  bool choose(std::uint32_t cell, Random& random) {
    const std::span<Word> set = sets_.set(cell);
    while (!decided(set)) {
      const std::size_t pattern = draw(set, random);
      sets_.mark();
      sets_.will_change(cell);
      std::fill(set.begin(), set.end(), 0);
      insert(set, pattern);
      if (sets_.propagate()) break;
      sets_.undo();
      sets_.will_change(cell);
      set[pattern / 64] ^= Word{1} << (pattern % 64);
      if (!sets_.propagate()) return false;
    }
    return true;
  }

  static bool decided(std::span<const Word> set) {
    int count = 0;
    for (const Word word : set) count += int(word != 0) + int((word & (word - 1)) != 0);
    return count == 1;
  }

  std::size_t draw(std::span<const Word> set, Random& random) {
    std::size_t count = 0;
    double total = 0;
    for_each_in(set, [&](std::size_t pattern) {
      options_[count++] = {pattern, total += rules_.weight(pattern)};
    });
    const double drawn = random.fraction() * total;
    std::size_t chosen = 0;
    for (std::size_t i = 0; i + 1 < count; ++i) chosen += std::size_t(options_[i].ends <= drawn);
    return options_[chosen].pattern;
  }

  void erase(Cell centre, int reach, int last_line) {
    const Surface& surface = wave_.surface();
    // It reaches farther ahead, where little is decided and erasing costs next to nothing.
    Rect part =
        surface.clipped(Rect{centre.x, centre.y, 1 + slope_ * reach, 1 + reach}.grown(reach));
    if (part.width >= surface.size.width) part = {0, part.y, surface.size.width, part.height};
    if (part.height >= surface.size.height) part = {part.x, 0, part.width, surface.size.height};
    surface.for_each(part, [&](Cell place) {
      const Cell cell = Joined ? surface.wrapped(place) : place;
      std::copy_n(start_.at(cell).data(), sets_.words(), wave_.at(cell).data());
      if (line_of(cell) <= last_line) erased_.emplace(line_of(place), place.x);
    });
    enqueue(part.grown(1));
    sets_.propagate();
  }

  void enqueue(Rect part) {
    wave_.surface().for_each(part, [&](Cell cell) { sets_.enqueue(index_of(cell)); });
  }

  Contradiction contradiction(bool certain) const {
    const Cell cell = wave_.cell(sets_.contradiction_cell);
    const auto here = wave_.at(cell);
    const std::size_t side = sets_.contradiction_side;
    const auto there = wave_.at(wave_.surface().wrapped(cell + steps[side]));
    return {cell, side, {here.begin(), here.end()}, {there.begin(), there.end()}, certain};
  }

  struct Option {
    std::size_t pattern;
    /// The sum of the weights up to and including this one.
    double ends;
  };

  const Rules& rules_;
  Wave& wave_;
  const Search& search_;
  int slope_ = search_.order == Order::diagonals ? 1 : 0;
  Propagator<Words, Joined> sets_;
  /// The wave before any choice.
  Wave start_;
  std::vector<Option> options_{rules_.count()};
  /// A line and a column. They are not wrapped, so that a hole across a joined edge is filled from
  /// one end to the other.
  using Place = std::pair<int, int>;
  std::priority_queue<Place, std::vector<Place>, std::greater<>> erased_;
  /// The count of visits at which the search gives up.
  std::int64_t limit_ = std::int64_t{1} << 62;
};

std::optional<Contradiction> solve(const Rules& rules, Wave& wave, Random* random,
                                   const Search& search) {
  if (wave.surface().joins_x || wave.surface().joins_y)
    return Solver<0, true>(rules, wave, search).solve(random);
  switch (rules.words()) {
    case 1:
      return Solver<1, false>(rules, wave, search).solve(random);
    case 2:
      return Solver<2, false>(rules, wave, search).solve(random);
    default:
      return Solver<0, false>(rules, wave, search).solve(random);
  }
}

}  // namespace

std::optional<Contradiction> propagate(const Rules& rules, Wave& wave) {
  return solve(rules, wave, nullptr, {});
}

std::optional<Contradiction> collapse(const Rules& rules, Wave& wave, Random& random,
                                      const Search& search) {
  return solve(rules, wave, &random, search);
}

}  // namespace mapstage::stages::wfc
