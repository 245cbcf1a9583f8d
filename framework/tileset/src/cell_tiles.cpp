// Rows are worked through 64 cells at a time. A few word operations find the cells that differ from
// a neighbour; only those have their neighbours looked at, and empty cells cost nothing.
#include "cell_tiles.hpp"

#include <algorithm>
#include <map>

#include "choosing.hpp"
#include "mapstage/names.hpp"
#include "neighbourhood.hpp"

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

/// For a neighbour that is empty in this layer.
bool CellTiles::joins_elsewhere(const Rules& rules, Cell neighbour) const {
  if (rules.joins[no_tile]) return true;
  // An area runs on past the edge of the map, while a road ends there.
  if (!rules.is_road && !area_.contains(neighbour)) return true;
  return std::any_of(rules.elsewhere.begin(), rules.elsewhere.end(), [&](const Elsewhere& other) {
    return other.joins[other.layer->get(neighbour)];
  });
}

Links CellTiles::links_at(const Meaning& meaning, Cell cell) const {
  const Rules& rules = *meaning.rules;
  if (rules.autotile == Autotile::none) return rules.amid;
  const Neighbourhood nine(*layer_, cell);
  const auto neighbour = [&](unsigned cells) {
    return cell + Cell{std::countr_zero(cells) % 3 - 1, std::countr_zero(cells) / 3 - 1};
  };
  const unsigned wanted = rules.autotile == Autotile::sides ? 0b010'101'010 : 0b111'101'111;
  const unsigned used = nine.used & wanted;
  unsigned linked = used & nine.alike(Mask::bit_around({0, 0}));
  unsigned left = used & ~linked;
  while (left != 0) {
    const TileId id = nine.id(left & -left);
    const unsigned alike = left & nine.alike(left & -left);
    if (rules.joins[id] || meanings_[id].name == meaning.name) linked |= alike;
    left &= ~alike;
  }
  for (left = wanted & ~used; left != 0; left &= left - 1) {
    if (joins_elsewhere(rules, neighbour(left))) linked |= left & -left;
  }
  for (const Elsewhere& cover : rules.covers) {
    for (left = linked & cover.layer->used().around(cell); left != 0; left &= left - 1) {
      if (!cover.joins[cover.layer->get(neighbour(left))]) linked &= ~(left & -left);
    }
  }
  if (!rules.is_road) return links_of_around[linked];
  return links_of_around[linked] &
         (links::sides | shown_links(Autotile::blob, links_of_around[used]));
}

/// The same cell for all of a rectangle, if it is small enough for the search to stay cheap.
Cell CellTiles::top_left_of(Cell cell, TileId id) const {
  // The search must not leave the surroundings of a window.
  const int longest_side = art_.map.frame().endless ? 16 : 32;
  for (const Cell step : {Cell{-1, 0}, Cell{0, -1}}) {
    for (int length = 1; length < longest_side && layer_->get(cell + step) == id; ++length)
      cell = cell + step;
  }
  return cell;
}

/// The cells of one word of a row that differ from any of the eight around them, or are near a
/// cover.
std::uint64_t CellTiles::edges_in(int y, std::size_t word) const {
  std::uint64_t edges = 0;
  const auto compare = [&](const Mask& mask, std::uint64_t centre) {
    const Mask::Around around = mask.around_word(mask.row(y)[word]);
    for (int dy = -1; dy <= 1; ++dy) {
      for (int dx = -1; dx <= 1; ++dx) edges |= centre ^ around.at(dx, dy);
    }
  };
  compare(layer_->used(), layer_->used().row(y)[word]);
  for (const Mask& plane : layer_->planes()) compare(plane, plane.row(y)[word]);
  for (const Mask* cover : covers_) compare(*cover, 0);
  return edges;
}

