#pragma once

#include <algorithm>
#include <ctime>

#include "mapstage/parallel.hpp"

namespace mapstage::bench {

/// The least CPU time that `work` takes on one thread in so many tries, in milliseconds.
template <class Work>
double best_ms(int tries, Work work) {
  const ThreadLimit limit(1);
  double best = 1e18;
  for (int i = 0; i < tries; ++i) {
    const std::clock_t start = std::clock();
    work();
    best = std::min(best, 1000.0 * double(std::clock() - start) / CLOCKS_PER_SEC);
  }
  return best;
}

}  // namespace mapstage::bench
