// Copies a half or a quarter of the playing area onto the rest, for each kind of layer.
#pragma once

#include "mapstage/layers.hpp"

namespace mapstage {

/// The first three have two parts, and the others four. Quarter turns need a square map.
enum class SymmetryMode { rotate, left_right, top_bottom, both_mirrors, quarter_turns };
inline constexpr std::array<std::string_view, 5> symmetry_mode_names{
    "rotate", "left_right", "top_bottom", "both_mirrors", "quarter_turns"};

/// Part 0 is the source, of which the other parts are images. It holds exactly one image of every
/// cell, and so the cells that are their own image. What lies outside the playing area is left
/// alone.
class Mirror {
 public:
  /// The source is the part that holds `inside`.
  Mirror(const Frame& frame, SymmetryMode mode, Cell inside);

  /// 2 or 4.
  std::size_t parts() const { return moves_.size(); }
  /// Where a cell goes when the source is laid on `part`. Two odd parts make an even one, so odd
  /// and even parts can be two teams.
  Cell image(Cell cell, std::size_t part) const;
  Rect image(Rect rect, std::size_t part) const;
  /// The image that lies in the source.
  Cell original(Cell cell) const;
  /// The cells and all their images. `mask` must hold no cell outside the playing area.
  Mask with_images(const Mask& mask) const;

  const Mask& source() const { return source_; }
  /// The parts that are overwritten.
  const Mask& target() const { return target_; }
  /// The cells on both sides of the lines where the parts meet.
  Mask seam() const;

  void apply(Mask& mask) const;
  void apply(Tiles& tiles) const;
  void apply(Field& field) const;
  /// Those in the source stay, each followed by its distinct images.
  void apply(Points& points) const;
  /// The same. A path that leaves the source is dropped.
  void apply(Paths& paths) const;
  /// The same. A region that leaves the source is cut there, and joins those of its images with
  /// which it makes a rectangle.
  void apply(Regions& regions) const;

 private:
  /// Swaps x and y first, and then flips.
  struct Move {
    bool swaps = false;
    bool flips_x = false;
    bool flips_y = false;
  };

  static std::vector<Move> moves_of(SymmetryMode mode);
  Mask image(const Mask& mask, std::size_t part) const;

  Rect area_;
  std::vector<Move> moves_;
  /// The half or quarter of the area that holds the source, with any middle row and column whole.
  Rect corner_;
  /// The source is these two: a block, and what it has of a middle row or column.
  std::array<Rect, 2> source_rects_;
  Mask source_;
  Mask target_;
};

}  // namespace mapstage
