// Where evenly spaced things may go, and the sampling that spaces them.
#pragma once

#include <functional>

#include "mapstage/count.hpp"
#include "mapstage/placing.hpp"
#include "mapstage/selection.hpp"
#include "mapstage/spread.hpp"

namespace mapstage {

/// The settings that `scatter` and `prefab` share.
class Sites {
 public:
  /// `spacing` is the default.
  Sites(Declaration& declare, int spacing);

  /// Lets the stage run in an endless world. Each thing lies within `shape`, from its cell.
  void declare_reach(Declaration& declare, Rect shape, bool blocks);

  /// The free cells that a thing may cover.
  Mask allowed(const Run& run, const Ground& ground) const;

  /// Calls `place` with cells of `sites`, which lie in the playing area, in random order, leaving
  /// out those within the spacing of one that it took.
  void fill(Run& run, Mask sites, const std::function<bool(Cell)>& place) const;

 private:
  void clear_round(Cell cell, Mask& sites) const;
  void fill_exactly(Run& run, Mask& sites, const std::function<bool(Cell)>& place) const;
  void fill_all(Run& run, Mask& sites, const std::function<bool(Cell)>& place) const;

  double spacing_;
  double chance_;
  std::optional<Count> count_;
  /// What must hold on every cell of a thing, and on the cell where it is put.
  std::vector<Selection> covered_;
  std::vector<Selection> anchor_;
  int clearance_ = 0;
  /// By distance along y, how far along x the cells are too close to a thing.
  std::vector<int> disc_;
  Spread spread_;
};

}  // namespace mapstage
