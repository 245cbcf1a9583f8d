#include "support/catch.hpp"
#include "support/maps.hpp"

using namespace mapstage;
using namespace mapstage::test;

namespace {

/// The first row is on line 7.
std::string problem_of_rows(const std::vector<std::string>& rows, const std::string& more = "") {
  std::string yaml =
      "stages:\n  - use: parameters\n  - use: grass\n  - use: noise\n  - use: biomes\n    "
      "biomes:\n";
  for (const std::string& row : rows) yaml.append("      - {tile: ").append(row).append("}\n");
  return error_of([&] { pipeline_from(yaml + more); });
}

}  // namespace

TEST_CASE("a biome that can never match is an error at its row") {
  CHECK_CONTAINS(problem_of_rows({"grass", "sand, max: {height: 9}"}),
                 "test.yaml:8:16: stage biomes: biomes: row 2 (sand) can never match, since row 1 "
                 "takes all its cells first: move it above row 1");
  const std::vector<std::string> swapped{"sand, max: {height: 500}", "water, max: {height: 400}"};
  CHECK_CONTAINS(problem_of_rows(swapped), "row 2 (water) can never match");
  CHECK_CONTAINS(problem_of_rows({"sand, min: {height: 6}, max: {height: 5}"}), "above its max");

  CHECK(problem_of_rows({swapped[1], swapped[0], "grass"}) == "no error");
  CHECK(problem_of_rows({"sand, where: x < 3", "grass"}) == "no error");
  CHECK(problem_of_rows({"sand, min: {height: 5}, max: {height: 5}", "dirt, min: {height: 5}"}) ==
        "no error");
  CHECK(problem_of_rows(swapped, "    revision: 1\n") == "no error");
  CHECK(problem_of_rows(swapped, "params: {sea: 1}\n") == "no error");
  CHECK_CONTAINS(problem_of_rows({"grass", "sand"}, "params: {sea: 1}\n"), "can never match");
}
