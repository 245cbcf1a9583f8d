#include "mapstage/tiles.hpp"

#include <algorithm>
#include <limits>
#include <stdexcept>

namespace mapstage {
namespace {

/// Bit i of `byte` as item i, so that a row is unpacked eight cells at a time.
constexpr auto unpacked_bytes = [] {
  std::array<std::array<TileId, 8>, 256> table{};
  for (unsigned byte = 0; byte < 256; ++byte) {
    for (unsigned bit = 0; bit < 8; ++bit) table[byte][bit] = TileId(byte >> bit & 1);
  }
  return table;
}();

/// Adds `weight` to the id of each cell that is set in the row.
void add_row(std::span<const std::uint64_t> row, TileId weight, std::span<TileId> ids) {
  for (std::size_t x = 0; x < ids.size(); x += 8) {
    const auto byte = std::uint8_t(row[x / 64] >> (x % 64));
    if (byte == 0) continue;
    const std::array<TileId, 8> bits = unpacked_bytes[byte];
    const auto add = [&](std::size_t count) {
      for (std::size_t i = 0; i < count; ++i) ids[x + i] = TileId(ids[x + i] + bits[i] * weight);
    };
    // The constant count compiles to one vector operation.
    x + 8 <= ids.size() ? add(8) : add(ids.size() - x);
  }
}

/// Sets each bit of the row to `bit_of(id)`.
template <class BitOf>
void pack_row(std::span<const TileId> ids, std::span<std::uint64_t> row, BitOf bit_of) {
  for (std::size_t x = 0; x < ids.size(); x += 64) {
    std::array<std::uint8_t, 64> flags{};
    const std::size_t count = std::min<std::size_t>(64, ids.size() - x);
    for (std::size_t i = 0; i < count; ++i) flags[i] = bit_of(ids[x + i]);
    std::uint64_t word = 0;
    for (std::size_t i = 0; i < 64; i += 8) {
      std::uint64_t eight = 0;
      std::memcpy(&eight, &flags[i], 8);
      // The product gathers the low bit of each byte in its top byte.
      word |= (eight * 0x0102040810204080 >> 56) << i;
    }
    row[x / 64] = word;
  }
}

void require_row(Rect bounds, int y, std::size_t width) {
  if (!bounds.contains({bounds.x, y})) throw_outside({bounds.x, y}, bounds);
  if (width != std::size_t(bounds.width))
    throw std::invalid_argument("a row must be as wide as the bounds");
}

}  // namespace

void Tiles::throw_unknown(TileId id) {
  throw std::out_of_range("tile " + std::to_string(id) + " is not in the layer's legend");
}

void Tiles::reset(Rect bounds) {
  legend_.resize(1);
  used_.reset(bounds);
  depth_ = 0;
}

TileId Tiles::id(std::string_view name, int variant, std::optional<bool> blocks) {
  for (std::size_t i = 0; i < legend_.size(); ++i) {
    Tile& tile = legend_[i];
    if (tile.variant != variant || tile.name != name) continue;
    if (!blocks || !tile.blocks || tile.blocks == blocks) return TileId(i);
  }
  return add({std::string(name), variant, blocks});
}

TileId Tiles::add(Tile tile) {
  const std::size_t id = legend_.size();
  if (id > std::numeric_limits<TileId>::max()) {
    throw std::length_error("a layer has more different tiles than the limit of 65535");
  }
  legend_.push_back(std::move(tile));
  if ((id - 1) >> depth_ != 0) {
    if (planes_.size() == depth_) planes_.emplace_back();
    planes_[depth_++].reset(bounds());
  }
  return TileId(id);
}

TileId Tiles::get(Cell cell) const {
  if (!used_.test(cell)) return no_tile;
  unsigned code = 0;
  for (std::size_t bit = 0; bit < depth_; ++bit)
    code |= unsigned{planes_[bit].test_near(cell)} << bit;
  return TileId(code + 1);
}

void Tiles::fill(Rect rect, TileId id) {
  const unsigned code = code_of(id);
  used_.fill(rect, id != no_tile);
  for (std::size_t bit = 0; bit < depth_; ++bit) planes_[bit].fill(rect, (code >> bit & 1) != 0);
}

void Tiles::paint(const Mask& cells, TileId id) {
  const unsigned code = code_of(id);
  const auto paint_mask = [&](Mask& mask, bool on) { on ? mask |= cells : mask -= cells; };
  for (std::size_t bit = 0; bit < depth_; ++bit) paint_mask(planes_[bit], (code >> bit & 1) != 0);
  paint_mask(used_, id != no_tile);  // Last, since `cells` may be `used()`.
}

void Tiles::read_row(int y, std::span<TileId> ids) const {
  require_row(bounds(), y, ids.size());
  std::fill(ids.begin(), ids.end(), no_tile);
  add_row(used_.row(y), 1, ids);
  for (std::size_t bit = 0; bit < depth_; ++bit)
    add_row(planes_[bit].row(y), TileId(1U << bit), ids);
}

void Tiles::write_row(int y, std::span<const TileId> ids) {
  require_row(bounds(), y, ids.size());
  TileId highest = no_tile;
  for (const TileId id : ids) highest = std::max(highest, id);
  if (highest >= legend_.size()) throw_unknown(highest);
  pack_row(ids, used_.row(y), [](TileId id) { return id != no_tile; });
  for (std::size_t bit = 0; bit < depth_; ++bit) {
    const auto weight = TileId(1U << bit);
    pack_row(ids, planes_[bit].row(y),
             [weight](TileId id) { return (TileId(id - TileId{id != no_tile}) & weight) != 0; });
  }
}

Mask Tiles::cells_of(TileId id) const {
  const unsigned code = code_of(id);
  Mask cells = used_;
  if (id == no_tile) {
    cells.fill(bounds());
    cells -= used_;
    return cells;
  }
  for (std::size_t bit = 0; bit < depth_; ++bit)
    (code >> bit & 1) != 0 ? cells &= planes_[bit] : cells -= planes_[bit];
  return cells;
}

std::vector<std::int64_t> Tiles::tally(const Mask& cells) const {
  Mask filled = cells;
  filled &= used_;
  std::vector<std::int64_t> counts(legend_.size());
  counts[no_tile] = std::int64_t(cells.count() - filled.count());
  const std::span<const std::uint64_t> words = filled.words();
  for (std::size_t i = 0; i < words.size(); ++i) {
    // Each round takes the first cell that is left, and all in the word that have the same tile.
    for (std::uint64_t left = words[i]; left != 0;) {
      const int first = std::countr_zero(left);
      std::uint64_t same = left;
      std::uint64_t code = 0;
      for (std::size_t bit = 0; bit < depth_; ++bit) {
        const std::uint64_t plane = planes_[bit].words()[i];
        const std::uint64_t set = plane >> first & 1;
        code |= set << bit;
        same &= plane ^ (set - 1);
      }
      counts[code + 1] += std::popcount(same);
      left ^= same;
    }
  }
  return counts;
}

Mask Tiles::cells_of(std::string_view name) const {
  if (name.empty()) return cells_of(no_tile);
  return cells_where([&](const Tile& tile) { return tile.name == name; });
}

Mask Tiles::cells_where(const std::function<bool(const Tile&)>& test) const {
  Mask cells(bounds());
  add_cells(test, cells);
  return cells;
}

bool Tiles::add_cells(const std::function<bool(const Tile&)>& test, Mask& cells) const {
  std::vector<TileId> passed;
  for (std::size_t id = 1; id < legend_.size(); ++id) {
    if (test(legend_[id])) passed.push_back(TileId(id));
  }
  if (passed.size() + 1 == legend_.size()) {
    cells |= used_;
  } else if (passed.size() <= 16) {
    // A few ids are quicker a word at a time, and many a cell at a time.
    for (const TileId id : passed) cells |= cells_of(id);
  } else {
    std::vector<std::uint8_t> passes(legend_.size());
    for (const TileId id : passed) passes[id] = 1;
    std::vector<TileId> ids(std::size_t(bounds().width));
    Mask found(bounds());
    for (int y = bounds().y; y < bounds().bottom(); ++y) {
      read_row(y, ids);
      pack_row(ids, found.row(y), [&](TileId id) { return passes[id]; });
    }
    cells |= found;
  }
  return !passed.empty();
}

}  // namespace mapstage
