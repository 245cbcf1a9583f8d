// A thing can be said to block only if none of its cells is walkable. Those that block by habit
// are taken first, and then any others that stand on a blocked cell which is still unaccounted for.
#include "tiled/blocking.hpp"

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
  /// Without those under a road or a bridge.
  Mask cells;
  /// By tile id, an index into `all`. The variants of a meaning share one.
  std::vector<std::size_t> index{0};
  std::vector<Suspect> all{};

  /// Calls `visit(suspect, cell)` for its cells among `within`.
  template <class Visit>
  void for_each(Mask within, Visit visit) {
    within &= cells;
    within.for_each([&](Cell cell) { visit(all[index[tiles ? tiles->get(cell) : 0]], cell); });
  }
};

Suspects tile_suspects(const Tiles& tiles, Node element, const Drawn& drawn, Mask& spanned) {
  Suspects suspects{element, &tiles, tiles.used()};
  suspects.cells -= spanned;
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
    if (spans_gaps(tile.name)) spanned |= tiles.cells_of(tile.name);
  }
  return suspects;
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
  Mask spanned(grid.bounds);
  for (auto each = layers.rbegin(); each != layers.rend(); ++each) {
    if (const auto* tiles = std::get_if<Tiles>(&each->layer->data)) {
      left |= tiles->used();
      lineup.push_back(tile_suspects(*tiles, each->element, drawn, spanned));
    } else if (each->layer->kind() == Kind::points || layer_blocks(each->element)) {
      lineup.insert(lineup.begin(), {each->element,
                                     nullptr,
                                     covered_cells(each->element, grid),
                                     {0},
                                     {{layer_blocks(each->element)}}});
    }
  }
  Mask area(grid.bounds);
  area.fill(map.frame().area());
  left &= area;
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
