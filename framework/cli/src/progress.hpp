// Showing how far a long run has come.
#pragma once

#include <chrono>

#include "mapstage/survey.hpp"

namespace mapstage::cli {

/// A bar on standard error, shown on a terminal once the work has lasted a moment.
class Progress {
 public:
  /// `total` counts maps.
  explicit Progress(double total);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { erase(); }

  /// For one thread at a time.
  void advance(double maps);

 private:
  using Clock = std::chrono::steady_clock;
  void erase();

  double total_;
  double done_ = 0;
  bool enabled_;
  bool visible_ = false;
  Clock::time_point start_ = Clock::now();
  Clock::time_point drawn_ = start_;
};

/// A survey that shows its progress, and that Ctrl-C ends in good order. A second Ctrl-C ends the
/// program. `maps_a_seed` is for the rate shown.
class WatchedSurvey {
 public:
  WatchedSurvey(SeedRange seeds, int jobs, double maps_a_seed = 1);

  const Survey& survey() const { return survey_; }

 private:
  Progress progress_;
  Survey survey_;
};

}  // namespace mapstage::cli
