// A part of a world that is kept in memory, and from which chunks are cut.
#pragma once

#include "mapstage/edits.hpp"
#include "painter.hpp"

namespace mapstage::godot {

/// A window of an endless world, or the whole of a finite map. Any thread may make it, and then
/// hand it to the one that uses it.
class Block {
 public:
  /// The map is as generated.
  explicit Block(MapContext map);

  /// Makes the changes of a list, which must outlive the block. Call it before anything below.
  void open(Edits& edits, std::shared_ptr<const Arts> arts);

  MapContext& map() { return map_; }
  MapEditor& editor() { return *editor_; }
  /// Throws ConfigError if meanings have no tile.
  Painter& painter();
  /// The painter as it last was, which will do to ask what art there is.
  const Painter& artist() { return painter_ ? *painter_ : painter(); }
  /// Call it after the map's cells or legends have changed. Many changes cost one repainting.
  void repaint() { is_painted_ = false; }

  /// Calls `visit` for the points of a layer that lie in `area` and are not removed, row by row.
  /// One that is marked as destroyed has that property.
  void for_each_point(const std::string& layer, Rect area,
                      const std::function<void(const Point&, int nth)>& visit) const;

 private:
  MapContext map_;
  /// By layer, as generated, in reading order.
  std::map<std::string, Points> points_;
  const Edits* edits_ = nullptr;
  std::shared_ptr<const Arts> arts_;
  std::unique_ptr<MapEditor> editor_;
  std::optional<Painter> painter_;
  bool is_painted_ = false;
};

}  // namespace mapstage::godot