/// Of the used cells in one word of a row, those that hold `id`. The other bits mean nothing.
inline std::uint64_t CellTiles::cells_of(TileId id, int y, std::size_t word) const {
  std::uint64_t cells = ~std::uint64_t{0};
  unsigned code = id - 1U;
  for (const Mask& plane : layer_->planes()) {
    cells &= plane.row(y)[word] ^ (std::uint64_t{code & 1} - 1);
    code >>= 1;
  }
  return cells;
}

/// `which` is twice the links, plus 1 for a blocked cell.
inline TileIndex CellTiles::pick(const Meaning& meaning, std::size_t which, Cell cell, TileId id,
                                 std::uint32_t variety) const {
  const Rules& rules = *meaning.rules;
  const Tileset::Draw* draws = meaning.draws;
  for (const Beneath& below : rules.beneath) {
    if (const Tileset::Table* other = below.tables[below.layer->get(cell)])
      draws = (*other)[meaning.variant % other->size()].data();
  }
  const std::uint32_t hash = hash_cell(rules.one_look ? top_left_of(cell, id) : cell);
  return picks_[draws[which].first + (hash & draws[which].mask & variety)];
}

void CellTiles::fill(TileId id, Links links, bool blocked, Cell first, std::span<TileIndex> out,
                     int step, std::uint32_t variety) const {
  const Meaning& meaning = meanings_[id];
  const std::size_t around = meaning.rules->amid == 0 ? 0 : links;
  const std::size_t which = 2 * around + (blocked ? 1 : 0);
  if (meaning.draws[which].mask == 0 && meaning.rules->beneath.empty()) {
    std::fill(out.begin(), out.end(), picks_[meaning.draws[which].first]);
    return;
  }
  for (std::size_t index = 0; index < out.size(); ++index)
    out[index] = pick(meaning, which, first + Cell{int(index) * step, 0}, id, variety);
}

/// Calls `visit(word, cells, place)` for each word of a row that holds wanted cells that are used.
/// `place(bit)` is a cell's index among the wanted ones.
template <class Visit>
void CellTiles::for_each_word(Cell first, std::size_t count, int step, Visit visit) const {
  const auto begin = std::size_t(first.x - layer_->bounds().x);
  const auto stride = std::size_t(step);
  const std::size_t end = begin + (count - 1) * stride + 1;
  std::uint64_t comb = step == 1 ? ~std::uint64_t{0} : 0;
  for (std::size_t bit = 0; bit < 64 && step > 1; bit += stride) comb |= std::uint64_t{1} << bit;

  for (std::size_t word = begin / 64; word * 64 < end; ++word) {
    std::uint64_t cells = layer_->used().row(first.y)[word];
    // The first wanted cell that is not left of this word.
    const std::size_t next = word * 64 <= begin ? 0 : (word * 64 - begin + stride - 1) / stride;
    const std::size_t lead = begin + next * stride - word * 64;
    cells &= lead < 64 ? comb << lead : 0;
    if (word * 64 + 64 > end) cells &= ~(~std::uint64_t{0} << (end % 64));
    if (cells == 0) continue;
    visit(word, cells, [=](std::size_t bit) {
      return next + (stride == 1 ? bit - lead : std::uint32_t(bit - lead) / std::uint32_t(stride));
    });
  }
}

