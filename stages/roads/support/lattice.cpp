#include "roads/support/lattice.hpp"

#include <limits>

namespace mapstage::stages {
namespace {

void spread_lines(std::vector<int>& lines, int first, int length, int spacing) {
  const int gaps = (length - 1) / spacing;
  lines.assign(1, gaps == 0 ? first + length / 2 : first);
  for (int i = 1; i <= gaps; ++i) lines.push_back(first + i * (length - 1) / gaps);
}

std::optional<Cell> open_cell_near(const Mask& open, Cell cell) {
  constexpr std::array<Cell, 9> offsets{
      {{0, 0}, {1, 0}, {0, 1}, {1, 1}, {-1, 0}, {0, -1}, {-1, -1}, {1, -1}, {-1, 1}}};
  for (const Cell offset : offsets) {
    if (open.test(cell + offset)) return cell + offset;
  }
  return std::nullopt;
}

}  // namespace

void Lattice::spread(const Road& road, int spacing) {
  const Rect area = road.area();
  spread_lines(xs_, area.x, area.width, spacing);
  spread_lines(ys_, area.y, area.height, spacing);
  const std::size_t stride = xs_.size() + 2;
  offsets_ = {-int(stride), 1, int(stride), -1};
  cells_.assign(stride * (ys_.size() + 2), std::nullopt);
  for (std::size_t row = 0; row < ys_.size(); ++row) {
    for (std::size_t column = 0; column < xs_.size(); ++column) {
      cells_[(row + 1) * stride + column + 1] =
          open_cell_near(road.open(), {xs_[column], ys_[row]});
    }
  }
}

std::optional<int> Lattice::nearest(Cell to) const {
  std::optional<int> best;
  int least = std::numeric_limits<int>::max();
  for (int node = 0; node < size(); ++node) {
    if (!present(node) || manhattan(cell(node), to) >= least) continue;
    least = manhattan(cell(node), to);
    best = node;
  }
  return best;
}

}  // namespace mapstage::stages
