// A plain grid as a map with layers.
#include <fmt/format.h>

#include <algorithm>

#include "ground/support/loaded_map.hpp"
#include "mapstage/shapes.hpp"

namespace mapstage::stages {
namespace {

std::string layer_of(const Symbol& symbol) { return symbol.layer.empty() ? "grass" : symbol.layer; }

/// The tile layers that the symbols need: the usual ones in their order, and then the others.
std::vector<LayerSpec> tile_layers(const Grid& grid, const Meanings& meanings) {
  std::vector<LayerSpec> layers;
  const auto add = [&](const Symbol& symbol) {
    const std::string name = layer_of(symbol);
    if (std::ranges::count(layers, name, &LayerSpec::name) == 0)
      layers.push_back({name, Kind::tiles, symbol.role});
  };
  for (const UsualLayer& usual : meanings.usual_layers()) {
    for (const Symbol& symbol : grid.symbols) {
      if (layer_of(symbol) == usual.spec.name) add(symbol);
    }
  }
  std::ranges::for_each(grid.symbols, add);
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
    layers.push_back(symbol.point.empty() ? nullptr : &drawn_points(map, symbol));
  cells.for_each([&](Cell cell) { layers[grid.index_at(cell)]->push_back({cell}); });
}

void add_costs(const Grid& grid, Field& cost) {
  for (int y = 0; y < grid.size.height; ++y) {
    for (int x = 0; x < grid.size.width; ++x) cost.set({x, y}, std::max(1, grid.at({x, y}).cost));
  }
}

Mask void_cells(const Grid& grid, const Mask& open, std::span<const Cell> spawns) {
  Mask outside(open.bounds());
  const auto is_blank = [](const Symbol& symbol) {
    return symbol.tile.name.empty() && symbol.point.empty() &&
           (symbol.key == " " || symbol.key == "clear");
  };
  if (std::ranges::none_of(grid.symbols, is_blank)) return outside;
  Mask drawn = open;
  drawn -= cells_where(grid, is_blank);
  for (const Cell spawn : spawns) drawn.set(spawn);
  if (is_empty(drawn)) return outside;
  Mask beyond = open;
  beyond -= flooded(open, drawn);
  // A blank within walls is a hollow, and one that reaches the drawing's edge is outside.
  Mask edge = beyond;
  edge.fill(open.bounds().grown(-1), false);
  return flooded(beyond, edge);
}

}  // namespace

MapContext layers_of(const Grid& grid, const Meanings& meanings, const std::string& ground,
                     std::span<const Cell> spawns) {
  MapContext map({grid.size, 64, {0, 0, grid.size.width, grid.size.height}}, {},
                 std::make_shared<Meanings>(meanings));
  const std::vector<LayerSpec> layers = tile_layers(grid, meanings);
  if (std::int64_t{std::ssize(layers)} * std::ssize(grid.cells) > max_layer_cells) {
    throw ConfigError(
        fmt::format("there are more cells in all layers than the limit of {}", max_layer_cells));
  }
  for (const LayerSpec& layer : layers) {
    auto& tiles = std::get<Tiles>(map.add(layer).data);
    draw(grid, tiles, [&](const Symbol& symbol) {
      const Tile tile = symbol.stated_tile();
      const bool drawn = !tile.name.empty() && layer_of(symbol) == layer.name;
      return drawn ? tiles.id(tile.name, tile.variant, tile.blocks) : no_tile;
    });
  }
  Mask walkable = cells_where(grid, [](const Symbol& symbol) { return !symbol.blocks; });
  const Mask outside = void_cells(grid, walkable, spawns);
  layer_in<Mask>(map, "walkable") = walkable -= outside;
  lay_ground(map, playing_area(map.frame()) -= outside, ground);
  // All the layers come first, since adding one moves the others.
  for (const Symbol& symbol : grid.symbols) {
    if (!symbol.point.empty()) drawn_points(map, symbol);
    if (symbol.cost > 0) layer_in<Field>(map, "cost");
  }
  add_points(grid, map);
  if (map.find<Field>("cost")) add_costs(grid, layer_in<Field>(map, "cost"));
  return map;
}

}  // namespace mapstage::stages
