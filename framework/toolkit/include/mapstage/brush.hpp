// The one operation that puts a tile on a map. It keeps `walkable`, `free` and `cost` right.
#pragma once

#include <array>

#include "mapstage/legend.hpp"
#include "mapstage/stage.hpp"

namespace mapstage {

inline constexpr int max_variants = 256;

/// A symbol, and a stage's claim on the layers that it goes on.
struct Brush {
  Brush() = default;
  /// `ground` names the layer for a symbol that has none of its own. The brush has `variants`
  /// looks, from the symbol's own on. A tile that covers several cells is refused, unless the stage
  /// `keeps_whole` its footprints.
  Brush(Declaration& declare, const Symbol& symbol, std::string_view ground = "ground",
        int variants = 1, bool keeps_whole = false);

  Tile tile;
  int variants = 1;
  Role role = Role::ground;
  bool blocks = false;
  int cost = 0;
  /// The cells that it covers, from the top left one. See `thing_brush`.
  Size size{1, 1};
  /// Each is absent if the symbol has no such part.
  std::optional<Writes<Tiles>> tiles;
  std::optional<Writes<Points>> points;
  std::optional<Writes<Field>> costs;
};

/// A brush for a thing that stands on the layer `layer`, with the size of its meaning.
Brush thing_brush(Declaration& declare, Symbol symbol, std::string layer, int variants = 1);

/// A brush at work on one map.
class Painter {
 public:
  Painter(const Run& run, const Brush& brush);
  Painter(const Run& run, const Brush&& temporary) = delete;

  const Brush& brush() const { return brush_; }

  /// Covers just these cells, and adds no points. What blocks takes the place of the things that
  /// are there.
  void put(const Mask& cells) const;

  /// Covers the brush's size from a cell, with one of its variants. No thing may stand there.
  [[gnu::always_inline]] void put(Cell origin, int variant = 0) const {
    if (!is_plain_ || !bounds_.contains(origin)) return put_any(origin, variant);
    // Working the bit out once, for all the masks, makes placing a tenth faster.
    const Mask::Bit bit = tiles_->used().bit_of(origin);
    tiles_->set_bit(bit, ids_[std::size_t(variant)]);
    if (walkable_) walkable_->set_bit(bit, !brush_.blocks);
    if (free_) free_->set_bit(bit, false);
  }

 private:
  void put_any(Cell origin, int variant) const;

  const Run& run_;
  const Brush& brush_;
  // Each of these is null if the brush leaves it alone.
  Tiles* tiles_;
  Points* points_;
  Field* costs_;
  Mask* walkable_ = nullptr;
  Mask* free_ = nullptr;
  /// The ground that would hide it.
  std::vector<Tiles*> covers_;
  Rect bounds_;
  /// Whether it is one tile and no more.
  bool is_plain_;
  std::array<TileId, max_variants> ids_;
};

}  // namespace mapstage
