// Where evenly spaced things may go, and the sampling that spaces them.
#pragma once

#include <functional>

#include "mapstage/placing.hpp"
#include "mapstage/selection.hpp"

namespace mapstage {

/// The settings that `scatter` and `prefab` share.
class Sites {
 public:
  /// `spacing` is the default.
  Sites(Declaration& declare, int spacing);

  /// The free cells that a thing may cover.
  Mask allowed(const Run& run, const Ground& ground) const;

  /// Offers cells of `sites`, which lie in the playing area, to `place` in random order, leaving
  /// out those within the spacing of one that it took.
  void fill(Run& run, Mask sites, const std::function<bool(Cell)>& place) const;

 private:
  struct Distance {
    Selection from;
    int cells = 0;

    Mask zone(const Run& run) const;
  };
  static std::vector<Distance> distances(Declaration& declare, const std::string& key,
                                         std::string_view help);

  void clear_round(Cell cell, Mask& sites) const;
  void fill_exactly(Run& run, Mask& sites, const std::function<bool(Cell)>& place) const;
  void fill_all(Run& run, Mask& sites, const std::function<bool(Cell)>& place) const;

  double spacing_;
  double chance_;
  std::optional<int> count_;
  std::optional<Selection> on_;
  std::vector<Distance> near_;
  std::vector<Distance> away_;
  int clearance_ = 0;
  /// By distance along y, how far along x the cells are too close to a thing.
  std::vector<int> disc_;
};

}  // namespace mapstage
