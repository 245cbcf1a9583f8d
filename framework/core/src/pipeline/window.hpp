// One plot of a map as a map of its own, and the way back.
#pragma once

#include <map>

#include "item_index.hpp"
#include "mapstage/pipeline.hpp"

namespace mapstage {

/// Keeps its memory from plot to plot.
class Window {
 public:
  // These two go round the plots of one step.
  void begin() { indexes_.clear(); }
  void end(MapContext& whole) const;

  /// Copies what `step` needs to see of `whole`.
  void open(const MapContext& whole, const Plot& plot, const Step& step);
  /// Copies the plot's cells back.
  void close(MapContext& whole, const Step& step);

  /// Clears the plot to bare, open ground. Ways stay, since their routes go on outside.
  void clear();
  /// Moves the points and regions that `step` created from a map of this size to their places here.
  void fit(const Step& step, Size from);

  MapContext& map() { return map_; }
  /// The plot's cells, with the bounds of `map`.
  const Mask& cells() const { return cells_; }
  /// Where (0, 0) lies on the whole map.
  Cell origin() const { return origin_; }
  /// A plot of `map` as a plot of the whole map.
  Plot outside(const Plot& inner) const;

 private:
  /// The playing area of `map`, on the whole map.
  Rect box() const { return map_.frame().area().moved(origin_); }

  template <class Data>
  void copy_in(const Data& from, Data& to, std::size_t slot);
  template <ItemList Items>
  void copy_items_out(const Items& from, Items& to, std::size_t slot, bool wholly);
  void copy_out(const Mask& from, Mask& to) const;
  void copy_out(const Tiles& from, Tiles& to) const;
  void copy_out(const Field& from, Field& to) const;
  void copy_out(const Records& from, Records& to) const;

  /// Null where a pass over all will do. Within a step, a layer that is indexed stays so, since it
  /// loses no item before `end`.
  template <ItemList Items>
  ItemIndex* index_of(const Items& items, std::size_t slot);

  /// By slot.
  std::map<std::size_t, ItemIndex> indexes_;
  Rect whole_bounds_;
  MapContext map_;
  Mask cells_;
  Cell origin_;
  bool alone_ = false;
};

}  // namespace mapstage
