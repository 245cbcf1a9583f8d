// Seeds on which a stage fails.
#include "support/plain.hpp"

namespace mapstage::test {
namespace {

const std::string parted = "extends: battle_tank\nstages: [{use: bsp, before: road}]\n";

std::string failure_of(const Pipeline& pipeline, int seed) {
  return error_of<GenerationError>([&] { pipeline.run(seed); });
}

}  // namespace

TEST_CASE("a failure leads to its cause") {
  CHECK_CONTAINS(failure_of(pipeline_from(parted), 5), "add connect before the road");
  CHECK_CONTAINS(
      failure_of(pipeline_of("battle_tank", {"parameters.cell_size=16", "towers.count=500"}), 1),
      "400 pixels are 25 cells");
}

TEST_CASE("max_attempts alone makes a failed seed again, and leaves the others") {
  const Pipeline once = pipeline_from(parted);
  const Pipeline patient = pipeline_from(parted + "max_attempts: 100");
  int failed = 0;
  for (int seed = 1; seed <= 20; ++seed) {
    const MapContext map = patient.run(seed);
    require_right(map, {.one_piece = false});
    if (failure_of(once, seed) == "no error") {
      CHECK(hash_map(map) == hash_map(once.run(seed)));
    } else {
      ++failed;
    }
  }
  CHECK(failed > 0);
  CHECK(failed < 20);
}

}  // namespace mapstage::test
