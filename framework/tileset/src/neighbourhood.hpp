// The cells round one, as bits and as Links.
#pragma once

#include <array>

#include "mapstage/tiles.hpp"
#include "mapstage/tileset.hpp"

namespace mapstage {

/// In the order of the bits of Links.
inline constexpr std::array<Cell, 8> compass{
    {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};

inline constexpr std::array<Links, 512> links_of_around = [] {
  std::array<Links, 512> table{};
  for (unsigned around = 0; around < table.size(); ++around) {
    for (std::size_t bit = 0; bit < compass.size(); ++bit) {
      if ((around & Mask::bit_around(compass[bit])) != 0) table[around] |= Links(1U << bit);
    }
  }
  return table;
}();

/// The ids of the 3×3 cells round one. Cells go by their bits in `Mask::around`.
class Neighbourhood {
 public:
  Neighbourhood(const Tiles& layer, Cell cell) : used(layer.used().around(cell)) {
    for (const Mask& plane : layer.planes()) planes_[count_++] = plane.around(cell);
  }

  TileId id(unsigned cell) const {
    unsigned code = 0;
    for (std::size_t i = 0; i < count_; ++i) code |= unsigned((planes_[i] & cell) != 0) << i;
    return (used & cell) != 0 ? TileId(code + 1) : no_tile;
  }
  /// Of the used cells, those with the id of this one.
  unsigned alike(unsigned cell) const {
    unsigned cells = used;
    for (std::size_t i = 0; i < count_; ++i)
      cells &= (planes_[i] & cell) != 0 ? planes_[i] : ~planes_[i];
    return cells;
  }

  const unsigned used;

 private:
  std::array<unsigned, 8 * sizeof(TileId)> planes_{};
  std::size_t count_ = 0;
};

}  // namespace mapstage
