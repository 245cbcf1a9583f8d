// Where a TileSet puts the cells of a map.
#pragma once

#include "binding/variant.hpp"
#include "mapstage/projection.hpp"

namespace mapstage::godot {

/// Every layout of an isometric TileSet makes the same lattice of diamonds, and they differ only in
/// how a TileMapLayer numbers them. A map keeps its own cells, which are those of Diamond Down.
class Layout {
 public:
  Layout() = default;
  /// That of a TileSet which we make.
  explicit Layout(const Projection& projection) : projection_(projection) {}
  /// Throws ConfigError for a hexagonal or half-offset TileSet.
  explicit Layout(const Variant& tile_set);

  const Projection& projection() const { return projection_; }

  /// Whether a TileMapLayer numbers cells as the map does.
  bool is_plain() const { return order_ == Order::diamond_down; }
  /// A TileMapLayer's coordinates for a cell.
  Cell coordinates(Cell cell) const;

  /// As those of Projection, but in a TileMapLayer's pixels.
  Vector2 to_pixels(Position cells) const;
  Cell cell_at(Vector2 pixels) const;

  friend bool operator==(const Layout&, const Layout&) = default;

 private:
  /// TileSet.TileLayout.
  enum class Order {
    stacked,
    stacked_offset,
    stairs_right,
    stairs_down,
    diamond_right,
    diamond_down
  };

  Projection projection_;
  Order order_ = Order::diamond_down;
  /// Whether every other column is offset, in place of every other row.
  bool by_columns_ = false;
  /// How far cell (0, 0) lies from where the projection has it.
  Position origin_;
};

}  // namespace mapstage::godot
