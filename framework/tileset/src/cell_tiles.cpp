// Rows are worked through 64 cells at a time. A few word operations find the cells that differ from
// a neighbour; only those have their neighbours looked at, and empty cells cost nothing.
#include "cell_tiles.hpp"

#include <algorithm>

#include "choosing.hpp"
#include "neighbourhood.hpp"

namespace mapstage {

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
