// The layers of a Tiled map that is being read, and the cells that they cover.
#pragma once

#include "mapstage/map_context.hpp"
#include "tiled/layer_data.hpp"
#include "tiled/objects.hpp"

namespace mapstage::tiled {

struct Layout {
  /// Takes the layers out of their groups, handing each its group's offset, opacity and
  /// visibility. Throws ConfigError for a map that is not orthogonal or is past a limit.
  /// `late_objects` are those that a writer has not put into the tree.
  Layout(Node map, const std::string& path, std::size_t late_objects = 0);

  /// The tile and object layers, bottom first.
  std::vector<Node> layers;
  /// In Tiled's cells: the whole of a finite map, or all that is drawn on an infinite one.
  Rect extent;
  Frame frame;
  PixelGrid grid;
  /// Whether Mapstage wrote the map.
  bool ours = false;

  /// A tile layer's cells over the extent, row by row.
  std::vector<Gid> cells(Node layer) const;

 private:
  void collect(Node group);
  Rect drawn_extent(const std::string& path) const;

  bool infinite_ = false;
  std::size_t groups_ = 0;
};

/// Throws OutputError if `text`, which was written from `map` and `late_objects` more objects, is
/// past a limit of the reader.
void check_readable_map(Node map, std::size_t late_objects, std::string_view text);

/// Calls `read`, naming the layer in the ConfigError that it throws.
void in_layer(Node layer, const std::function<void()>& read);

/// A property that holds JSON text; null if there is none.
Value json_property(Node node, std::string_view name);

}  // namespace mapstage::tiled
