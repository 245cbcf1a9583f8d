#include "layer_art.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "mapstage/names.hpp"

namespace mapstage {
namespace {

[[noreturn]] void throw_no_tiles(const Tileset& tileset, const MapContext& map) {
  constexpr std::size_t most_named = 40;
  std::set<std::string_view> seen;
  std::vector<std::string_view> missing;
  for (const Layer* each : map.layers_bottom_up()) {
    const auto* layer = std::get_if<Tiles>(&each->data);
    if (!layer) continue;
    const std::vector<std::int64_t> cells = layer->tally(layer->used());
    for (std::size_t id = 1; id < cells.size(); ++id) {
      const std::string& name = layer->legend()[id].name;
      if (cells[id] > 0 && !tileset.art_or_fallback(name, each->name) && seen.insert(name).second)
        missing.push_back(name);
    }
  }
  const std::size_t named = std::min(missing.size(), most_named);
  const std::vector<std::string> known = tileset.keys();
  throw ConfigError(fmt::format(
      "the tileset {} has no tile for {}{}: add {} under `tiles` in the tileset description, as a "
      "tile or as `nothing`{}",
      tileset.name, fmt::join(std::span(missing).first(named), ", "),
      named < missing.size() ? fmt::format(" and {} more", missing.size() - named) : "",
      named == 1 ? "it" : "each",
      known.empty() || named != 1 ? "" : " (" + suggest(missing.front(), known) + ")"));
}

/// Whether one tile is meant to cover a whole footprint. A tile that is only taller than a cell is
/// not, unless the footprint is too: it may be one piece of a wall.
bool is_large(const Tileset& tileset, const TileArt& art, Size footprint) {
  if (footprint == Size{1, 1} || art.autotile != Autotile::none) return false;
  const bool upright = footprint.width == 1 && !tileset.projection().isometric();
  return std::any_of(art.choices.begin(), art.choices.end(), [&](const TileChoice& choice) {
    const Rect rect = tileset.drawn_rect(choice.tile);
    return rect.width > tileset.tile_size.width ||
           (upright && rect.height > tileset.tile_size.height);
  });
}

/// Footprints may touch. In reading order, though, the first cell that is left is always the top
/// left of one. A footprint that was cut short is drawn from the last row that it has.
void add_anchors(const Mask& cells, Size footprint, Mask& anchors) {
  Mask left = cells;
  cells.for_each([&](Cell cell) {
    if (!left.test_near(cell)) return;
    Cell anchor = cell;
    while (anchor.y + 1 < cell.y + footprint.height && left.test_near(anchor + Cell{0, 1}))
      ++anchor.y;
    anchors.set(anchor);
    left.fill({cell.x, cell.y, footprint.width, anchor.y - cell.y + 1}, false);
  });
}

}  // namespace

std::vector<const TileArt*> arts_of(const Tileset& tileset, const MapContext& map,
                                    const Tiles& layer) {
  std::string_view name;
  for (const Layer& each : map.layers()) {
    if (std::get_if<Tiles>(&each.data) == &layer) name = each.name;
  }
  std::vector<const TileArt*> arts(layer.legend().size());
  std::vector<std::int64_t> cells;
  for (std::size_t id = 1; id < arts.size(); ++id) {
    arts[id] = tileset.art_or_fallback(layer.legend()[id].name, name);
    if (arts[id]) continue;
    if (cells.empty()) cells = layer.tally(layer.used());
    if (cells[id] > 0) throw_no_tiles(tileset, map);
  }
  return arts;
}

std::optional<Mask> drawn_cells(const Tileset& tileset, const MapContext& map, const Tiles& layer,
                                std::span<const TileArt* const> arts) {
  std::optional<Mask> drawn;
  for (std::size_t id = 1; id < arts.size(); ++id) {
    if (!arts[id]) continue;
    const Meaning* meaning = map.meanings().find(layer.legend()[id].name);
    const bool large = meaning && is_large(tileset, *arts[id], meaning->size);
    if (!large && !arts[id]->blank) continue;
    if (!drawn) drawn = layer.used();
    const Mask cells = layer.cells_of(TileId(id));
    *drawn -= cells;
    if (large) add_anchors(cells, meaning->size, *drawn);
  }
  return drawn;
}

}  // namespace mapstage
