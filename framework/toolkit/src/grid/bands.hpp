// Work on every cell of a large map that all cores share, and that the host can still cancel.
#pragma once

#include "mapstage/parallel.hpp"

namespace mapstage {

/// `for_each_band`, with a call of `checkpoint` before every million cells a thread. That comes
/// from the calling thread, since a host need not expect it from any other.
template <class Checkpoint, class Work>
void for_each_band(Rect area, const Checkpoint& checkpoint, const Work& work) {
  const int rows =
      int(4 * least_shared_cells / std::max(area.width, 1) + 1) * std::min(thread_limit(), 64);
  for (int y = area.y; y < area.bottom(); y += rows) {
    checkpoint();
    for_each_band(Rect{area.x, y, area.width, std::min(rows, area.bottom() - y)}, work);
  }
}

}  // namespace mapstage
