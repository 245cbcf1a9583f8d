// A minimum spanning tree of the pieces, by Kruskal's algorithm over the places where their
// Voronoi regions meet (Mehlhorn, 1988). The regions grow only as far as is needed: the largest
// piece never grows, and any other stops once it is joined to it.
#include "mapstage/passages.hpp"

#include <fmt/format.h>
#include <hwy/cache_control.h>

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>
#include <map>

#include "mapstage/kept.hpp"
#include "mapstage/parallel.hpp"
#include "mapstage/path_finder.hpp"
#include "mapstage/pieces.hpp"
#include "mapstage/shapes.hpp"

namespace mapstage {
namespace {

/// The owners of cells that no piece has reached, and of the padding round the search.
constexpr std::uint32_t nobody = 0xffffffff;
constexpr std::uint32_t padding = nobody - 1;

/// How a piece reached a blocked cell. It has no initialisers, so that memory for the cells that no
/// piece reaches is never touched.
struct Label {
  std::uint32_t cost : 30;
  /// The last step.
  std::uint32_t side : 2;
};

struct Memory {
  std::size_t size = 0;
  std::unique_ptr<std::uint32_t[]> owners;
  std::unique_ptr<Label[]> labels;
};

/// Cells go by their index in a grid that has one cell of padding.
class Search {
 public:
  /// Passages stay `within` a rectangle whose top left cell is (0, 0).
  Search(const Run& run, const Mask& open, const Pieces& pieces, Rect within, const Field* cost)
      : run_(run),
        open_(open),
        cost_(cost),
        pitch_(within.width + 2),
        offsets_{-pitch_, 1, pitch_, -1},
        owners_(run.scratch<Memory>().owners),
        labels_(run.scratch<Memory>().labels),
        main_(pieces.largest()),
        set_count_(pieces.count()),
        sets_(pieces.count()),
        passages_(open.bounds()) {
    const auto size = std::size_t(within.grown(1).area());
    if (std::size_t& room = run.scratch<Memory>().size; room < size) {
      owners_ = std::make_unique_for_overwrite<std::uint32_t[]>(size);
      labels_ = std::make_unique_for_overwrite<Label[]>(size);
      room = size;
    }
    for_each_band(within.grown(1), [&](Rect band) {
      for (int y = band.y; y < band.bottom(); ++y) {
        std::uint32_t* row = &owners_[index_of({-1, y})];
        std::fill_n(row, pitch_, y < 0 || y == within.height ? padding : nobody);
        row[0] = row[pitch_ - 1] = padding;
      }
    });
    if (run.is_confined() || kept_cells(run.map())) {
      Mask allowed = run.area();
      mark(allowed, run, &KeptCells::barred, false);
      Mask outside = mask_of(within, open.bounds());
      const int width = run.frame().size.width - within.width + 1;
      outside -= places_for({0, 0, width, width}, allowed, run.frame().area());
      outside.for_each([&](Cell cell) { owners_[index_of(cell)] = padding; });
    }
    for (const Pieces::Run& each : pieces.runs)
      std::fill_n(&owners_[index_of(each.first)], each.length, each.piece);

    Mask blocked = mask_of(within, open.bounds());
    blocked -= open;
    Mask boundary;
    boundary.assign_beside(blocked, open);
    std::vector<int>& first = queue_[0].cells;
    boundary.for_each([&](Cell cell) {
      if (owners_[index_of(cell)] != main_) first.push_back(index_of(cell));
    });
  }

  Mask find() && {
    // Only a plot or kept cells can part pieces so that no passage joins them.
    while (set_count_ > 1 && !queue_.empty()) {
      run_.checkpoint();
      auto& [cost, bucket] = *queue_.begin();
      if (!bucket.cells.empty()) expand(bucket.cells, cost);
      for (const auto& [a, b] : bucket.bridges) unite(a, b);
      queue_.erase(queue_.begin());
    }
    return std::move(passages_);
  }

 private:
  /// What is due at one cost.
  struct Bucket {
    std::vector<int> cells;
    /// Neighbours that different pieces have reached.
    std::vector<std::pair<int, int>> bridges;
  };

  /// The cheapest bridge between two pieces that is in the queue.
  struct Best {
    std::uint64_t pieces = 0;
    std::uint32_t cost = 0;
  };

  int index_of(Cell cell) const { return (cell.y + 1) * pitch_ + cell.x + 1; }
  Cell cell_at(int index) const { return {index % pitch_ - 1, index / pitch_ - 1}; }

  void expand(const std::vector<int>& cells, std::uint32_t cost) {
    std::vector<int>& next = queue_[cost + 1].cells;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      // The cells lie all over the map, so most of the time would go on waiting for memory.
      const int soon = cells[std::min(i + 12, cells.size() - 1)];
      for (const int cell : {soon - pitch_, soon, soon + pitch_}) {
        hwy::Prefetch(&owners_[cell]);
        hwy::Prefetch(&labels_[cell]);
      }
      expand_cell(cells[i], cost, next);
    }
  }

