#include "tiled/read/tile_uses.hpp"

#include "src/reading.hpp"
#include "tiled/conventions.hpp"
#include "tiled/read/layout.hpp"

namespace mapstage::tiled {

TileUses::TileUses(Node layer, const PixelGrid& grid, MapTiles& tilesets, const Legend& legend,
                   const Meanings& meanings, Tiles& to)
    : grid_(grid),
      tilesets_(tilesets),
      legend_(legend),
      meanings_(meanings),
      to_(to),
      names_(json_property(layer, own::tiles)),
      blocks_(json_property(layer, own::blocks)),
      said_to_block_(said_of_layer(layer).value_or(false)),
      all_block_(layer_blocks(layer).value_or(false)),
      stored_(to.legend().size()) {
  for (std::size_t id = 1; id < stored_; ++id)
    ids_.try_emplace({to.legend()[id].name, to.legend()[id].variant}, TileId(id));
}

const TileUses::Use& TileUses::find(Gid gid) {
  const auto [entry, is_new] = by_gid_.try_emplace(gid);
  Use& use = entry->second;
  if (!is_new) return use;
  check_count(by_gid_.size(), max_layer_tiles, "different tiles");
  identify(gid, use);
  const Meaning* meaning = meanings_.find(use.symbol.tile.name);
  const Projection cells{grid_.isometric ? Orientation::isometric : Orientation{}, grid_.tile};
  if (meaning && meaning->size != Size{1, 1} &&
      cells.covers(tilesets_.size_of(gid), meaning->size)) {
    use.footprint = meaning->size;
  } else if (meanings_.blocks(to_.legend()[use.id])) {
    use.collides = tilesets_.colliding_cells(gid, grid_);
    std::erase(use.collides, Cell{});
  }
  use.is_plain = use.symbol.point.empty() && use.symbol.cost == 0 && use.collides.empty() &&
                 use.footprint == Size{1, 1};
  return use;
}

void TileUses::identify(Gid gid, Use& use) {
  Symbol& symbol = use.symbol = tilesets_.symbol(gid, names_, legend_, meanings_);
  const auto [known, is_first] = ids_.try_emplace({symbol.tile.name, symbol.tile.variant});
  if (is_first) known->second = to_.add(symbol.tile);
  use.id = known->second;
  // The legend has the last word, and only its symbols have a key.
  if (symbol.key.empty() && use.id < stored_) {
    symbol.cost = 0;
    if (said_to_block_) to_.set_blocks(use.id, true);
    return;
  }
  if (symbol.key.empty()) {
    const Value* stated = blocks_.find(symbol.tile.name);
    const bool* flag = stated ? stated->get<bool>() : nullptr;
    symbol.blocks = flag ? *flag : symbol.blocks || all_block_;
  }
  // Tiles that the legend gives one meaning may differ in this.
  use.id = is_first ? use.id : to_.id(symbol.tile.name, symbol.tile.variant, symbol.blocks);
  to_.set_blocks(use.id, symbol.blocks);
}

}  // namespace mapstage::tiled
