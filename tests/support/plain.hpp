// Plain, cell by cell references for the terrain tests.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "support/catch.hpp"
#include "support/checker.hpp"
#include "support/maps.hpp"

namespace mapstage::test {

inline std::vector<Cell> cells_in(Rect rect) {
  std::vector<Cell> cells;
  for (int y = rect.y; y < rect.bottom(); ++y) {
    for (int x = rect.x; x < rect.right(); ++x) cells.push_back({x, y});
  }
  return cells;
}

/// `parameters` with this size, and then `stages`: YAML tables with commas between them.
inline Pipeline staged(Size size, const std::string& stages, const Files& files = {}) {
  return pipeline_from(fmt::format("stages: [{{use: parameters, size: [{}, {}]}}, {}]", size.width,
                                   size.height, stages),
                       files);
}

/// The same after terrain that is drawn as text.
inline Pipeline drawn(const std::vector<std::string>& rows, const std::string& stages) {
  std::string list;
  for (const std::string& row : rows) list += "'" + row + "', ";
  return pipeline_from(fmt::format("stages: [{{use: drawn, rows: [{}]}}, {}]", list, stages));
}

inline const Mask& walkable(const MapContext& map) { return map.get<Mask>("walkable"); }
inline Cell spawn(const MapContext& map, const char* name) {
  return map.get<Points>(name).at(0).cell;
}
inline const std::string& tile(const MapContext& map, const char* layer, Cell cell) {
  return map.get<Tiles>(layer).tile_at(cell).name;
}

/// 1 + the steps from `start` to each cell; 0 where there is no way.
inline Field walk_from(Cell start, const Mask& open) {
  Field steps(open.bounds());
  steps.set(start, 1);
  for (std::deque<Cell> queue{start}; !queue.empty(); queue.pop_front()) {
    for (const Cell next : neighbours(queue.front())) {
      if (!open.test(next) || steps.get(next) != 0) continue;
      steps.set(next, steps.get(queue.front()) + 1);
      queue.push_back(next);
    }
  }
  return steps;
}

inline std::vector<std::vector<Cell>> pieces_of(Mask open) {
  std::vector<std::vector<Cell>> pieces;
  for (const Cell first : open.cells()) {
    if (!open.test(first)) continue;
    open.clear(first);
    std::vector<Cell>& piece = pieces.emplace_back(1, first);
    for (std::size_t i = 0; i < piece.size(); ++i) {
      for (const Cell next : neighbours(piece[i])) {
        if (!open.test(next)) continue;
        open.clear(next);
        piece.push_back(next);
      }
    }
  }
  return pieces;
}

inline bool all_set(const Mask& mask, Rect rect) {
  const std::vector<Cell> cells = cells_in(rect);
  return std::all_of(cells.begin(), cells.end(), [&](Cell cell) { return mask.test(cell); });
}

/// The top left cells of the squares that fit.
inline Mask squares_in(const Mask& open, int side) {
  Mask corners(open.bounds());
  for (const Cell cell : open.cells())
    corners.set(cell, all_set(open, {cell.x, cell.y, side, side}));
  return corners;
}

inline void require_right(const MapContext& map, const Expected& expected = {}) {
  const std::string rule = broken_rule(map, expected);
  INFO((rule.empty() ? "" : picture(map)));
  REQUIRE(rule == "");  // NOLINT(readability-container-size-empty): this shows the rule
}

}  // namespace mapstage::test
