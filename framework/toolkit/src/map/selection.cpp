#include "mapstage/selection.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "mapstage/names.hpp"
#include "mapstage/roles.hpp"

namespace mapstage {
namespace {

bool is_among(const std::vector<std::string>& names, const std::string& name) {
  return std::any_of(names.begin(), names.end(),
                     [&](const std::string& each) { return same_name(each, name); });
}

std::string unknown(const std::string& key, const std::string& name,
                    const std::vector<std::string>& known) {
  return fmt::format("{}: no earlier stage makes a layer or a tile {}: {}", key, name,
                     suggest(name, known));
}

}  // namespace

Selection::Selection(Declaration& declare, std::string key, const std::vector<std::string>& names)
    : key_(std::move(key)) {
  const Blueprint& so_far = declare.blueprint();
  const std::vector<std::string> tiles(so_far.tiles.begin(), so_far.tiles.end());
  for (const std::string& name : names) {
    const LayerSpec* layer = find_named(so_far.layers, name);
    if (is_among(tiles, name)) {
      meanings_.push_back(name);
    } else if (!layer && !so_far.tiles_known) {
      meanings_.push_back(unchecked_.emplace_back(name));
    } else if (!layer) {
      std::vector<std::string> known = names_of(so_far.layers);
      known.insert(known.end(), tiles.begin(), tiles.end());
      declare.reject(key_, unknown(key_, name, known));
    } else if (layer->kind == Kind::field || layer->kind == Kind::records) {
      declare.reject(key_, fmt::format("{}: {} is a layer of the kind {}, which marks no cells: "
                                       "name another layer, or a tile such as a biome's",
                                       key_, name, kind_name(layer->kind)));
    } else if (const auto slot = declare.use({layer->name, layer->kind}, Access::reads)) {
      slots_.push_back(*slot);
    }
  }
  for (std::size_t slot = 0; !meanings_.empty() && slot < so_far.layers.size(); ++slot) {
    if (so_far.layers[slot].kind == Kind::tiles) declare.use_slot(slot, Access::reads_if_present);
  }
}

Mask Selection::cells(const Run& run) const {
  Mask cells(run.frame().bounds);
  for (const std::size_t slot : slots_) mark(cells, run.layer(slot));
  for (const std::string& meaning : meanings_) add_meaning(run, meaning, cells);
  return cells;
}

void Selection::add_meaning(const Run& run, const std::string& meaning, Mask& cells) const {
  const MapContext& map = run.map();
  bool found = false;
  const auto is_it = [&](const Tile& tile) { return same_name(tile.name, meaning); };
  const Mask seen = visible_cells(
      map, [&](const Layer& /*layer*/, const Tile& tile) { return is_it(tile) && (found = true); });
  cells |= seen;
  if (!found && is_among(unchecked_, meaning)) {
    std::vector<std::string> known = names_of(map.layers());
    visible_cells(map, [&](const Layer& /*layer*/, const Tile& tile) {
      return known.emplace_back(tile.name).empty();
    });
    run.fail(unknown(key_, meaning, known));
  }
  if (!run.is_pinned()) return;
  Mask anywhere = seen;
  for (const Layer& layer : map.layers()) {
    if (same_name(layer.name, meaning)) mark(anywhere, layer);
    if (const auto* tiles = std::get_if<Tiles>(&layer.data)) anywhere |= tiles->cells_where(is_it);
  }
  if (anywhere != seen) run.corrects(meaning + " also meant cells where it is not seen");
}

}  // namespace mapstage
