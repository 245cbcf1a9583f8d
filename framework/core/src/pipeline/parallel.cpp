#include "mapstage/parallel.hpp"

#include <algorithm>
#include <thread>
#include <utility>

#include "mapstage/batch.hpp"

namespace mapstage {
namespace {

/// 0 where no limit is set.
thread_local int limit_here = 0;

int core_count() {
#ifdef __EMSCRIPTEN__
  return 1;  // A browser starts a thread only once its starter has returned to the event loop.
#else
  static const int cores = std::max(1, int(std::thread::hardware_concurrency()));
  return cores;
#endif
}

}  // namespace

int thread_limit() { return limit_here > 0 ? limit_here : core_count(); }

ThreadLimit::ThreadLimit(int threads) : before_(std::exchange(limit_here, std::max(threads, 1))) {}

ThreadLimit::~ThreadLimit() { limit_here = before_; }

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work) {
  if (count == 0) return;
  run_batch({0, count - 1}, 1, thread_limit(), [&](SeedRange index, MapContext& /*unused*/) {
    work(std::size_t(index.first));
    return Delivery();
  });
}

}  // namespace mapstage
