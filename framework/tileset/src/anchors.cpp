#include "anchors.hpp"

#include "mapstage/reach.hpp"

namespace mapstage {
namespace {

/// The footprint that has `cell` for a corner, if two of its neighbours show that to be so.
std::optional<Rect> footprint_at(const Mask& left, Cell cell, Size size) {
  const auto is_clear = [&](Cell at) { return left.bounds().contains(at) && !left.test_near(at); };
  for (const Cell inward : {Cell{1, 1}, Cell{-1, 1}, Cell{1, -1}, Cell{-1, -1}}) {
    if (!is_clear(cell - Cell{inward.x, 0}) || !is_clear(cell - Cell{0, inward.y})) continue;
    const Rect rect = Rect::spanning(
        cell, cell + Cell{inward.x * (size.width - 1), inward.y * (size.height - 1)});
    bool is_whole = true;
    for_each_cell(rect, [&](Cell at) { is_whole = is_whole && !is_clear(at); });
    if (is_whole) return rect;
  }
  return std::nullopt;
}

/// A footprint that the bounds cut would put those that touch it out of step. So footprints are
/// peeled off from the corners that are in sight, which gives the same ones whatever the bounds.
/// Only a straight row of them from one edge to the other has no such corner.
void take_from_corners(Mask& left, Size footprint, Mask& anchors) {
  std::vector<Cell> waiting = left.cells();
  while (!waiting.empty()) {
    const Cell cell = waiting.back();
    waiting.pop_back();
    const auto rect = left.test(cell) ? footprint_at(left, cell, footprint) : std::nullopt;
    if (!rect) continue;
    left.fill(*rect, false);
    anchors.fill({rect->x, rect->bottom() - 1, 1, 1});
    for_each_cell(rect->grown(1), [&](Cell beside) {
      if (left.test(beside)) waiting.push_back(beside);
    });
  }
}

}  // namespace

void add_anchors(Mask cells, Size footprint, bool goes_on, Mask& anchors) {
  if (goes_on) take_from_corners(cells, footprint, anchors);
  // Footprints may touch. In reading order, though, the first cell that is left is always the top
  // left of one. A footprint that was cut short is drawn from the last row that it has.
  Mask left = cells;
  cells.for_each([&](Cell cell) {
    if (!left.test_near(cell)) return;
    Cell anchor = cell;
    while (anchor.y + 1 < cell.y + footprint.height && left.test_near(anchor + Cell{0, 1}))
      ++anchor.y;
    anchors.set(anchor);
    left.fill({cell.x, cell.y, footprint.width, anchor.y - cell.y + 1}, false);
  });
}

}  // namespace mapstage
