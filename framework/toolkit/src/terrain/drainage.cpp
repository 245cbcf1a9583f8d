// Least-cost drainage (Metz, Mitasova and Harmon, 2011), with hollows breached and not filled
// (Lindsay, 2016). The search runs from each source and not from the sea: it always takes the
// lowest cell beside those that it has, and so touches only the river's own valley and hollows.
#include "mapstage/drainage.hpp"

#include <hwy/cache_control.h>

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <map>
#include <utility>

#include "mapstage/perlin.hpp"

namespace mapstage {
namespace {

// A cell's state is the side by which its water leaves, with one of these.
constexpr std::uint8_t unseen = 0;
constexpr std::uint8_t sought = 4;
constexpr std::uint8_t drained = 8;
constexpr std::uint8_t walled_in = 12;
constexpr std::uint8_t side_bits = 3;

constexpr std::uint8_t opposite(std::size_t side) { return std::uint8_t(side ^ 2); }

/// Levels are heights in this many parts, so that bumps can be lower than one unit of height.
constexpr std::int64_t level_parts = 1 << 16;
/// From one bend of a river to the next, in tenths of a cell. One lattice alone would show its
/// lines.
constexpr std::array<std::uint64_t, 2> bend_lengths{63, 37};
/// The bumps go from 0 to 1000. With a meander of 1, this many are worth one cell of mean slope.
constexpr int bump_slope = 50;
constexpr std::uint64_t most_grit = 256;
constexpr int road_bump = 3 * noise_top / 2;

/// A cell beside those that a search has taken.
struct ShoreCell {
  std::int64_t level;
  /// Orders the cells row by row.
  std::uint64_t place;

