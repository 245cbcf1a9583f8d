#include "mapstage/footprints.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "mapstage/roles.hpp"
#include "mapstage/shapes.hpp"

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

}  // namespace

Size footprint_of(const Meanings& meanings, std::string_view tile) {
  const Meaning* meaning = meanings.find(tile);
  return meaning ? meaning->size : Size{1, 1};
}

bool has_footprints(const Meanings& meanings) {
  return std::ranges::any_of(meanings.all(), [](const Meaning& meaning) {
    return meaning.size != Size{1, 1};
  });
}

void refuse_footprint(Declaration& declare, std::string_view tile) {
  const auto [width, height] = footprint_of(declare.meanings(), tile);
  if (width * height == 1) return;
  declare.reject("", fmt::format("{0} covers {1}×{2} cells (meanings.{0}.size), but this stage "
                                 "works cell by cell: name another tile, and place it with scatter",
                                 tile, width, height));
}

std::vector<Rect> take_footprints(Mask& cells, Size size) {
  std::vector<Rect> found;
  // The first cell that is left can only be a top left corner.
  const Mask corners = places_for({0, 0, size.width, size.height}, cells, cells.bounds());
  corners.for_each([&](Cell cell) {
    const Rect rect{cell.x, cell.y, size.width, size.height};
    // One that was taken earlier is as wide and begins no lower, so it would hold a top corner.
    if (!cells.test(cell) || !cells.test({rect.right() - 1, rect.y})) return;
    cells.fill(rect, false);
    found.push_back(rect);
  });
  return found;
}

std::vector<Rect> take_from_corners(Mask& left, Size footprint) {
  std::vector<Rect> found;
  std::vector<Cell> waiting = left.cells();
  while (!waiting.empty()) {
    const Cell cell = waiting.back();
    waiting.pop_back();
    const auto rect = left.test(cell) ? footprint_at(left, cell, footprint) : std::nullopt;
    if (!rect) continue;
    left.fill(*rect, false);
    found.push_back(*rect);
    for_each_cell(rect->grown(1), [&](Cell beside) {
      if (left.test(beside)) waiting.push_back(beside);
    });
  }
  return found;
}

Footprints::Footprints(const MapContext& map) : Footprints(map, playing_area(map.frame())) {}

Footprints::Footprints(const MapContext& map, const Mask& within) : strays(within.bounds()) {
  for (std::size_t slot = 0; slot < map.layers().size(); ++slot) {
    const Layer& layer = map.layers()[slot];
    const auto* tiles = std::get_if<Tiles>(&layer.data);
    if (!tiles || layer.role != Role::thing) continue;
    for (std::size_t id = 1; id < tiles->legend().size(); ++id) {
      const Size size = footprint_of(map.meanings(), tiles->legend()[id].name);
      if (size == Size{1, 1}) continue;
      Mask cells = tiles->cells_of(TileId(id));
      cells &= within;
      if (map.frame().endless) {
        for (const Rect rect : take_from_corners(cells, size)) whole.push_back({slot, rect});
      }
      for (const Rect rect : take_footprints(cells, size)) whole.push_back({slot, rect});
      strays |= cells;
    }
  }
}

Mask large_things(const MapContext& map) {
  return visible_cells(map, [&](const Layer& layer, const Tile& tile) {
    return layer.role == Role::thing && footprint_of(map.meanings(), tile.name) != Size{1, 1};
  });
}

void for_each_large_tile(const Legend& symbols, const Meanings& meanings, Rect bounds,
                         const std::function<void(Mask&, std::size_t)>& mark,
                         const std::function<void(const Symbol&, Size, Mask&)>& visit) {
  for (std::size_t first = 0; first < symbols.size(); ++first) {
    const Size size = footprint_of(meanings, symbols[first].tile.name);
    // Symbols that differ only in their points or their ground draw one thing.
    const auto is_alike = [&](const Symbol& other) {
      return other.stated_tile() == symbols[first].stated_tile() &&
             other.layer == symbols[first].layer;
    };
    if (size == Size{1, 1} || std::ranges::any_of(std::span(symbols).first(first), is_alike))
      continue;
    Mask cells(bounds);
    for (std::size_t index = first; index < symbols.size(); ++index) {
      if (is_alike(symbols[index])) mark(cells, index);
    }
    visit(symbols[first], size, cells);
  }
}

void check_footprints(const Grid& grid, const Meanings& meanings) {
  const auto mark_symbol = [&](Mask& cells, std::size_t index) {
    for (Cell cell{}; cell.y < grid.size.height; ++cell.y) {
      for (cell.x = 0; cell.x < grid.size.width; ++cell.x) {
        if (grid.index_at(cell) == index) cells.set(cell);
      }
    }
  };
  const auto check = [](const Symbol& symbol, Size size, Mask& cells) {
    take_footprints(cells, size);
    const std::optional<Cell> stray = first_cell(cells);
    if (!stray) return;
    throw ConfigError(fmt::format(
        "{0} covers {1}×{2} cells (meanings.{0}.size), but at ({3}, {4}) the drawing has only a "
        "part of one: draw it on all its cells",
        symbol.tile.name, size.width, size.height, stray->x, stray->y));
  };
  for_each_large_tile(grid.symbols, meanings, {0, 0, grid.size.width, grid.size.height},
                      mark_symbol, check);
}

}  // namespace mapstage
