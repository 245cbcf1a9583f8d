#include "layer_art.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "anchors.hpp"
#include "mapstage/names.hpp"
#include "mapstage/surroundings.hpp"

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

/// Whether one tile is meant to cover a whole footprint.
bool is_large(const Tileset& tileset, const TileArt& art, Size footprint) {
  if (footprint == Size{1, 1} || art.autotile != Autotile::none) return false;
  return std::any_of(art.choices.begin(), art.choices.end(), [&](const TileChoice& choice) {
    const Rect rect = tileset.drawn_rect(choice.tile);
    return tileset.projection().covers({rect.width, rect.height}, footprint);
  });
}

/// Null for a layer that is not the map's.
const Layer* layer_of(const MapContext& map, const Tiles& tiles) {
  for (const Layer& each : map.layers()) {
    if (std::get_if<Tiles>(&each.data) == &tiles) return &each;
  }
  return nullptr;
}

}  // namespace

LayerArt::LayerArt(const Tileset& arts, const MapContext& shown, const Tiles& drawn)
    : LayerArt(arts, shown, drawn, layer_of(shown, drawn)) {}

LayerArt::LayerArt(const Tileset& arts, const MapContext& shown, const Tiles& drawn,
                   const Layer* own)
    : tileset(arts),
      wider(own ? with_surroundings(shown) : nullptr),
      map(wider ? *wider : shown),
      layer(wider ? wider->get<Tiles>(own->name) : drawn),
      bounds(drawn.bounds()),
      walkable(shown.mask(Role::walkable)),
      name(own ? own->name : std::string_view()),
      is_ground(own && own->role == Role::ground),
      by_id(layer.legend().size()) {
  std::vector<std::int64_t> cells;
  for (std::size_t id = 1; id < by_id.size(); ++id) {
    by_id[id] = tileset.art_or_fallback(layer.legend()[id].name, name);
    if (by_id[id]) continue;
    if (cells.empty()) cells = layer.tally(layer.used());
    if (cells[id] > 0) throw_no_tiles(tileset, map);
  }
}

bool LayerArt::is_way(const TileArt& art) const {
  return map.meanings().role_of({art.meaning}) == Role::way;
}

bool LayerArt::is_terrain(const TileArt& art) const {
  return art.terrain != 0 && art.autotile == tileset.terrain_groups()[art.group].mode &&
         art.joins.empty() && !art.joins_all_but && art.over.empty();
}

bool LayerArt::needs_field(const TileArt& art) const {
  if (art.autotile == Autotile::corners) return is_terrain(art) || art.dual_grid || is_way(art);
  if (!is_terrain(art)) return false;
  const std::vector<std::uint8_t>& ranks = tileset.terrain_groups()[art.group].rank;
  return *std::max_element(ranks.begin(), ranks.end()) > 1;
}

bool LayerArt::same_group(const TileArt& a, const TileArt& b) const {
  if (&a == &b) return true;
  if (a.dual_grid != b.dual_grid || is_terrain(a) != is_terrain(b)) return false;
  if (is_terrain(a)) return a.group == b.group;
  const auto same_tile = [](const TileChoice& x, const TileChoice& y) { return x.tile == y.tile; };
  return a.dual_grid && std::equal(a.choices.begin(), a.choices.end(), b.choices.begin(),
                                   b.choices.end(), same_tile);
}

std::size_t LayerArt::order_of(const TileArt& art) const {
  const auto [known, is_new] = orders_.try_emplace(&art, art.order);
  for (std::size_t id = 1; is_new && id < by_id.size(); ++id) {
    if (by_id[id] && same_group(art, *by_id[id]))
      known->second = std::min(known->second, by_id[id]->order);
  }
  return known->second;
}

const TileArt* LayerArt::base_of(const TileArt& art) const {
  return art.lies_on.empty() ? nullptr : tileset.art(art.lies_on);
}

bool LayerArt::lies_over(const TileArt& upper, const TileArt& lower) const {
  if (!is_ground || upper.blank || lower.blank || same_group(upper, lower)) return false;
  if (upper.lies_on.empty() && upper.runs_into(lower.meaning)) return false;
  const TileArt* base = base_of(upper);
  for (std::size_t depth = 0; base && depth < max_beneath; ++depth, base = base_of(*base)) {
    if (base == &lower) return true;
  }
  const auto height = [this](const TileArt& art) {
    return std::tuple(art.dual_grid, art.see_through && art.lies_on.empty(), order_of(art));
  };
  return (upper.dual_grid || (upper.see_through && upper.lies_on.empty())) &&
         height(upper) > height(lower);
}

std::optional<Mask> LayerArt::drawn_cells() const {
  std::optional<Mask> drawn;
  for (std::size_t id = 1; id < by_id.size(); ++id) {
    if (!by_id[id]) continue;
    const Meaning* meaning = map.meanings().find(layer.legend()[id].name);
    const bool large = meaning && is_large(tileset, *by_id[id], meaning->size);
    if (!large && !by_id[id]->blank) continue;
    if (!drawn) drawn = layer.used();
    Mask cells = layer.cells_of(TileId(id));
    *drawn -= cells;
    if (large) add_anchors(std::move(cells), meaning->size, map.frame().endless, *drawn);
  }
  return drawn;
}

}  // namespace mapstage