  Cell cell() const { return {int(std::uint32_t(place)), int(place >> 32)}; }
  /// Puts the lowest on top of a heap. Levels compare at random, so it does not branch.
  friend bool operator<(const ShoreCell& a, const ShoreCell& b) {
    return a.level + std::int64_t{a.place > b.place} > b.level;
  }
};

/// Calls `visit` for some thousands of cells, evenly spread over `rect`.
template <class Visit>
void for_sample(Rect rect, Visit visit) {
  const Cell stride{1 + rect.width / 64, 1 + rect.height / 64};
  for (int y = rect.y; y < rect.bottom(); y += stride.y) {
    for (int x = rect.x; x < rect.right(); x += stride.x) visit(Cell{x, y});
  }
}

/// The mean difference in level between neighbours.
std::int64_t mean_slope(const Field& height, Rect area) {
  std::int64_t sum = 0;
  std::int64_t count = 0;
  for_sample({0, 0, area.width - 1, area.height - 1}, [&](Cell cell) {
    for (const Cell step : {Cell{1, 0}, Cell{0, 1}})
      sum += std::abs(std::int64_t{height.get(cell)} - height.get(cell + step));
    count += 2;
  });
  return sum * level_parts / std::max<std::int64_t>(count, 1);
}

}  // namespace

struct Drainage::Memory {
  Field bumps;
  std::vector<std::uint8_t> states;
  /// A heap.
  std::vector<ShoreCell> shore;
  std::vector<Cell> taken;
};

Drainage::Drainage(Run& run, const Watershed& ground, double meander)
    : run_(run),
      ground_(ground),
      area_(run.frame().area()),
      memory_(run.scratch<Memory>()),
      key_(run.random().next()) {
  memory_.states.assign(std::size_t(area_.area()), unseen);
  Noise bumps{.area = area_};
  for (const std::uint64_t tenths : bend_lengths) {
    Octave& octave = bumps.octaves.emplace_back(
        Octave{.step = (std::uint64_t{10} << 32) / tenths, .amplitude = 2 * noise_top});
    for (std::uint64_t* drawn : {&octave.x, &octave.y, &octave.key}) *drawn = run.random().next();
  }
  memory_.bumps.reset(area_);
  noise_kernels().front().fill(bumps, memory_.bumps, [&] { run.checkpoint(); });
  ground.roads.for_each([&](Cell cell) { memory_.bumps.set(cell, road_bump); });
  // On level ground the bumps alone lead the way.
  const auto percent = std::int64_t(meander * 100);
  bump_weight_ = 1 + mean_slope(ground.height, area_) * percent / 100 / bump_slope;
}

std::int64_t Drainage::level(Cell cell) const {
  // Without grit, water would keep to whichever axis is the steeper, in straight lines.
  const auto grit = int(mix(key_ + std::uint64_t(cell.y * area_.width + cell.x)) % most_grit);
  return ground_.height.get(cell) * level_parts + (memory_.bumps.get(cell) + grit) * bump_weight_;
}

std::uint8_t& Drainage::state(Cell cell) const {
  return memory_.states[std::size_t(cell.y) * std::size_t(area_.width) + std::size_t(cell.x)];
}

bool Drainage::is_mouth(Cell cell) const {
  return !area_.grown(-1).contains(cell) || ground_.water.sides(cell) != 0;
}

/// Until the search ends, each cell leads back to the one that found it. Turning the one way from
/// the source round then makes them all lead to where it ended.
void Drainage::reverse_way_to(Cell last, std::uint8_t onward) {
  for (Cell cell = last;;) {
    const std::size_t back = std::exchange(state(cell), sought | onward) & side_bits;
    if (cell == memory_.taken.front()) return;
    cell = cell + steps[back];
    onward = opposite(back);
  }
}

void Drainage::explore(Cell source) {
  auto& shore = memory_.shore;
  shore.assign(1, {0, place_key(source)});
  memory_.taken.clear();
  state(source) = sought;
  std::optional<std::uint8_t> way_out;
  while (!shore.empty() && !way_out) {
    std::pop_heap(shore.begin(), shore.end());
    const Cell cell = memory_.taken.emplace_back(shore.back().cell());
    shore.pop_back();
    if (memory_.taken.size() % 65536 == 0) run_.checkpoint();
    if (is_mouth(cell)) way_out = 0;
    // The rows of a large field lie far apart, and the search comes to most of those near it.
    for (const int y : {std::max(cell.y - 3, 0), std::min(cell.y + 3, area_.height - 1)}) {
      for (const Field* field : {&ground_.height, &std::as_const(memory_.bumps)})
        hwy::Prefetch(&field->row(y)[std::size_t(cell.x - field->bounds().x)]);
    }
    for (std::uint8_t side = 0; side < 4 && !way_out; ++side) {
      const Cell next = cell + steps[side];
      if ((state(next) & ~side_bits) == drained) way_out = side;
      if (state(next) != unseen || !ground_.open.test_near(next)) continue;
      state(next) = sought | opposite(side);
      shore.push_back({level(next), place_key(next)});
      std::push_heap(shore.begin(), shore.end());
    }
  }
  if (way_out) reverse_way_to(memory_.taken.back(), *way_out);
  for (const ShoreCell& left : shore) state(left.cell()) = unseen;
  for (const Cell cell : memory_.taken)
    state(cell) = way_out ? drained | (state(cell) & side_bits) : walled_in;
}

std::vector<Cell> Drainage::course_from(Cell source) {
  if (state(source) == unseen) explore(source);
  if (state(source) == walled_in) return {};
  std::vector<Cell> course{source};
  while (!is_mouth(course.back()))
    course.push_back(course.back() + steps[state(course.back()) & side_bits]);
  if (const unsigned sides = ground_.water.sides(course.back()); sides != 0)
    course.push_back(course.back() + steps[std::size_t(std::countr_zero(sides))]);
  return course;
}

int height_of_highest(double share, const Field& height, const Mask& cells) {
  std::vector<int> heights;
  for_sample(cells.bounds(), [&](Cell cell) {
    if (cells.test_near(cell)) heights.push_back(height.get(cell));
  });
  if (heights.empty()) return 0;
  const auto nth = heights.begin() + std::ptrdiff_t(share * double(heights.size() - 1));
  std::ranges::nth_element(heights, nth, std::greater{});
  return *nth;
}

// Both go from the last river to the first, so that a river's tributaries are done before it is.

void cut_beds(const Paths& rivers, Field& height) {
  for (std::size_t i = rivers.size(); i-- > 0;) {
    int lowest = height.get(rivers[i].front());
    for (const Cell cell : rivers[i]) height.set(cell, lowest = std::min(lowest, height.get(cell)));
  }
}

Mask river_cells(const Paths& rivers, Rect bounds, int narrowest, int widest) {
  Mask cells(bounds);
  Mask mouths(bounds);
  std::map<std::pair<int, int>, int> inflows;
  for (std::size_t i = rivers.size(); i-- > 0;) {
    const std::span<const Cell> river = rivers[i];
    int sources = 1;
    int root = 1;
    for (const Cell cell : river) {
      if (mouths.test(cell)) sources += std::exchange(inflows[{cell.x, cell.y}], 0);
      while (root * root < sources) ++root;
      const int width = std::min(narrowest + root - 1, widest);
      cells.fill({cell.x - width / 2, cell.y - width / 2, width, width});
    }
    mouths.set(river.back());
    inflows[{river.back().x, river.back().y}] += sources;
  }
  return cells;
}

}  // namespace mapstage
