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
  /// looks, from the symbol's own on.
  Brush(Declaration& declare, const Symbol& symbol, std::string_view ground = "ground",
        int variants = 1);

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

  const Brush& brush() const { return brush_; }

  /// Covers cells, but adds no points. What blocks takes the place of the things that are there.
  void put(const Mask& cells) const;

  /// Covers the brush's size from a cell. No thing may stand there.
  void put(Cell origin, int variant = 0) const {
    if (points_) points_->push_back({origin});
    if (brush_.size == Size{1, 1}) return put_one(origin, variant);
    for (int y = 0; y < brush_.size.height; ++y) {
      for (int x = 0; x < brush_.size.width; ++x) put_one(origin + Cell{x, y}, variant);
    }
  }

 private:
  void put_one(Cell cell, int variant) const {
    if (tiles_) tiles_->set(cell, ids_[std::size_t(variant)]);
    for (Tiles* cover : covers_) cover->clear(cell);
    if (walkable_) walkable_->set(cell, !brush_.blocks);
    if (free_) free_->clear(cell);
    if (costs_) costs_->set(cell, brush_.cost);
  }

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
  std::array<TileId, max_variants> ids_;
};

}  // namespace mapstage
