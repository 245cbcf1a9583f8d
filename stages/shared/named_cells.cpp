#include "shared/named_cells.hpp"

#include <fmt/format.h>

#include "mapstage/names.hpp"

namespace mapstage::stages {
namespace {

void add_layer(const Layer& layer, Mask& cells) {
  const auto add = [&](Cell cell) { cells.fill({cell.x, cell.y, 1, 1}); };
  std::visit(Overloaded{[&](const Tiles& tiles) { cells |= tiles.used(); },
                        [&](const Mask& mask) { cells |= mask; },
                        [&](const Points& points) {
                          for (const Point& point : points) add(point.cell);
                        },
                        [&](const Paths& paths) {
                          for (std::size_t i = 0; i < paths.size(); ++i) {
                            for (const Cell cell : paths[i]) add(cell);
                          }
                        },
                        [&](const Regions& regions) {
                          for (const Region& region : regions) cells.fill(region.rect);
                        },
                        [](const auto& /*refused when declared*/) {}},
             layer.data);
}

}  // namespace

NamedCells::NamedCells(Declaration& declare, std::string key, const std::vector<std::string>& names)
    : key_(std::move(key)), layer_names_(names_of(declare.layers())) {
  for (const std::string& name : names) {
    const LayerSpec* layer = find_named(declare.layers(), name);
    if (!layer) {
      meanings_.push_back(name);
    } else if (layer->kind == Kind::field || layer->kind == Kind::records) {
      declare.reject(key_, fmt::format("{}: {} is a layer of the kind {}, which marks no cells: "
                                       "name another layer, or a tile such as a biome's",
                                       key_, name, kind_name(layer->kind)));
    } else if (const auto slot = declare.use(layer->name, layer->kind, Access::reads)) {
      slots_.push_back(*slot);
    }
  }
  if (!meanings_.empty()) tile_layers_ = every_layer<Reads, Tiles>(declare);
}

Mask NamedCells::cells(const Run& run) const {
  Mask cells(run.frame().bounds);
  for (const std::size_t slot : slots_) add_layer(run.layer(slot), cells);
  for (const std::string& meaning : meanings_) add_meaning(run, meaning, cells);
  return cells;
}

void NamedCells::add_meaning(const Run& run, const std::string& meaning, Mask& cells) const {
  bool found = false;
  for (const Reads<Tiles> layer : tile_layers_) {
    if (const Tile* tile = find_named(run[layer].legend(), meaning)) {
      cells |= run[layer].cells_of(tile->name);
      found = true;
    }
  }
  if (found) return;
  std::vector<std::string> known = layer_names_;
  for (const Reads<Tiles> layer : tile_layers_) {
    for (const Tile& tile : run[layer].legend()) {
      if (!tile.name.empty() && tile.variant == 0) known.push_back(tile.name);
    }
  }
  run.fail(fmt::format("{}: no earlier stage makes a layer or a tile {}: {}", key_, meaning,
                       suggest(meaning, known)));
}

}  // namespace mapstage::stages
