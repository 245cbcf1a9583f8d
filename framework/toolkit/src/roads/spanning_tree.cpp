// Prim's algorithm (1957), which looks only at the cells within some reach of the tree, and doubles
// the reach whenever there are none. Ties go to the first cell, and to the first that joined.
#include <cmath>
#include <functional>
#include <queue>
#include <tuple>

#include "plan.hpp"

namespace mapstage {
namespace {

class TreeGrower {
 public:
  explicit TreeGrower(std::span<const Cell> cells)
      : cells_(cells), extent_(bounding_rect(cells)), nearest_(cells.size()) {
    reach_ = 1 + int(std::sqrt(double(extent_.area()) / double(cells.size())));
    join(0);
  }

  /// There must be a cell left to join.
  std::pair<std::size_t, std::size_t> next_edge() {
    while (true) {
      while (queue_.empty()) widen_reach();
      const std::size_t cell = queue_.top().second;
      queue_.pop();
      if (nearest_[cell].distance == in_tree) continue;
      join(cell);
      return {cell, nearest_[cell].cell};
    }
  }

 private:
  static constexpr std::int64_t in_tree = -1;

  /// A cell's nearest in the tree. Distances are squared.
  struct Nearest {
    std::size_t cell = 0;
    std::int64_t distance = INT64_MAX;
  };
  /// A cell's band of rows, which is as high as the reach; its x; and its index.
  using Listed = std::tuple<int, int, std::size_t>;
  using Queued = std::pair<std::int64_t, std::size_t>;

  int band_of(Cell cell) const { return (cell.y - extent_.y) / reach_; }

  void join(std::size_t cell) {
    nearest_[cell].distance = in_tree;
    tree_.push_back(cell);
    look_round(cell);
  }

  void look_round(std::size_t from) {
    const Cell here = cells_[from];
    for (int band = band_of(here) - 1; band <= band_of(here) + 1; ++band) {
      const Listed end{band, here.x + reach_ + 1, 0};
      for (auto each = std::ranges::lower_bound(waiting_, Listed{band, here.x - reach_, 0});
           each != waiting_.end() && *each < end; ++each) {
        const std::size_t cell = std::get<2>(*each);
        const std::int64_t distance = squared_distance(here, cells_[cell]);
        if (distance > std::int64_t{reach_} * reach_ || distance >= nearest_[cell].distance)
          continue;
        nearest_[cell] = {from, distance};
        queue_.emplace(distance, cell);
      }
    }
  }

  void widen_reach() {
    reach_ *= 2;
    waiting_.clear();
    for (std::size_t cell = 0; cell < cells_.size(); ++cell) {
      if (nearest_[cell].distance != in_tree)
        waiting_.emplace_back(band_of(cells_[cell]), cells_[cell].x, cell);
    }
    std::ranges::sort(waiting_);
    for (const std::size_t cell : tree_) look_round(cell);
  }

  std::span<const Cell> cells_;
  Rect extent_;
  int reach_ = 1;
  std::vector<Nearest> nearest_;
  /// In the order of joining.
  std::vector<std::size_t> tree_;
  /// Sorted. These are the cells that were not in the tree when the reach last grew.
  std::vector<Listed> waiting_;
  std::priority_queue<Queued, std::vector<Queued>, std::greater<>> queue_;
};

}  // namespace

std::vector<std::pair<std::size_t, std::size_t>> spanning_tree(const Run& run,
                                                               std::span<const Cell> cells) {
  std::vector<std::pair<std::size_t, std::size_t>> edges;
  if (cells.empty()) return edges;
  TreeGrower grower(cells);
  while (edges.size() + 1 < cells.size()) {
    run.checkpoint();
    edges.push_back(grower.next_edge());
  }
  return edges;
}

}  // namespace mapstage
