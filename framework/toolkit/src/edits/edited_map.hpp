// A map that remembers how each changed cell was generated. It knows no rules: see map_editor.cpp.
#pragma once

#include <span>
#include <unordered_map>

#include "mapstage/edits.hpp"

namespace mapstage {

class EditedMap {
 public:
  struct Original {
    /// By slot; `no_tile` for a layer of another kind.
    std::vector<TileId> tiles;
    bool walkable = false;
    bool free = false;
    int cost = 0;
  };
  enum class Fate { stands, destroyed, removed };
  struct IndexedPoint {
    std::uint64_t place = 0;
    std::size_t slot = 0;
    /// In the layer as generated.
    std::size_t index = 0;
    int nth = 0;
    Fate fate = Fate::stands;
  };

  /// The surroundings of a window are `partial`: they lack some of the layers that edits name.
  explicit EditedMap(MapContext& edited, bool partial = false);

  MapContext& map;
  // Each of these is null if the map has none.
  Mask* const walkable;
  Mask* const free;
  Field* const cost;

  /// Throws ConfigError if the map has no such layer.
  std::size_t slot_of(std::string_view layer, Kind kind) const;
  /// Null for a layer of another kind.
  Tiles* tiles(std::size_t slot) const { return std::get_if<Tiles>(&map.layers()[slot].data); }

  /// How a cell was generated. Call it before the cell first changes.
  const Original& original(Cell cell);
  /// How a cell differs from that.
  CellEdit edit_of(Cell cell);

  /// The generated points of a cell, by slot.
  std::span<IndexedPoint> points_at(Cell cell);
  /// Null if no such point was generated.
  IndexedPoint* find(const PointKey& key);
  const Point& point(const IndexedPoint& point) const;
  void set_fate(IndexedPoint& point, Cell cell, Fate fate, Changed& changed);
  void sweep_points();

  /// Throws ConfigError unless `show` can make all of the edits.
  void check(const Edits& edits);
  /// Makes an area as generated but for the edits, which must have been checked.
  Changed show(const Edits& edits, Rect area);
  /// The same for the surroundings alone.
  void show_around(const Edits& edits, Rect area);
  /// The bounds of the surroundings, or else of the map.
  Rect outer_bounds() const;

 private:
  void show_cell(Cell cell, const CellEdit& edit, Changed& changed);

  bool partial_;
  /// By row and column. A tree never stops to rehash.
  std::map<std::pair<int, int>, Original> originals_;
  /// Sorted by place. Made on first use.
  std::optional<std::vector<IndexedPoint>> points_;
  /// By slot, the layers that were swept, as generated.
  std::unordered_map<std::size_t, Points> generated_;
  std::vector<bool> unswept_;
  /// Other windows may share the surroundings, so changes go to a copy.
  std::unique_ptr<EditedMap> around_;
};

}  // namespace mapstage
