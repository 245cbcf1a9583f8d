// Copies one half of the playing area onto the other, for each kind of layer.
#pragma once

#include "mapstage/layers.hpp"

namespace mapstage {

/// Cells that are their own image belong to the source half. What lies outside the playing area is
/// left alone.
class Mirror {
 public:
  /// With both flips it is a half turn. The source is the half that holds `inside`.
  Mirror(const Frame& frame, bool flips_x, bool flips_y, Cell inside);

  Cell image(Cell cell) const {
    return {flips_x_ ? area_.width - 1 - cell.x : cell.x,
            flips_y_ ? area_.height - 1 - cell.y : cell.y};
  }
  /// `mask` must hold no cell outside the playing area.
  Mask image(const Mask& mask) const;

  /// The half that is overwritten.
  const Mask& target() const { return target_; }
  /// The cells on both sides of the line where the halves meet.
  Mask seam() const;

  void apply(Mask& mask) const;
  void apply(Tiles& tiles) const;
  void apply(Field& field) const;
  /// Those in the source half stay, each followed by its image.
  void apply(Points& points) const;
  /// The same. A path that leaves the source half is dropped.
  void apply(Paths& paths) const;
  /// The same. A region that leaves the source half is cut there, and joins its image if the two
  /// make a rectangle.
  void apply(Regions& regions) const;

 private:
  Rect image(Rect rect) const {
    return Rect::spanning(image(Cell{rect.x, rect.y}),
                          image(Cell{rect.right() - 1, rect.bottom() - 1}));
  }
  /// The part of a row that is overwritten.
  Rect target_in(int y) const;

  Rect area_;
  bool flips_x_;
  bool flips_y_;
  /// Whether the halves are left and right, and whether the source is the right or bottom one.
  bool side_by_side_;
  bool from_far_half_;
  Mask source_;
  Mask target_;
};

}  // namespace mapstage
