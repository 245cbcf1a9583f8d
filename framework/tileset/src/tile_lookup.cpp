// Rows are worked through 64 cells at a time. A few word operations find the cells that differ from
// a neighbour; only those have their neighbours looked at, and empty cells cost nothing.
#include "mapstage/tile_lookup.hpp"

#include <fmt/core.h>

#include "mapstage/names.hpp"

namespace mapstage {
namespace {

/// In the order of the bits of Links.
constexpr std::array<Cell, 8> compass{
    {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};

std::uint32_t hash_cell(Cell cell) {
  std::uint32_t bits = std::uint32_t(cell.x) * 0x9e3779b1U + std::uint32_t(cell.y) * 0x85ebca77U;
  bits = (bits ^ (bits >> 15)) * 0xc2b2ae3dU;
  return ((bits ^ (bits >> 13)) * 0x27d4eb2fU) >> 16;
}

std::vector<bool> joining_ids(const TileArt& art, const Tiles& layer) {
  std::vector<bool> joins(layer.legend().size());
  for (std::size_t id = 1; id < joins.size(); ++id)
    joins[id] = art.runs_into(layer.legend()[id].name);
  return joins;
}

[[noreturn]] void throw_no_tile(const Tileset& tileset, const std::string& meaning) {
  std::vector<std::string> known;
  for (const TileArt& art : tileset.arts()) known.push_back(art.meaning);
  throw ConfigError(fmt::format(
      "the tileset {} has no tile for {}: add it under `tiles` in the tileset description{}",
      tileset.name, meaning, known.empty() ? "" : " (" + suggest(meaning, known) + ")"));
}

}  // namespace

TileLookup::TileLookup(const Tileset& tileset, const MapContext& map, const Tiles& layer)
    : layer_(&layer),
      walkable_(map.find<Mask>("walkable")),
      area_(map.frame().area()),
      picks_(tileset.picks_.data()),
      meanings_(layer.legend().size()) {
  for (std::size_t id = 1; id < meanings_.size(); ++id) {
    const Tile& tile = layer.legend()[id];
    const TileArt* art = tileset.art(tile.name);
    if (!art) art = tileset.art("");
    if (art) {
      meanings_[id] = describe(tileset, *art, tile, map, layer);
      autotiles_ = autotiles_ || meanings_[id].autotile != Autotile::none;
    } else if (layer.cells_of(TileId(id)).count() > 0) {
      throw_no_tile(tileset, tile.name);
    }
  }
}

TileLookup::Meaning TileLookup::describe(const Tileset& tileset, const TileArt& art,
                                         const Tile& tile, const MapContext& map,
                                         const Tiles& layer) {
  const Tileset::Table& table = tileset.tables_[std::size_t(&art - tileset.arts().data())];
  const std::uint64_t variant =
      std::uint64_t(tile.variant) + (art.meaning.empty() ? hash_text(tile.name) : 0);
  Meaning meaning;
  meaning.draws = table[variant % table.size()].data();
  meaning.autotile = art.autotile;
  meaning.solid = art.solid;
  if (art.autotile == Autotile::none) return meaning;

  meaning.amid = links::all;
  meaning.joins = joining_ids(art, layer);
  for (std::size_t id = 1; id < meaning.joins.size(); ++id) {
    if (layer.legend()[id].name == tile.name) meaning.joins[id] = true;
  }
  meaning.joins[no_tile] = art.joins_all_but;
  if (std::find(meaning.joins.begin(), meaning.joins.end(), false) == meaning.joins.end()) {
    meaning.autotile = Autotile::none;  // Nothing here gives it an edge.
  }
  if (art.joins_all_but) return meaning;
  for (const Layer& each : map.layers()) {
    const auto* other = std::get_if<Tiles>(&each.data);
    if (!other || other == &layer) continue;
    std::vector<bool> joins = joining_ids(art, *other);
    if (std::find(joins.begin(), joins.end(), true) != joins.end())
      meaning.elsewhere.push_back({other, std::move(joins)});
  }
  return meaning;
}

bool TileLookup::joined(const Meaning& meaning, Cell neighbour) const {
  const TileId id = layer_->get(neighbour);
  if (id != no_tile || meaning.joins[no_tile]) return meaning.joins[id];
  // An area runs on past the edge of the map, while a road ends there.
  if (meaning.autotile != Autotile::sides && !area_.contains(neighbour)) return true;
  return std::any_of(
      meaning.elsewhere.begin(), meaning.elsewhere.end(),
      [&](const Elsewhere& other) { return other.joins[other.layer->get(neighbour)]; });
}

Links TileLookup::links_at(const Meaning& meaning, Cell cell) const {
  if (meaning.autotile == Autotile::none) return meaning.amid;
  unsigned same = layer_->used().around(cell);
  for (const Mask& plane : layer_->planes()) {
    const unsigned bits = plane.around(cell);
    same &= (bits & Mask::bit_around({0, 0})) != 0 ? bits : ~bits;
  }
  unsigned found = 0;
  for (std::size_t bit = 0; bit < compass.size();
       bit += meaning.autotile == Autotile::sides ? 2 : 1) {
    if ((same & Mask::bit_around(compass[bit])) != 0 || joined(meaning, cell + compass[bit]))
      found |= 1U << bit;
  }
  return Links(found);
}

/// The cells of one word of a row that differ from any of the eight around them.
std::uint64_t TileLookup::edges_in(int y, std::size_t word) const {
  std::uint64_t edges = 0;
  const auto compare = [&](const Mask& mask) {
    const std::uint64_t centre = mask.row(y)[word];
    for (int line = y - 1; line <= y + 1; ++line) {
      const std::span<const std::uint64_t> words = mask.row(line);
      const std::uint64_t west = words[word] << 1 | (word > 0 ? words[word - 1] >> 63 : 0);
      const std::uint64_t east =
          words[word] >> 1 | (word + 1 < words.size() ? words[word + 1] << 63 : 0);
      edges |= (centre ^ west) | (centre ^ words[word]) | (centre ^ east);
    }
  };
  compare(layer_->used());
  for (const Mask& plane : layer_->planes()) compare(plane);
  return edges;
}

void TileLookup::row(Cell first, std::span<TileIndex> out, int step) const {
  if (out.empty()) return;
  std::fill(out.begin(), out.end(), TileIndex{0});
  const int left = layer_->bounds().x;
  const auto begin = std::size_t(first.x - left);
  const auto stride = std::size_t(step);
  const std::size_t end = begin + (out.size() - 1) * stride + 1;
  std::uint64_t comb = 0;
  for (std::size_t bit = 0; bit < 64; bit += stride) comb |= std::uint64_t{1} << bit;
  const std::span<const Mask> planes = layer_->planes();
  std::array<std::uint64_t, 16> codes{};

  for (std::size_t word = begin / 64; word * 64 < end; ++word) {
    std::uint64_t cells = layer_->used().row(first.y)[word];
    // The first wanted cell that is not left of this word.
    const std::size_t next = word * 64 <= begin ? 0 : (word * 64 - begin + stride - 1) / stride;
    const std::size_t lead = begin + next * stride - word * 64;
    cells &= lead < 64 ? comb << lead : 0;
    if (word * 64 + 64 > end) cells &= ~(~std::uint64_t{0} << (end % 64));
    if (cells == 0) continue;
    const std::uint64_t edges = autotiles_ ? edges_in(first.y, word) : 0;
    const std::uint64_t blocked = walkable_ ? ~walkable_->row(first.y)[word] : 0;
    for (std::size_t plane = 0; plane < planes.size(); ++plane)
      codes[plane] = planes[plane].row(first.y)[word];

    for (; cells != 0; cells &= cells - 1) {
      const auto bit = std::size_t(std::countr_zero(cells));
      std::size_t code = 0;
      for (std::size_t plane = 0; plane < planes.size(); ++plane)
        code |= (codes[plane] >> bit & 1) << plane;
      const Meaning& meaning = meanings_[code + 1];
      const Cell cell{left + int(word * 64 + bit), first.y};
      const std::size_t around = (edges >> bit & 1) != 0 ? links_at(meaning, cell) : meaning.amid;
      const Tileset::Draw draw =
          meaning.draws[2 * around + (walkable_ ? blocked >> bit & 1 : std::size_t{meaning.solid})];
      out[next + (stride == 1 ? bit - lead : std::uint32_t(bit - lead) / std::uint32_t(stride))] =
          picks_[draw.first + (hash_cell(cell) & draw.mask & variety_)];
    }
  }
}

TileIndex TileLookup::at(Cell cell) const {
  TileIndex tile = 0;
  if (layer_->used().test(cell)) row(cell, {&tile, 1});
  return tile;
}

}  // namespace mapstage
