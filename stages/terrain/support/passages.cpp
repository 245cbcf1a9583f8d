// A minimum spanning tree of the pieces, by Kruskal's algorithm over the places where their
// Voronoi regions meet (Mehlhorn, 1988). The regions grow only as far as is needed: the largest
// piece never grows, and any other stops once it is joined to it.
#include "terrain/support/passages.hpp"

#include <fmt/core.h>

#include <boost/pending/disjoint_sets.hpp>
#include <map>

#include "mapstage/path_finder.hpp"
#include "mapstage/shapes.hpp"
#include "terrain/support/pieces.hpp"

namespace mapstage::stages {
namespace {

/// A cell that a piece has reached. It has no initialisers, so that memory for the cells that no
/// piece reaches is never touched.
struct Claim {
  std::uint32_t piece;
  std::uint32_t cost : 30;
  /// The step that led here.
  std::uint32_t side : 2;
};

struct Memory {
  std::unique_ptr<Claim[]> claims;
  std::int64_t size = 0;
};

class Search {
 public:
  /// Passages stay `within` a rectangle whose top left cell is (0, 0).
  Search(const Run& run, const Mask& open, const Pieces& pieces, Rect within, const Field* cost)
      : run_(run),
        open_(open),
        within_(within),
        cost_(cost),
        main_(pieces.largest()),
        apart_(pieces.count()),
        sets_(pieces.count()),
        claimed_(open.bounds()),
        passages_(open.bounds()) {
    Memory& memory = run.scratch<Memory>();
    if (memory.size < within.area()) {
      memory = {std::make_unique_for_overwrite<Claim[]>(std::size_t(within.area())), within.area()};
    }
    claims_ = memory.claims.get();
    claim_shores(pieces);
  }

  Mask find() && {
    while (apart_ > 1) {
      run_.checkpoint();
      Turn& turn = agenda_.begin()->second;
      for (const Cell cell : turn.cells) spread_from(cell);
      for (const auto& [a, b] : turn.meetings) unite(a, b);
      agenda_.erase(agenda_.begin());
    }
    return std::move(passages_);
  }

 private:
  /// What is due at one cost.
  struct Turn {
    std::vector<Cell> cells;
    /// Neighbours that different pieces have reached.
    std::vector<std::pair<Cell, Cell>> meetings;
  };

  Claim& at(Cell cell) { return claims_[std::ptrdiff_t{cell.y} * within_.width + cell.x]; }
  /// For a cell that is claimed or open. Open cells with no claim are the main piece's.
  Claim claim_of(Cell cell) { return claimed_.test_near(cell) ? at(cell) : Claim{main_, 0, 0}; }

  void claim(Cell cell, Claim claim) {
    at(cell) = claim;
    claimed_.set(cell);
    agenda_[claim.cost].cells.push_back(cell);
  }

  void claim_shores(const Pieces& pieces) {
    Mask rock = mask_of(within_, open_.bounds());
    rock -= open_;
    Mask shore;
    shore.assign_beside(rock, open_);
    for (const Pieces::Stretch& stretch : pieces.stretches) {
      if (stretch.piece == main_) continue;
      for (Cell cell = stretch.first; cell.x < stretch.rect().right(); ++cell.x) {
        if (shore.test_near(cell)) claim(cell, {stretch.piece, 0, 0});
      }
    }
  }

  void spread_from(Cell cell) {
    const Claim here = at(cell);
    const std::size_t set = sets_.find_set(here.piece);
    if (set == sets_.find_set(main_)) return;
    const unsigned open = open_.sides(cell);
    const unsigned taken = open | claimed_.sides(cell);
    // From a shore, open neighbours are the same piece.
    for (unsigned sides = here.cost == 0 ? ~open & 15 : 15; sides != 0; sides &= sides - 1) {
      const auto side = unsigned(std::countr_zero(sides));
      const Cell next = cell + steps[side];
      if ((taken >> side & 1) != 0) {
        const Claim there = claim_of(next);
        if (there.piece != here.piece && sets_.find_set(there.piece) != set)
          agenda_[here.cost + there.cost].meetings.emplace_back(cell, next);
      } else if (within_.contains(next)) {
        // The price depends on the cell alone, so the first to reach it has the cheapest way.
        const int price = cost_ ? std::clamp(cost_->get(next), 1, max_cell_cost) : 1;
        claim(next, {here.piece, here.cost + std::uint32_t(price), side});
      }
    }
  }

  void unite(Cell a, Cell b) {
    const std::size_t set_a = sets_.find_set(claim_of(a).piece);
    const std::size_t set_b = sets_.find_set(claim_of(b).piece);
    if (set_a == set_b) return;
    sets_.link(set_a, set_b);
    --apart_;
    for (Cell cell : {a, b}) {
      for (; !open_.test_near(cell); cell = cell - steps[at(cell).side]) passages_.set(cell);
    }
  }

  const Run& run_;
  const Mask& open_;
  const Rect within_;
  const Field* cost_;
  const std::uint32_t main_;
  std::size_t apart_;
  boost::disjoint_sets_with_storage<> sets_;
  Claim* claims_ = nullptr;
  Mask claimed_;
  Mask passages_;
  std::map<std::uint32_t, Turn> agenda_;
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
  if (width_ > 1) {
    const Pieces pieces(ground);
    std::vector<bool> roomy = pieces.touching(places_for(square(), ground, area));
    for (const Pieces::Stretch& stretch : pieces.stretches) {
      if (!roomy[stretch.piece]) make_room(run, ground, stretch.first);
      roomy[stretch.piece] = true;
    }
    if (also) also(ground);
  }
  // The search is among the places for the square's top left cell. A wide passage beside a narrow
  // crack can make a new such place that is not yet joined, which takes another round.
  const Rect corners{0, 0, area.width - width_ + 1, area.height - width_ + 1};
  do {
    const Mask places = places_for(square(), ground, area);
    const Pieces pieces(places);
    if (pieces.count() <= 1) return;
    Mask passages = Search(run, places, pieces, corners, run[cost_]).find();
    smear(passages, {width_ - 1, width_ - 1});
    ground |= passages;
    if (also) also(ground);
  } while (width_ > 1);
}

}  // namespace mapstage::stages
