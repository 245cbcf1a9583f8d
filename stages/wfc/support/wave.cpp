#include "wfc/support/wave.hpp"

#include <algorithm>
#include <numeric>

namespace mapstage::stages::wfc {

void Wave::fill(std::span<const Word> patterns) {
  usual = table.add(patterns);
  for (int y = 0; y < surface.size.height; ++y) std::fill_n(&at({0, y}), surface.size.width, usual);
}

std::vector<std::uint32_t> Wave::homes() const {
  if (!surface.joins_x && !surface.joins_y) return {};
  std::vector<std::uint32_t> homes(sets.size());
  std::iota(homes.begin(), homes.end(), 0);
  const auto [width, height] = surface.size;
  const auto join = [&](Cell beyond) { homes[index(beyond)] = index(surface.wrapped(beyond)); };
  for (int x = 0; x < width; ++x) {
    join({x, -1});
    join({x, height});
  }
  for (int y = 0; y < height; ++y) {
    join({-1, y});
    join({width, y});
  }
  return homes;
}

}  // namespace mapstage::stages::wfc
