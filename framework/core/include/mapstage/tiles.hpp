// A layer of meanings, such as "road" or the second look of "stone".
//
// It is stored as masks: one for the used cells, and one for each bit of (id - 1). A layer of one
// meaning therefore costs one bit a cell, and whole areas are painted a word at a time.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "mapstage/mask.hpp"

namespace mapstage {

struct Tile {
  std::string name;
  /// Which look, counted from 0.
  int variant = 0;
  /// Whether it blocks, if the stage that put it said so. Otherwise its meaning decides.
  std::optional<bool> blocks{};

  friend bool operator==(const Tile&, const Tile&) = default;
};

/// An index into a layer's legend.
using TileId = std::uint16_t;
inline constexpr TileId no_tile = 0;

class Tiles {
 public:
  Tiles() = default;
  explicit Tiles(Rect bounds) { reset(bounds); }

  /// Takes new bounds and empties the cells and the legend, keeping the memory.
  void reset(Rect bounds);
  Rect bounds() const { return used_.bounds(); }

  /// The id of a meaning, which joins the legend if it is new.
  TileId id(std::string_view name, int variant = 0, std::optional<bool> blocks = {});
  /// Says whether the tiles of an id block.
  void set_blocks(TileId id, bool blocks) { legend_.at(id).blocks = blocks; }
  /// Appends a meaning that is known to be new, without searching the legend.
  TileId add(Tile tile);
  /// Entry 0 has the empty name, and stands for no tile.
  const std::vector<Tile>& legend() const { return legend_; }

  /// `no_tile` outside the bounds.
  TileId get(Cell cell) const;
  const Tile& tile_at(Cell cell) const { return legend_[get(cell)]; }

  /// Throws std::out_of_range outside the bounds, or for an id that is not in the legend.
  void set(Cell cell, TileId id) {
    if (id >= legend_.size()) throw_unknown(id);
    if (!bounds().contains(cell)) throw_outside(cell, bounds());
    set_bit(used_.bit_of(cell), id);
  }
  /// The bit must be within the bounds, and the id in the legend.
  void set_bit(Mask::Bit bit, TileId id) {
    const unsigned code = id == no_tile ? 0U : id - 1U;
    used_.set_bit(bit, id != no_tile);
    for (unsigned plane = 0; plane < depth_; ++plane)
      planes_[plane].set_bit(bit, (code >> plane & 1) != 0);
  }
  void clear(Cell cell) { set(cell, no_tile); }
  void fill(Rect rect, TileId id);
  void paint(const Mask& cells, TileId id);

  /// Moves tiles about, by having `move(Mask&)` move the cells of each mask in the same way.
  template <class Move>
  void rearrange(Move&& move) {
    move(used_);
    for (unsigned plane = 0; plane < depth_; ++plane) move(planes_[plane]);
  }

  /// A whole row at once; `ids` is as long as the bounds are wide.
  void read_row(int y, std::span<TileId> ids) const;
  void write_row(int y, std::span<const TileId> ids);

  /// The cells that hold any tile.
  const Mask& used() const { return used_; }
  Mask cells_of(TileId id) const;
  /// The cells that hold any variant of a meaning.
  Mask cells_of(std::string_view name) const;
  /// The cells whose tile passes `test`.
  Mask cells_where(const std::function<bool(const Tile&)>& test) const;
  /// Adds those to a mask, and returns whether any tile of the legend passed.
  bool add_cells(const std::function<bool(const Tile&)>& test, Mask& cells) const;
  /// For each id, how many of `cells` hold it.
  std::vector<std::int64_t> tally(const Mask& cells) const;

  /// The masks for the bits of (id - 1), lowest first. They are clear on unused cells.
  std::span<const Mask> planes() const { return std::span(planes_).first(depth_); }

 private:
  unsigned code_of(TileId id) const {
    if (id >= legend_.size()) throw_unknown(id);
    return id == no_tile ? 0U : id - 1U;
  }
  [[noreturn]] static void throw_unknown(TileId id);

  std::vector<Tile> legend_{1};
  Mask used_;
  /// Only the first `depth_` are in use; the rest keep their memory for the next map.
  std::vector<Mask> planes_;
  unsigned depth_ = 0;
};

}  // namespace mapstage
