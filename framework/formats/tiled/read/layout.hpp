// The layers of a Tiled map that is being read, and the cells that they cover.
#pragma once

#include "mapstage/map_context.hpp"
#include "tiled/layer_data.hpp"
#include "tiled/objects.hpp"

namespace mapstage::tiled {

struct Layout {
  /// Throws ConfigError for a map that is neither orthogonal nor isometric, or is past a limit.
  /// `late_objects` are those that a writer has not put into the tree.
  Layout(Node map, const std::string& path, std::size_t late_objects = 0);

  /// The tile and object layers, bottom first, but for the planes that are only to be seen.
  std::vector<Node> layers;
  /// In Tiled's cells: the whole of a finite map, or all that is drawn on an infinite one.
  Rect extent;
  Frame frame;
  PixelGrid grid;
  /// Where the box of the cell (0, 0) starts on Tiled's screen.
  Position origin;
  /// Whether Mapstage wrote the map.
  bool ours = false;

  /// A tile layer's cells over the extent, row by row.
  std::vector<Gid> cells(Node layer) const;

 private:
  void collect(Node group);
  Rect drawn_extent(const std::string& path) const;

  bool infinite_ = false;
  /// 1 if the file has a further column and row, for shifted planes.
  int rim_ = 0;
  std::size_t groups_ = 0;
  std::size_t layer_count_ = 0;
};

/// Throws OutputError if `text`, which was written from `map` and `late_objects` more objects, is
/// past a limit of the reader.
void check_readable_map(Node map, std::size_t late_objects, std::string_view text);

/// Calls `read`, naming the layer in the ConfigError that it throws.
void in_layer(Node layer, const std::function<void()>& read);

/// A property that holds JSON text; null if there is none.
Value json_property(Node node, std::string_view name);

}  // namespace mapstage::tiled
