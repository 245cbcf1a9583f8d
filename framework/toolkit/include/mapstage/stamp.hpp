// A drawing in each of the ways that it may be turned.
#pragma once

#include "mapstage/grid_file.hpp"
#include "mapstage/placing.hpp"

namespace mapstage {

/// The character of a cell that a piece leaves as it is, but keeps clear of other things.
inline constexpr std::string_view clear_key = ".";

/// One way that a piece lies. Offsets count from its middle cell.
struct Pose {
  Rect rect;
  /// Row by row.
  std::vector<Part> parts;
  /// The offsets of the parts nearest to its corners, which are the likeliest not to fit.
  std::array<Cell, 4> corners{};
  /// For each part, its index among the drawing's symbols.
  std::vector<std::uint16_t> symbols;
};

/// The poses that differ from each other, but for those that would lay a large thing on its side.
/// Throws ConfigError for a drawing that could never be placed rightly.
std::vector<Pose> poses_of(const Grid& grid, const Meanings& meanings, bool rotate, bool mirror);

/// The largest margin round the middle cell that the pose covers whole; -1 if not even that cell.
int solid_margin(const Pose& pose);

}  // namespace mapstage
