// Sharing the work on one large map among the cores. The result never depends on how many there
// are.
#pragma once

#include <cstddef>
#include <functional>

#include "mapstage/geometry.hpp"

namespace mapstage {

/// How many threads may share the work that this thread starts. Without a `ThreadLimit`, it is
/// one for each core. The threads of a batch divide the batch's number among them.
int thread_limit();

/// Sets `thread_limit` for this thread, as long as it lives.
class ThreadLimit {
 public:
  explicit ThreadLimit(int threads);
  ThreadLimit(const ThreadLimit&) = delete;
  ThreadLimit& operator=(const ThreadLimit&) = delete;
  ~ThreadLimit();

 private:
  int before_;
};

/// Calls `work` with each index below `count`, on any of the threads. If calls throw, the exception
/// of the lowest index is thrown again. Starting a thread takes about 50 µs.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work);

/// An area with fewer cells is not worth a second thread, at about a nanosecond a cell.
inline constexpr std::int64_t least_shared_cells = 1 << 18;

/// Cuts `area` into bands of whole rows, and calls `work(Rect)` with each, on any of the threads.
/// No two rows of a layer share memory, so each call may write to its own rows.
template <class Work>
void for_each_band(Rect area, const Work& work) {
  if (area.area() < least_shared_cells) return work(area);
  const int bands = std::min(thread_limit(), area.height);
  parallel_for(std::size_t(bands), [&](std::size_t band) {
    const auto top = [&](std::size_t index) {
      return int(area.height * std::int64_t(index) / bands);
    };
    work(Rect{area.x, area.y + top(band), area.width, top(band + 1) - top(band)});
  });
}

}  // namespace mapstage
