// A plain grid as a map with layers.
#include <fmt/format.h>

#include <algorithm>

#include "ground/support/loaded_map.hpp"

namespace mapstage::stages {
namespace {

std::string layer_of(const Symbol& symbol) { return symbol.layer.empty() ? "grass" : symbol.layer; }

/// The tile layers that the symbols need, bottom first.
std::vector<std::string> tile_layers(const Grid& grid) {
  std::vector<std::string> names{"grass", "road", "items", "tree"};
  std::set<std::string> needed;
  for (const Symbol& symbol : grid.symbols) {
    names.push_back(layer_of(symbol));
    needed.insert(names.back());
  }
  std::vector<std::string> layers;
  for (const std::string& name : names) {
    if (needed.erase(name) > 0) layers.push_back(name);
  }
  return layers;
}

/// Gives each cell the id that `id_of` has for its symbol.
template <class IdOf>
void draw(const Grid& grid, Tiles& tiles, IdOf id_of) {
  std::vector<TileId> ids;
  ids.reserve(grid.symbols.size());
  for (const Symbol& symbol : grid.symbols) ids.push_back(id_of(symbol));
  std::vector<TileId> row(std::size_t(grid.size.width));
  for (int y = 0; y < grid.size.height; ++y) {
    for (int x = 0; x < grid.size.width; ++x) row[std::size_t(x)] = ids[grid.index_at({x, y})];
    tiles.write_row(y, row);
  }
}

template <class Test>
Mask cells_where(const Grid& grid, Test test) {
  Tiles tiles({0, 0, grid.size.width, grid.size.height});
  const TileId marked = tiles.id("marked");
  draw(grid, tiles, [&](const Symbol& symbol) { return test(symbol) ? marked : no_tile; });
  return tiles.used();
}

void add_points(const Grid& grid, MapContext& map) {
  const Mask cells = cells_where(grid, [](const Symbol& symbol) { return !symbol.point.empty(); });
  if (std::int64_t(cells.count()) > max_drawn_points)
    throw ConfigError(fmt::format("there are more points than the limit of {}", max_drawn_points));
  std::vector<Points*> layers;
  layers.reserve(grid.symbols.size());
  for (const Symbol& symbol : grid.symbols)
    layers.push_back(symbol.point.empty() ? nullptr : &layer_in<Points>(map, symbol.point));
  cells.for_each([&](Cell cell) { layers[grid.index_at(cell)]->push_back({cell}); });
}

void add_costs(const Grid& grid, Field& cost) {
  for (int y = 0; y < grid.size.height; ++y) {
    for (int x = 0; x < grid.size.width; ++x) cost.set({x, y}, std::max(1, grid.at({x, y}).cost));
  }
}

}  // namespace

MapFile layers_of(const Grid& grid) {
  MapFile file{MapContext({grid.size, 64, {0, 0, grid.size.width, grid.size.height}})};
  MapContext& map = file.map;
  const std::vector<std::string> names = tile_layers(grid);
  if (std::ssize(names) * std::ssize(grid.cells) > max_layer_cells) {
    throw ConfigError(
        fmt::format("there are more cells in all layers than the limit of {}", max_layer_cells));
  }
  for (const std::string& name : names) {
    Tiles& tiles = map.add<Tiles>(name);
    draw(grid, tiles, [&](const Symbol& symbol) {
      const bool drawn = !symbol.tile.name.empty() && layer_of(symbol) == name;
      return drawn ? tiles.id(symbol.tile.name, symbol.tile.variant) : no_tile;
    });
  }
  layer_in<Mask>(map, "walkable") =
      cells_where(grid, [](const Symbol& symbol) { return !symbol.blocks; });
  // All the layers come first, since adding one moves the others.
  for (const Symbol& symbol : grid.symbols) {
    if (!symbol.point.empty()) layer_in<Points>(map, symbol.point);
    if (symbol.cost > 0) layer_in<Field>(map, "cost");
  }
  add_points(grid, map);
  if (map.find<Field>("cost")) add_costs(grid, layer_in<Field>(map, "cost"));
  return file;
}

}  // namespace mapstage::stages
