// One plot of a map as a map of its own, and the way back.
#pragma once

#include <map>

#include "mapstage/pipeline.hpp"
#include "point_index.hpp"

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
  template <class Data>
  void copy_in(const Data& from, Data& to) const;
  template <class Data>
  void copy_out(const Data& from, Data& to, bool wholly) const;
  void copy_out(const Mask& from, Mask& to, bool wholly) const;
  void copy_out(const Tiles& from, Tiles& to, bool wholly) const;
  void copy_out(const Field& from, Field& to, bool wholly) const;

  /// Within a step, a layer that is indexed stays so, since it loses no point before `end`.
  bool is_indexed(const Layer& layer) const;
  /// The places of the plot's points in a layer of the whole map.
  std::vector<std::size_t> points_in(const MapContext& whole, std::size_t slot);

  /// By slot.
  std::map<std::size_t, PointIndex> indexes_;
  MapContext map_;
  Mask cells_;
  Cell origin_;
  bool alone_ = false;
};

}  // namespace mapstage
