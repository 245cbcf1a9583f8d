#include "anchors.hpp"

#include "mapstage/footprints.hpp"

namespace mapstage {

void add_anchors(Mask cells, Size footprint, bool goes_on, Mask& anchors) {
  for (const Rect rect : goes_on ? take_from_corners(cells, footprint) : std::vector<Rect>())
    anchors.fill({rect.x, rect.bottom() - 1, 1, 1});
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
