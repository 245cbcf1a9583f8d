// What CellTiles works out once for a layer: what each art joins, lies over and is swapped for.
#include <algorithm>
#include <map>

#include "cell_tiles.hpp"
#include "mapstage/names.hpp"

namespace mapstage {
namespace {

template <class Item>
bool has(const std::vector<Item>& items, Item item) {
  return std::find(items.begin(), items.end(), item) != items.end();
}

std::vector<bool> joining_ids(const TileArt& art, const Tiles& layer) {
  std::vector<bool> joins(layer.legend().size());
  joins[no_tile] = art.joins_all_but;
  for (std::size_t id = 1; id < joins.size(); ++id)
    joins[id] = art.runs_into(layer.legend()[id].name);
  return joins;
}

}  // namespace

CellTiles::CellTiles(const LayerArt& layer_art)
    : art_(layer_art),
      layer_(&art_.layer),
      walkable_(art_.walkable),
      area_(art_.map.frame().area()),
      picks_(art_.tileset.picks_.data()),
      meanings_(art_.by_id.size()) {
  std::map<const TileArt*, std::shared_ptr<const Rules>> by_art;
  std::map<std::string_view, std::size_t> by_name;
  for (std::size_t id = 1; id < meanings_.size(); ++id) {
    const Tile& tile = layer_->legend()[id];
    const TileArt* art = art_.by_id[id];
    if (!art) continue;
    std::shared_ptr<const Rules>& rules = by_art[art];
    if (!rules) {
      rules = std::make_shared<const Rules>(describe(*art));
      autotiles_ = autotiles_ || rules->by_links;
      for (const Elsewhere& cover : rules->covers) {
        if (!has(covers_, &cover.layer->used())) covers_.push_back(&cover.layer->used());
      }
    }
    const Tileset::Table& table = table_of(art_.tileset, *art);
    const std::uint64_t look =
        std::uint64_t(tile.variant) + (art->meaning.empty() ? hash_text(tile.name) : 0);
    meanings_[id] = {rules, table[look % table.size()].data(), std::size_t(tile.variant),
                     by_name.try_emplace(tile.name, id).first->second};
  }
  if (art_.is_ground) find_beneath();
}

void CellTiles::find_beneath() {
  // By art, its index in `meanings_`.
  std::map<const TileArt*, std::size_t> known;
  for (std::size_t id = 1; id < art_.by_id.size(); ++id) {
    if (art_.by_id[id]) known.try_emplace(art_.by_id[id], id);
  }
  for (std::size_t index = 1; index < meanings_.size(); ++index) {
    const TileArt* base =
        meanings_[index].rules ? art_.base_of(*meanings_[index].rules->art) : nullptr;
    if (!base || base->dual_grid) continue;
    const auto [place, is_new] = known.try_emplace(base, meanings_.size());
    if (is_new) {
      meanings_.push_back({std::make_shared<const Rules>(describe(*base)),
                           table_of(art_.tileset, *base).front().data(), 0, place->second});
    }
    meanings_[index].base = place->second;
  }

  // Each pass finds the stacks that are one art higher.
  std::vector<std::size_t> depths(meanings_.size());
  for (std::size_t pass = 0; pass < max_beneath; ++pass) {
    for (const auto& [upper, index] : known) {
      if (!upper->see_through && !upper->dual_grid) continue;
      for (const auto& [lower, other] : known) {
        if (!lower->dual_grid && art_.lies_over(*upper, *lower))
          depths[index] = std::min(max_beneath, std::max(depths[index], depths[other] + 1));
      }
    }
  }
  for (std::size_t id = 1; id < art_.by_id.size(); ++id) {
    const std::size_t depth = art_.by_id[id] ? depths[known[art_.by_id[id]]] : 0;
    if (depth > 0) layered_.emplace_back(TileId(id), depth);
    depth_ = std::max(depth_, depth);
  }
}

const Tileset::Table& CellTiles::table_of(const Tileset& tileset, const TileArt& art) {
  return tileset.tables_[std::size_t(&art - tileset.arts().data())];
}

std::vector<CellTiles::Beneath> CellTiles::swaps(const Tileset& tileset, const TileArt& art,
                                                 const MapContext& map, const Tiles& layer) {
  std::vector<Beneath> found;
  for (const Layer* each : map.layers_bottom_up()) {
    const auto* below = std::get_if<Tiles>(&each->data);
    if (below == &layer) break;
    for (std::size_t id = 1; below && id < below->legend().size(); ++id) {
      for (const auto& [ground, name] : art.over) {
        const TileArt* other =
            same_name(ground, below->legend()[id].name) ? tileset.art(name) : nullptr;
        if (!other || other->autotile != art.autotile) continue;
        if (found.empty() || found.back().layer != below)
          found.push_back({below, std::vector<const Tileset::Table*>(below->legend().size())});
        found.back().tables[id] = &table_of(tileset, *other);
      }
    }
  }
  return found;
}

CellTiles::Rules CellTiles::describe(const TileArt& art) const {
  const MapContext& map = art_.map;
  const Tiles& layer = art_.layer;
  Rules rules;
  rules.art = &art;
  if (!art.over.empty()) rules.beneath = swaps(art_.tileset, art, map, layer);
  rules.autotile = art.autotile;
  rules.solid = art.solid;
  rules.one_look = art.one_look;
  for (std::size_t id = 0; (art.see_through || art.dual_grid) && id < art_.by_id.size(); ++id) {
    const TileArt* other = art_.by_id[id];
    rules.lies_over.push_back(other && !other->dual_grid && art_.lies_over(art, *other));
  }
  if (art.autotile == Autotile::none) return rules;

  rules.amid = links::all;
  rules.is_road =
      art.autotile == Autotile::sides || (art.autotile == Autotile::blob && art_.is_way(art));
  rules.joins = joining_ids(art, layer);
  for (std::size_t id = 1; id < rules.joins.size(); ++id) {
    const TileArt* other = art_.by_id[id];
    if (!other || (other == &art && art.meaning.empty())) continue;
    if (art_.same_group(art, *other) || art_.lies_over(*other, art)) rules.joins[id] = true;
  }
  bool above = false;
  for (const Layer* each : map.layers_bottom_up()) {
    const auto* other = std::get_if<Tiles>(&each->data);
    above = above || other == &layer;
    if (!other || other == &layer) continue;
    std::vector<bool> joins = joining_ids(art, *other);
    if (art.joins_all_but) {
      if (above && has(joins, false)) rules.covers.push_back({other, std::move(joins)});
    } else if (has(joins, true)) {
      rules.elsewhere.push_back({other, std::move(joins)});
    }
  }
  const bool has_edges = has(rules.joins, false) || !rules.covers.empty();
  if (!has_edges) rules.autotile = Autotile::none;
  rules.by_links = has_edges && !art_.needs_field(art);
  return rules;
}

}  // namespace mapstage