  /// `next` holds the cells that are due at `cost` + 1.
  void expand_cell(int cell, std::uint32_t cost, std::vector<int>& next) {
    const std::uint32_t piece = owners_[cell];
    if (cost > 0 && sets_.find_set(piece) == main_) return;
    // Sorting the sides first spares most cells several unpredictable branches.
    unsigned unowned = 0;
    unsigned foreign = 0;
    for (unsigned side = 0; side < 4; ++side) {
      const std::uint32_t owner = owners_[cell + offsets_[side]];
      unowned |= unsigned{owner == nobody} << side;
      foreign |= (unsigned{owner < padding} & unsigned{owner != piece}) << side;
    }
    for (; unowned != 0; unowned &= unowned - 1) {
      // The price depends on the cell alone, so the first to reach it has the cheapest way.
      const auto side = unsigned(std::countr_zero(unowned));
      const int beside = cell + offsets_[side];
      const auto price =
          std::uint32_t(cost_ ? std::clamp(cost_->get(cell_at(beside)), 1, max_cell_cost) : 1);
      owners_[beside] = piece;
      labels_[beside] = {cost + price, side};
      (price == 1 ? next : queue_[cost + price].cells).push_back(beside);
    }
    for (; foreign != 0; foreign &= foreign - 1)
      add_bridge(cell, cost, cell + offsets_[std::size_t(std::countr_zero(foreign))]);
  }

  void add_bridge(int cell, std::uint32_t cost, int beside) {
    if (!open_.test_near(cell_at(beside))) cost += labels_[beside].cost;
    const auto [low, high] = std::minmax(owners_[cell], owners_[beside]);
    const std::uint64_t pieces = std::uint64_t{low} << 32 | high;
    // Two pieces meet all along their border. This remembers recent pairs; to forget one is safe.
    Best& best = best_[mix(pieces) % best_.size()];
    if (best.pieces == pieces && best.cost <= cost) return;
    best = {pieces, cost};
    queue_[cost].bridges.emplace_back(cell, beside);
  }

  void unite(int a, int b) {
    const std::size_t set_a = sets_.find_set(owners_[a]);
    const std::size_t set_b = sets_.find_set(owners_[b]);
    if (set_a == set_b) return;
    sets_.link(set_a, set_b);
    main_ = sets_.find_set(main_);
    --set_count_;
    for (int cell : {a, b}) {
      for (; !open_.test_near(cell_at(cell)); cell -= offsets_[labels_[cell].side])
        passages_.set(cell_at(cell));
    }
  }

  const Run& run_;
  const Mask& open_;
  const Field* cost_;
  const int pitch_;
  /// `steps`, as changes of index.
  const std::array<int, 4> offsets_;
  std::unique_ptr<std::uint32_t[]>& owners_;
  std::unique_ptr<Label[]>& labels_;
  /// The set that holds the largest piece.
  std::size_t main_;
  std::size_t set_count_;
  boost::disjoint_sets_with_storage<> sets_;
  std::array<Best, 1024> best_{};
  Mask passages_;
  std::map<std::uint32_t, Bucket> queue_;
};

}  // namespace

Passages::Passages(Declaration& declare)
    : width_(declare.setting("width", Integer{1, 64, "cells"}, 1,
                             "The width of passages. Necks narrower than this are widened, so that "
                             "a square unit of this size gets to every place where it fits.")),
      cost_(declare.reads_if_present<Field>("cost")) {
  const Size size = declare.frame().size;
  if (width_ > std::min(size.width, size.height)) {
    declare.reject("width",
                   fmt::format("passages {} cells wide do not fit a map of {}×{}: lower width, or "
                               "enlarge the map",
                               width_, size.width, size.height));
  }
}

void Passages::keep_width(int promised) {
  widened_ = promised > width_;
  width_ = std::max(width_, promised);
}

void Passages::make_room(const Run& run, Mask& ground, Cell cell) const {
  // The square ends short of the map's last row and column if it can, to leave an outer wall whole.
  const auto start = [&](int at, int side) {
    return std::max(0, std::min(at, std::max(side - 1, at + 1) - width_));
  };
  const Size size = run.frame().size;
  ground.fill({start(cell.x, size.width), start(cell.y, size.height), width_, width_});
}

void Passages::join(const Run& run, Mask& ground, const std::function<void(Mask&)>& also) const {
  const Rect area = run.frame().area();
  if (width_ > std::min(area.width, area.height))
    run.fail("no passage fits: lower width, or leave such parts out with a group's min_size");
  if (width_ > 1) {
    const Pieces pieces(ground);
    std::vector<bool> roomy = pieces.touching(places_for(square(), ground, area));
    for (const Pieces::Run& stretch : pieces.runs) {
      if (!roomy[stretch.piece]) make_room(run, ground, stretch.first);
      roomy[stretch.piece] = true;
    }
    if (also) also(ground);
  }
  mark(ground, run, &KeptCells::barred, false);
  // The search is among the places for the square's top left cell. A wide passage beside a narrow
  // crack can make a new such place that is not yet joined, which takes another round.
  const Rect corners{0, 0, area.width - width_ + 1, area.height - width_ + 1};
  const std::vector<Rect> spared = widened_ ? prefab_rects(run.map()) : std::vector<Rect>();
  do {
    const Mask places = open_places(ground, width_, area, spared);
    const Pieces pieces(places);
    if (pieces.count() <= 1) return;
    Mask passages = Search(run, places, pieces, corners, run[cost_]).find();
    if (is_empty(passages)) return;
    smear(passages, {width_ - 1, width_ - 1});
    ground |= passages;
    if (also) also(ground);
  } while (width_ > 1);
}

}  // namespace mapstage
