#include "rooms/support/board.hpp"

#include <algorithm>

#include "rooms/support/rects.hpp"

namespace mapstage::stages::rooms {

Board::Board(Mask space, int block, PathFinder& finder)
    : clear_(std::move(space)),
      block_(block),
      blocks_({0, 0, clear_.bounds().right() / block + 1, clear_.bounds().bottom() / block + 1}),
      finder_(finder) {
  for_each_cell(blocks_.bounds(), [&](Cell cell) {
    blocks_.set(cell, clear_.test(times(cell, block) + Cell{block / 2, block / 2}));
  });
}

Rect Board::blocks_of(Rect cells) const {
  return Rect::spanning({cells.x / block_, cells.y / block_},
                        {(cells.right() - 1) / block_, (cells.bottom() - 1) / block_});
}

void Board::erase(Mask& mask, Rect rect) {
  const Rect bounds = mask.bounds();
  rect = rect.clipped(bounds);
  for (int y = rect.y; y < rect.bottom(); ++y) {
    for (int word = (rect.x - bounds.x) / 64; word <= (rect.right() - 1 - bounds.x) / 64; ++word)
      journal_.emplace_back(&mask.row(y)[word], mask.row(y)[word]);
  }
  mask.fill(rect, false);
}

void Board::take(Rect floor) {
  erase(clear_, floor.grown(1));
  erase(blocks_, blocks_of(floor));
}

int Board::space_beyond(Cell cell, int side, Rect taken, int enough) const {
  const Rect here = blocks_of(Rect::spanning(cell, cell));
  int radius = 2;
  while (radius * radius < enough) ++radius;
  Mask open = cropped(blocks_, here.grown(radius).clipped(blocks_.bounds()));
  open.fill(blocks_of(taken), false);
  Mask reached(open.bounds());
  const Cell ahead = steps[side];
  const Cell aside = steps[(side + 1) % 4];
  for (const Cell step : {Cell{}, ahead, aside, Cell{} - aside, ahead + aside, ahead - aside}) {
    if (open.test(corner(here) + step)) reached.flood(open, corner(here) + step);
  }
  return int(reached.count());
}

void Board::return_to(std::size_t earlier) {
  for (; journal_.size() > earlier; journal_.pop_back())
    *journal_.back().first = journal_.back().second;
}

Mask Board::within_reach(Rect from, Rect window, std::span<const Rect> reserved) const {
  window = window.clipped(clear_.bounds());
  Mask open = cropped(clear_, window);
  for (const Rect rect : reserved) open.fill(rect, false);
  if (from.width > 1) open = places_for({0, 0, from.width, from.height}, open, window);
  Mask reached(window);
  if (open.test(corner(from))) reached.flood(open, corner(from));
  return reached;
}

bool Board::leads_out(Rect from, int distance, std::span<const Rect> reserved) const {
  Mask reached = within_reach(from, from.grown(distance), reserved);
  reached.fill(Rect::spanning(corner(from), corner(from)).grown(distance - 1), false);
  return !is_empty(reached);
}

std::vector<Rect> Board::corridor(Rect from, Rect to, bool along_x, int longest,
                                  std::span<const Rect> reserved) const {
  constexpr int turn_cost = 3;
  const int detour = longest - manhattan({from.x, from.y}, {to.x, to.y});
  if (detour < 0) return {};
  const auto is_open = [&](Rect rect) {
    return is_clear(rect) &&
           std::ranges::none_of(reserved, [&](Rect other) { return overlap(rect, other); });
  };
  // Most corridors have one bend, which takes no search.
  for (const bool x_first : {along_x, !along_x}) {
    const Rect corner{x_first ? to.x : from.x, x_first ? from.y : to.y, from.width, from.height};
    if (is_open(from.joined(corner)) && is_open(corner.joined(to)))
      return {from.joined(corner), corner.joined(to)};
  }

  // A flood tells that there is no way much sooner than a search.
  const Mask open = within_reach(from, from.joined(to).grown(detour / 2), reserved);
  if (!open.test(corner(to))) return {};
  const std::span<const Cell> path = finder_.find({.open = open,
                                                   .from = {from.x, from.y},
                                                   .to = {to.x, to.y},
                                                   .turn_cost = turn_cost,
                                                   .horizontal_first = along_x,
                                                   .max_cost = longest + 4 * turn_cost});
  std::vector<Rect> stretches;
  for (std::size_t i = 1; i < path.size(); ++i) {
    if (i == 1 || path[i] - path[i - 1] != path[i - 1] - path[i - 2])
      stretches.push_back({path[i - 1].x, path[i - 1].y, from.width, from.height});
    stretches.back() = stretches.back().joined({path[i].x, path[i].y, from.width, from.height});
  }
  return stretches;
}

}  // namespace mapstage::stages::rooms
