#include <fmt/format.h>

#include "mapstage/parallel.hpp"
#include "support/catch.hpp"
#include "support/maps.hpp"

using namespace mapstage;
using namespace mapstage::test;

TEST_CASE("a large map is the same on any number of threads") {
  // A half of this, as `symmetry` copies, is just large enough to be shared.
  constexpr Size size{770, 701};
  STATIC_REQUIRE(size.width * size.height / 2 >= least_shared_cells);
  for (const std::string& config : builtin_configs()) {
    if (pipeline_of(config).frame().endless) continue;
    INFO(config);
    const Pipeline pipeline =
        pipeline_of(config, {fmt::format("parameters.size=[{},{}]", size.width, size.height)});
    const auto hash_on = [&](int threads) {
      const ThreadLimit limit(threads);
      return hash_map(pipeline.run(1));
    };
    CHECK(hash_on(1) == hash_on(3));
  }
}
