#include "mapstage/placing.hpp"

#include <algorithm>

#include "mapstage/reach.hpp"
#include "mapstage/shapes.hpp"

namespace mapstage {
namespace {

/// For each `Mask::around`: whether the open neighbours are joined by the ring of eight cells.
constexpr auto joined_by_ring = [] {
  std::array<bool, 512> joined{};
  for (unsigned around = 0; around < joined.size(); ++around) {
    const auto open = [&](Cell offset) { return (around & Mask::bit_around(offset)) != 0; };
    int groups = 0;
    for (std::size_t side = 0; side < 4; ++side) {
      const Cell here = steps[side];
      const Cell next = steps[(side + 1) % 4];
      if (open(here) && !(open(here + next) && open(next))) ++groups;
    }
    joined[around] = groups <= 1;
  }
  return joined;
}();

/// Floods a small window from one neighbour of `cell`, a row of bits at a time. It stops as soon as
/// it has the others and takes no memory, which makes it faster than `Mask::flood`.
bool joined_nearby(const Mask& walkable, Cell cell) {
  constexpr int radius = 7;
  constexpr std::size_t centre = radius + 1;  // Rows 0 and 2 * centre stay empty.
  constexpr unsigned middle = 1U << radius;
  std::array<unsigned, 2 * centre + 1> open{};
  const Rect bounds = walkable.bounds();
  const Rect window = Rect{cell.x, cell.y, 1, 1}.grown(radius).clipped(bounds);
  for (int y = window.y; y < window.bottom(); ++y) {
    const std::uint64_t bits = bits_from(walkable.row(y), cell.x - radius - bounds.x);
    open[centre + std::size_t(y - cell.y)] = unsigned(bits) % (2U << 2 * radius);
  }
  open[centre] &= ~middle;

  const std::array<unsigned, 3> wanted{open[centre - 1] & middle,
                                       open[centre] & (middle << 1 | middle >> 1),
                                       open[centre + 1] & middle};
  std::array<unsigned, open.size()> reached{};
  const std::size_t first = wanted[0] != 0 ? 0 : wanted[1] != 0 ? 1 : 2;
  reached[centre - 1 + first] = std::bit_floor(wanted[first]);
  while (true) {
    auto next = reached;
    for (std::size_t y = 1; y + 1 < open.size(); ++y) {
      next[y] = (reached[y] | reached[y] << 1 | reached[y] >> 1 | reached[y - 1] | reached[y + 1]) &
                open[y];
    }
    if (((wanted[0] & ~next[centre - 1]) | (wanted[1] & ~next[centre]) |
         (wanted[2] & ~next[centre + 1])) == 0)
      return true;
    if (next == reached) return false;
    reached = next;
  }
}

std::optional<Cell> nearest_by_scan(Cell target, const Mask& sites, Rect window) {
  std::optional<Cell> best;
  for_each_cell(window, [&](Cell cell) {
    if (!sites.test_near(cell)) return;
    if (!best || squared_distance(cell, target) < squared_distance(*best, target)) best = cell;
  });
  return best;
}

}  // namespace

bool can_block(const Mask& walkable, Cell cell, bool by_ring) {
  if (!walkable.test(cell)) return true;
  return joined_by_ring[walkable.around(cell)] || (!by_ring && joined_nearby(walkable, cell));
}

bool can_block(const Mask& walkable, Cell origin, std::span<const Part> parts) {
  std::vector<Cell> blocked;
  Rect extent = Rect::spanning(origin, origin);
  for (const Part& part : parts) {
    const Cell cell = origin + part.offset;
    if (!part.blocks || !walkable.test(cell)) continue;
    blocked.push_back(cell);
    extent = extent.joined(Rect::spanning(cell, cell));
  }
  if (blocked.empty()) return true;

  Mask open = cropped(walkable, extent.grown(3));
  for (const Cell cell : blocked) open.clear(cell);
  std::optional<Mask> reached;
  for (const Cell cell : blocked) {
    for (const Cell beside : neighbours(cell)) {
      if (!open.test_near(beside)) continue;
      if (!reached) reached.emplace(open.bounds()).flood(open, beside);
      if (!reached->test_near(beside)) return false;
    }
  }
  return true;
}

std::optional<Cell> nearest(Cell target, const Mask& sites, Rect within) {
  if (within.contains(target) && sites.test(target)) return target;
  within = within.clipped(sites.bounds());
  for (const int radius : {8, 64, 512}) {
    const Rect window = Rect::spanning(target, target).grown(radius).clipped(within);
    if (window == within) break;
    // A site within the radius is nearer than any outside the window.
    const std::optional<Cell> best = nearest_by_scan(target, sites, window);
    if (best && squared_distance(*best, target) <= std::int64_t{radius} * radius) return best;
  }
  return nearest_by_scan(target, sites, within);
}

void Picker::list() {
  listed_ = true;
  left_ = cells_.cells();
  std::erase_if(left_, [this](Cell cell) { return !within_.contains(cell); });
}

}  // namespace mapstage
