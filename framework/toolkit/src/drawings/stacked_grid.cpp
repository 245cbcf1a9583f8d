// A map with layers as a grid, in which each different stack of tiles is one symbol.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "mapstage/drawing.hpp"
#include "mapstage/footprints.hpp"
#include "mapstage/names.hpp"
#include "mapstage/shapes.hpp"

namespace mapstage {
namespace {

/// The tile layer `name`, or all of them, bottom first.
std::vector<const Layer*> tile_layers(const MapContext& map, std::string_view name,
                                      const std::string& path) {
  std::vector<const Layer*> layers;
  std::vector<std::string> names;
  for (const Layer* layer : map.layers_bottom_up()) {
    if (layer->kind() != Kind::tiles) continue;
    if (layer->name == name) return {layer};
    names.push_back(layer->name);
    if (name.empty() || same_name(layer->name, name)) layers.push_back(layer);
  }
  if (layers.empty()) {
    throw ConfigError(names.empty() ? "this map has no tile layer"
                                    : fmt::format("this map has no tile layer {}: {}", name,
                                                  suggest(name, names)),
                      Location::in(path));
  }
  return layers;
}

Symbol symbol_in(const MapFile& file, const Tile& tile, const Legend& legend) {
  for (const Symbol& symbol : legend) {
    if (same_name(symbol.key, tile.name) && !symbol.tile.name.empty()) return symbol;
  }
  Symbol symbol = symbol_for(file.map.meanings(), tile.name);
  symbol.key = tile.name;
  symbol.tile = tile;
  symbol.blocks = file.map.meanings().blocks(tile);
  return symbol;
}

/// Takes the hidden layers out of `layers`, unless all are. Returns the cells that they or the
/// file's collision shapes block.
Mask take_unseen(const MapFile& file, const Legend& legend, std::vector<const Layer*>& layers) {
  Mask walls = file.walls.bounds().empty() ? Mask(file.map.frame().bounds) : file.walls;
  const auto is_hidden = [&](const Layer* layer) { return file.hidden.contains(layer->name); };
  if (std::ranges::all_of(layers, is_hidden)) return walls;
  for (const Layer* layer : layers) {
    const auto& tiles = std::get<Tiles>(layer->data);
    for (std::size_t id = 1; is_hidden(layer) && id < tiles.legend().size(); ++id) {
      if (symbol_in(file, tiles.legend()[id], legend).blocks) walls |= tiles.cells_of(TileId(id));
    }
  }
  std::erase_if(layers, is_hidden);
  return walls;
}

/// A layer of the drawing.
struct Level {
  const Tiles& tiles;
  /// By id.
  Legend symbols;
};

/// The layer for tiles that lie on others, though their meaning is ground or unknown. As in `load`,
/// one that covers little holds things.
LayerSpec upper_layer(const Layer& layer, const Mask& above, const MapContext& map) {
  Mask cells = std::get<Tiles>(layer.data).used();
  const bool sparse = std::int64_t(cells.count()) * 4 <= map.frame().area().area();
  const bool holds_things = layer.role == Role::thing || (sparse && is_empty(cells &= above));
  const UsualLayer* usual = map.meanings().usual_layer(layer.name, Kind::tiles);
  const bool is_taken = usual && usual->spec.role != Role::thing;
  return {layer.name + (is_taken ? "_2" : ""), Kind::tiles,
          holds_things ? Role::thing : Role::other};
}

/// Says where each tile goes, and lists those layers in `order` if meanings do not tell them all.
std::vector<Level> levels_of(const MapFile& file, const std::vector<const Layer*>& layers,
                             const Legend& legend, std::vector<LayerSpec>& order) {
  const auto cells_of = [&](std::size_t first, std::size_t end) {
    Mask cells(file.map.frame().bounds);
    for (std::size_t i = first; i < end; ++i) cells |= std::get<Tiles>(layers[i]->data).used();
    return cells;
  };
  std::vector<Level> levels;
  bool adds_layers = false;
  for (std::size_t i = 0; i < layers.size(); ++i) {
    Level& level = levels.emplace_back(Level{std::get<Tiles>(layers[i]->data), {}});
    const bool is_upper =
        layers[i]->role != Role::ground && !is_empty(cells_of(0, i) &= level.tiles.used());
    const LayerSpec upper = upper_layer(*layers[i], cells_of(i + 1, layers.size()), file.map);
    for (const Tile& tile : level.tiles.legend()) {
      Symbol& symbol = level.symbols.emplace_back(symbol_in(file, tile, legend));
      if (is_upper && symbol.layer.empty() && !tile.name.empty()) {
        symbol.layer = upper.name;
        symbol.role = upper.role;
        adds_layers = true;
      }
      if (!symbol.layer.empty() && !find_named(order, symbol.layer))
        order.push_back({symbol.layer, Kind::tiles, symbol.role});
    }
  }
  if (!adds_layers) order.clear();
  return levels;
}

/// A level and an id in it, for each tile from the bottom up.
using Stack = std::vector<std::pair<std::size_t, TileId>>;

/// A tile takes the place of a lower one that goes on the same layer.
void find_stack(const std::vector<Level>& levels, Cell cell, Stack& stack) {
  stack.clear();
  for (std::size_t i = 0; i < levels.size(); ++i) {
    const TileId id = levels[i].tiles.get(cell);
    if (id == no_tile) continue;
    std::erase_if(stack, [&](const auto& lower) {
      return levels[lower.first].symbols[lower.second].layer == levels[i].symbols[id].layer;
    });
    stack.emplace_back(i, id);
  }
}

/// The symbol that stands for these tiles. A way leads over what blocks under it.
Symbol top_of(const Legend& tiles) {
  Symbol top;
  for (const Symbol& tile : tiles) {
    const bool blocks = tile.blocks || (top.blocks && tile.role != Role::way);
    top = tile;
    top.blocks = blocks;
  }
  return top;
}

/// The tiles, with the highest small one made to block, as a large thing is the same on all its
/// cells. Empty if that changes nothing.
Legend with_wall(Legend tiles, const Meanings& meanings) {
  const auto small = std::find_if(tiles.rbegin(), tiles.rend(), [&](const Symbol& tile) {
    return footprint_of(meanings, tile.tile.name) == Size{1, 1};
  });
  if (small == tiles.rend() || top_of(tiles).blocks) return {};
  small->blocks = true;
  return tiles;
}

}  // namespace

Grid stacked_grid(const MapFile& file, std::string_view layer, const Legend& legend,
                  const std::string& path) {
  const Size size = file.map.frame().size;
  Grid grid{checked_grid_size(size.width, size.height, path), {}, {}};
  if (const auto* drawn = file.map.find<Records>(drawn_layer)) grid.drawn = *drawn;
  if (!file.cells_row.empty()) grid.drawn.push_back(file.cells_row);
  for (const Layer& each : file.map.layers()) {
    if (each.kind() == Kind::points && layer.empty()) grid.points.push_back(each);
  }
  std::vector<const Layer*> layers = tile_layers(file.map, layer, path);
  const std::size_t all = layers.size();
  const Mask walls =
      layer.empty() ? take_unseen(file, legend, layers) : Mask(file.map.frame().bounds);
  grid.stacks.is_amended = layers.size() < all;
  const std::vector<Level> levels = levels_of(file, layers, legend, grid.stacks.layers);
  // Those of stacks as they are, and of those that a wall makes block.
  std::array<std::map<Stack, std::uint16_t>, 2> indexes;
  Stack stack;
  const auto tiles_of_stack = [&] {
    Legend tiles;
    for (const auto& [level, id] : stack) tiles.push_back(levels[level].symbols[id]);
    return tiles;
  };
  grid.cells.reserve(std::size_t(file.map.frame().area().area()));
  for_each_cell({0, 0, size.width, size.height}, [&](Cell cell) {
    find_stack(levels, cell, stack);
    Legend walled = walls.test(cell) ? with_wall(tiles_of_stack(), file.map.meanings()) : Legend();
    const auto [entry, is_new] = indexes[walled.empty() ? 0 : 1].try_emplace(stack);
    if (is_new) {
      grid.stacks.is_amended |= !walled.empty();
      grid.stacks.tiles.push_back(walled.empty() ? tiles_of_stack() : std::move(walled));
      entry->second = add_symbol(grid, top_of(grid.stacks.tiles.back()), path);
    }
    grid.cells.push_back(entry->second);
  });
  return grid;
}

}  // namespace mapstage
