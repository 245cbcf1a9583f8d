#include "tiled/read/layer_tiles.hpp"

#include "src/reading.hpp"
#include "tiled/conventions.hpp"
#include "tiled/read/layout.hpp"

namespace mapstage::tiled {

LayerTiles::LayerTiles(Node layer, MapTiles& tilesets, const Legend& legend, Tiles& to)
    : tilesets_(tilesets),
      legend_(legend),
      to_(to),
      meanings_(json_property(layer, own::tiles)),
      blocks_(json_property(layer, own::blocks)),
      all_block_(layer_blocks(layer)) {}

const LayerTiles::Use& LayerTiles::find(Gid gid) {
  const auto [entry, is_new] = by_gid_.try_emplace(gid);
  Use& use = entry->second;
  if (!is_new) return use;
  check_count(by_gid_.size(), max_layer_tiles, "different tiles");
  Symbol& symbol = use.symbol = tilesets_.symbol(gid, meanings_, legend_);
  // The legend has the last word, and only its symbols have a key.
  if (symbol.key.empty()) {
    const Value* stated = blocks_.find(symbol.tile.name);
    const bool* flag = stated ? stated->get<bool>() : nullptr;
    symbol.blocks = flag ? *flag : symbol.blocks || all_block_;
  }
  use.opens = spans_gaps(symbol.tile.name) && !symbol.blocks;
  const auto [known, is_first] = ids_.try_emplace({symbol.tile.name, symbol.tile.variant});
  if (is_first) known->second = to_.add(symbol.tile);
  use.id = known->second;
  return use;
}

void LayerTiles::add_blocking(std::set<std::string>& meanings) const {
  for (const auto& [gid, use] : by_gid_) {
    if (use.symbol.blocks) meanings.insert(use.symbol.tile.name);
  }
}

}  // namespace mapstage::tiled
