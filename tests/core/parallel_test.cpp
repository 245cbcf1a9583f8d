#include "mapstage/parallel.hpp"

#include <atomic>

#include "mapstage/batch.hpp"
#include "support/catch.hpp"
#include "support/maps.hpp"

namespace mapstage::test {

TEST_CASE("bands cover each row once, on any number of threads") {
  for (const Rect area : {Rect{-3, 5, 700, 701}, Rect{0, 0, 1 << 18, 2}, Rect{2, 2, 9, 9}}) {
    for (const int threads : {1, 2, 7}) {
      const ThreadLimit limit(threads);
      std::vector<std::int64_t> cells(std::size_t(area.height));
      for_each_band(area, [&](Rect band) {
        for (int y = band.y; y < band.bottom(); ++y) cells[std::size_t(y - area.y)] += band.width;
      });
      CHECK(cells == std::vector<std::int64_t>(cells.size(), area.width));
    }
  }
}

TEST_CASE("the error of the lowest index comes out of parallel work") {
  const ThreadLimit limit(4);
  const auto work = [](std::size_t index) {
    if (index >= 5) throw ConfigError("index " + std::to_string(index));
  };
  CHECK_CONTAINS(error_of([&] { parallel_for(40, work); }), "index 5");
}

TEST_CASE("the threads of a batch divide its limit") {
  const auto limit_within = [](std::uint64_t seeds, int jobs) {
    std::atomic<int> seen = 0;
    run_batch({1, seeds}, 1, jobs, [&](SeedRange, MapContext&) {
      seen = thread_limit();
      return Delivery();
    });
    return seen.load();
  };
  const ThreadLimit limit(3);
  CHECK(limit_within(1, 6) == 6);
  CHECK(limit_within(2, 6) == 3);
  CHECK(limit_within(50, 6) == 1);
  CHECK(thread_limit() == 3);
}

}  // namespace mapstage::test
