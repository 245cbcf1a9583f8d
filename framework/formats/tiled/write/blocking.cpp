// A thing can be said to block only if none of its cells is walkable. Those that block by habit
// are taken first, and then any others that stand on a blocked cell which is still unaccounted for.
#include "tiled/write/blocking.hpp"

#include "mapstage/shapes.hpp"
#include "tiled/conventions.hpp"

namespace mapstage::tiled {
namespace {

/// One meaning of a tile layer, or a whole layer of objects.
struct Suspect {
  /// What a reader assumes if it is told nothing.
  bool habit = false;
  bool is_walked_on = false;
  bool blocks = false;
};

struct Suspects {
  Node element;
  /// Null for a layer of objects.
  const Tiles* tiles = nullptr;
  /// The roads and bridges of the layers above it, under which it does not count.
  std::span<const Mask> spanned{};
  std::vector<Cell> object_cells{};
  /// By tile id, an index into `all`. The variants of a meaning share one.
  std::vector<std::size_t> index{0};
  std::vector<Suspect> all{};

  /// Calls `visit(suspect, cell)` for its cells among `within`.
  template <class Visit>
  void for_each(const Mask& within, Visit visit) {
    for (const Cell cell : object_cells) {
      if (within.test(cell)) visit(all.front(), cell);
    }
    if (!tiles) return;
    Mask cells = within;
    cells &= tiles->used();
    for (const Mask& above : spanned) cells -= above;
    cells.for_each([&](Cell cell) { visit(all[index[tiles->get(cell)]], cell); });
  }
};

/// `spanned` has room for a mask from every layer, so that none moves.
Suspects tile_suspects(const Tiles& tiles, Node element, const Drawn& drawn,
                       std::vector<Mask>& spanned) {
  Suspects suspects{element, &tiles, spanned};
  suspects.all.emplace_back();
  const bool all_block = layer_blocks(element);
  std::map<std::string_view, std::size_t> by_name;
  for (const Tile& tile : std::span(tiles.legend()).subspan(1)) {
    const auto [entry, is_new] = by_name.try_emplace(tile.name, suspects.all.size());
    suspects.index.push_back(entry->second);
    if (!is_new) continue;
    const std::optional<Drawn::Found> found = drawn.find(tile.name);
    const Symbol symbol = found ? drawn.tilesets()[found->tileset].symbol(found->tile.id, 0, {})
                                : symbol_for(tile.name);
    suspects.all.push_back({all_block || symbol.blocks});
    if (!spans_gaps(tile.name)) continue;
    if (spanned.size() == suspects.spanned.size()) spanned.emplace_back(tiles.bounds());
    spanned.back() |= tiles.cells_of(tile.name);
  }
  return suspects;
}

/// Only drawn objects are elements yet, and only they can have other shapes than their cells.
Mask object_cells(const WrittenLayer& written, const PixelGrid& grid) {
  std::int64_t work = 0;
  Mask cells = covered_cells(written.element, grid, work);
  if (!written.element.child("object").empty()) return cells;
  if (const auto* points = std::get_if<Points>(&written.layer->data)) {
    for (const Point& point : *points) cells.fill(Rect::spanning(point.cell, point.cell));
  } else if (const auto* regions = std::get_if<Regions>(&written.layer->data)) {
    for (const Region& region : *regions) cells.fill(region.rect);
  }
  return cells;
}

void write_verdicts(const Suspects& suspects) {
  if (!suspects.tiles) {
    const Suspect& layer = suspects.all.front();
    if (layer.blocks || layer.habit) set_property(suspects.element, "blocks", layer.blocks);
    return;
  }
  Value::Table unusual;
  std::size_t last = 0;
  for (std::size_t id = 1; id < suspects.index.size(); ++id) {
    const Suspect& suspect = suspects.all[suspects.index[id]];
    if (suspects.index[id] > last && suspect.blocks != suspect.habit)
      unusual.push_back({suspects.tiles->legend()[id].name, suspect.blocks});
    last = std::max(last, suspects.index[id]);
  }
  if (!unusual.empty()) set_property(suspects.element, own::blocks, unusual);
}

}  // namespace

Mask mark_blocking(const MapContext& map, std::span<const WrittenLayer> layers, const Drawn& drawn,
                   const PixelGrid& grid) {
  Mask left(grid.bounds);
  const Mask* walkable = map.find<Mask>("walkable");
  if (!walkable) return left;

  std::vector<Suspects> lineup;
  std::vector<Mask> spanned;
  spanned.reserve(layers.size());
  for (std::size_t i = layers.size(); i-- > 0;) {
    const WrittenLayer& each = layers[i];
    if (const auto* tiles = std::get_if<Tiles>(&each.layer->data)) {
      left |= tiles->used();
      lineup.push_back(tile_suspects(*tiles, each.element, drawn, spanned));
    } else if (each.layer->kind() == Kind::points || layer_blocks(each.element)) {
      lineup.insert(lineup.begin(), {each.element,
                                     nullptr,
                                     {},
                                     object_cells(each, grid).cells(),
                                     {0},
                                     {{layer_blocks(each.element)}}});
    }
  }
  left &= playing_area(map.frame());
  left -= *walkable;

  const auto account = [&](Suspects& suspects) {
    suspects.for_each(left, [&](const Suspect& suspect, Cell cell) {
      if (suspect.blocks) left.clear(cell);
    });
  };
  for (Suspects& suspects : lineup) {
    suspects.for_each(*walkable, [](Suspect& suspect, Cell) { suspect.is_walked_on = true; });
    for (Suspect& suspect : suspects.all) suspect.blocks = suspect.habit && !suspect.is_walked_on;
    account(suspects);
  }
  for (Suspects& suspects : lineup) {
    suspects.for_each(left, [](Suspect& suspect, Cell) { suspect.blocks = !suspect.is_walked_on; });
    account(suspects);
    write_verdicts(suspects);
  }
  return left;
}

}  // namespace mapstage::tiled
