// A map that a game changes and walks on.
#pragma once

#include "mapstage/walking.hpp"
#include "retiler.hpp"

namespace mapstage::godot {

// What a script's changes do to a map or to a part of a world. The painter says what art there is.
// Each throws ConfigError, and has then changed nothing.

Changed put_meaning(MapEditor& editor, const MapContext& map, const Painter& painter,
                    const std::string& layer, Cell cell, const std::string& meaning, int variant);
Changed block_or_open(MapEditor& editor, const Painter& painter, Cell cell, bool blocked);
Changed remove_points(MapEditor& editor, const std::string& layer, Cell cell);
Edits load_changes(const Variant& saved, std::uint64_t fingerprint, const Painter& painter);

/// Each change takes the TileMapLayers as the Painter does, and gives a Dictionary with what the
/// scripts have yet to do. It has "areas", an Array of rectangles round the changed cells, and
/// where needed "set_up" and "refill" (see Retiler), and "removed" and "returned", which list
/// points as [layer, cell, nth].
class Play {
 public:
  /// The map must be as generated. Both must outlive it. A map that is only shown pays nothing.
  Play(MapContext& map, Painter& painter) : map_(map), painter_(painter), editor_(map, edits_) {}

  Variant set_cell(const Variant& nodes, const std::string& layer, Cell cell,
                   const std::string& meaning, int variant);
  Variant set_blocked(const Variant& nodes, Cell cell, bool blocked);
  /// Removes each of a layer's points on the cell.
  Variant remove_point(const Variant& nodes, const std::string& layer, Cell cell);
  Variant apply_changes(const Variant& nodes, const Variant& saved);
  void mark_destroyed(const PointKey& point);
  Variant get_changes();

  /// Of the map as it was generated.
  std::uint64_t hash() const { return has_begun_ ? edits_.fingerprint() : fingerprint_of(map_); }
  Rect footprint(Cell cell) { return editor_.footprint(cell); }
  /// Call it before reading points.
  void sweep_points() { editor_.sweep_points(); }
  Walking& walking() { return walking_ ? *walking_ : walking_.emplace(map_); }

 private:
  void begin();
  MapEditor& tile_editor();
  Variant show(const Variant& nodes, const Changed& changed);

  MapContext& map_;
  Painter& painter_;
  Edits edits_;
  MapEditor editor_;
  /// Whether `edits_` has the map's fingerprint.
  bool has_begun_ = false;
  std::optional<Retiler> retiler_;
  std::optional<Walking> walking_;
};

}  // namespace mapstage::godot
