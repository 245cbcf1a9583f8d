#include <fmt/format.h>

#include "mapstage/parallel.hpp"
#include "support/catch.hpp"
#include "support/plain.hpp"

using namespace mapstage;
using namespace mapstage::test;

namespace {

auto hash_on(int threads, const Pipeline& pipeline) {
  const ThreadLimit limit(threads);
  return hash_map(pipeline.run(1));
}

}  // namespace

TEST_CASE("a large map is the same on any number of threads") {
  // A half of this, as `symmetry` copies, is just large enough to be shared.
  constexpr Size size{770, 701};
  STATIC_REQUIRE(size.width * size.height / 2 >= least_shared_cells);
  for (const std::string& config : builtin_configs()) {
    if (pipeline_of(config).frame().endless) continue;
    INFO(config);
    const Pipeline pipeline =
        pipeline_of(config, {fmt::format("parameters.size=[{},{}]", size.width, size.height)});
    CHECK(hash_on(1, pipeline) == hash_on(3, pipeline));
  }
}

TEST_CASE("fields, chances and mirrors are the same on any number of threads") {
  const auto [size, mode] =
      GENERATE(std::pair(Size{1031, 1031}, "quarter_turns"), std::pair(Size{16001, 35}, "rotate"));
  const std::string stages = R"(
      {use: noise, ridged: true},
      {use: biomes, biomes: [{tile: water, max: {height: 200}}, {tile: grass, cost: 2}]},
      {use: field, value: height * y / (x + 1)},
      {use: paint, tile: sand, where: field > height / 2 and chance(height / 999)},
      {use: border})";
  const Pipeline pipeline = staged(size, stages + ", {use: symmetry, mode: " + mode + "}");
  CHECK(hash_on(1, pipeline) == hash_on(5, pipeline));
}