void CellTiles::row(const Mask& wanted, Cell first, std::span<TileIndex> out, int step,
                    std::uint32_t variety) const {
  const std::span<const Mask> planes = layer_->planes();
  for_each_word(first, out.size(), step, [&](std::size_t word, std::uint64_t left, auto place) {
    left &= wanted.row(first.y)[word];
    const std::uint64_t edges = autotiles_ && left != 0 ? edges_in(first.y, word) : 0;
    const int first_x = layer_->bounds().x + int(word * 64);
    const std::uint64_t open =
        walkable_ ? bits_from(walkable_->row(first.y), first_x - walkable_->bounds().x) : 0;
    while (left != 0) {
      std::size_t code = 0;
      for (std::size_t plane = 0; plane < planes.size(); ++plane)
        code |= (planes[plane].row(first.y)[word] >> std::countr_zero(left) & 1) << plane;
      const auto id = TileId(code + 1);
      const Meaning& meaning = meanings_[id];
      const Rules& rules = *meaning.rules;
      const std::uint64_t cells = left & cells_of(id, first.y, word);
      left &= ~cells;
      const std::uint64_t blocked =
          walkable_ ? ~open : std::uint64_t{0} - std::uint64_t{rules.solid};
      const std::uint64_t linked = rules.by_links ? cells & edges : 0;
      const std::uint64_t plain = rules.one_look || !rules.beneath.empty() ? 0 : cells & ~linked;

      const Tileset::Draw* amid = meaning.draws + 2 * std::size_t{rules.amid};
      for (std::uint64_t bits = plain; bits != 0; bits &= bits - 1) {
        const auto bit = std::size_t(std::countr_zero(bits));
        const Tileset::Draw draw = amid[blocked >> bit & 1];
        out[place(bit)] =
            picks_[draw.first + (hash_cell({first_x + int(bit), first.y}) & draw.mask & variety)];
      }
      for (std::uint64_t bits = cells & ~plain; bits != 0; bits &= bits - 1) {
        const auto bit = std::size_t(std::countr_zero(bits));
        const Cell cell{first_x + int(bit), first.y};
        const std::size_t around = (linked >> bit & 1) != 0 ? links_at(meaning, cell) : rules.amid;
        out[place(bit)] = pick(meaning, 2 * around + (blocked >> bit & 1), cell, id, variety);
      }
    }
  });
}

/// The index in `meanings_` of what shows through the edges of `upper`: what it lies on, or else
/// the highest art beside the cell that it lies over. 0 if there is none, or if it has no edge
/// here.
std::size_t CellTiles::meaning_beneath(const Meaning& upper, Cell cell) const {
  const TileArt& art = *upper.rules->art;
  if (upper.rules->lies_over.empty()) return 0;
  const Links told = told_links(art.autotile);
  if (told != 0 && shown_links(art.autotile, links_at(upper, cell)) == told) return 0;
  if (upper.base != 0) return upper.base;
  TileId found = no_tile;
  const Neighbourhood nine(*layer_, cell);
  for (const Cell way : compass) {
    const TileId id = nine.id(Mask::bit_around(way));
    if (!upper.rules->lies_over[id]) continue;
    const std::vector<bool>& lower = meanings_[id].rules->lies_over;
    if (found == no_tile ||
        (!lower.empty() && (lower[found] || meanings_[found].rules->lies_over.empty()))) {
      found = id;
    }
  }
  return found;
}

void CellTiles::row_beneath(std::size_t depth, Cell first, std::span<TileIndex> out, int step,
                            std::uint32_t variety) const {
  for_each_word(first, out.size(), step, [&](std::size_t word, std::uint64_t used, auto place) {
    std::optional<std::uint64_t> edges;
    for (const auto& [id, deepest] : layered_) {
      std::uint64_t cells = deepest < depth ? 0 : used & cells_of(id, first.y, word);
      if (cells != 0 && !edges) edges = edges_in(first.y, word);
      // A single tile that lies on something shows it in every cell.
      if (cells != 0 && meanings_[id].rules->amid != 0) cells &= *edges;
      for (; cells != 0; cells &= cells - 1) {
        const auto bit = std::size_t(std::countr_zero(cells));
        const Cell cell{layer_->bounds().x + int(word * 64 + bit), first.y};
        std::size_t index = id;
        for (std::size_t level = 0; level < depth && index != 0; ++level)
          index = meaning_beneath(meanings_[index], cell);
        if (index == 0) continue;
        const Meaning& lower = meanings_[index];
        out[place(bit)] = pick(lower, 2 * std::size_t{links_at(lower, cell)}, cell, id, variety);
      }
    }
  });
}

}  // namespace mapstage
