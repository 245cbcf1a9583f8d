#include <fmt/format.h>

#include <sstream>

#include "mapstage/json.hpp"
#include "mapstage/save.hpp"
#include "support/catch.hpp"
#include "support/maps.hpp"

using namespace mapstage;
using namespace mapstage::test;

namespace {

std::string file(const std::string& name) {
  return decode_text(read_disk_file("tests/golden/" + name, mebibyte), name);
}

/// A line for each stage: one hash over the maps of several seeds as they are after it.
std::string stage_hashes(const std::string& config, const std::string& change = "") {
  const Pipeline pipeline = change.empty() ? pipeline_of(config) : pipeline_of(config, {change});
  std::vector<std::uint64_t> hashes(pipeline.steps().size());
  MapContext map;
  for (int seed = 1; seed <= 10; ++seed) {
    pipeline.run(seed, map, {.after_step = [&](std::size_t step, const MapContext& so_far) {
                   hashes[step] = mix(hashes[step] + hash_map(so_far));
                 }});
  }
  std::string lines;
  for (std::size_t i = 0; i < hashes.size(); ++i) {
    const Step& step = pipeline.steps()[i];
    lines += fmt::format("{:016x} {}{}{} {} {}@{}\n", hashes[i], config, change.empty() ? "" : " ",
                         change, step.id, step.about.name, step.about.revision);
  }
  return lines;
}

}  // namespace

TEST_CASE("every stage still makes the maps that it was released with") {
  std::string actual;
  for (const std::string& config : builtin_configs()) actual += stage_hashes(config);
  for (const char* road : {"walk", "network", "maze", "spline"})
    actual += stage_hashes("battle_tank", fmt::format("road.use=road_{}", road));
  actual += stage_hashes("battle_tank", "parameters.size=[200,131]");
  actual += stage_hashes("tests/golden/format_1/loading.yaml");
  actual += stage_hashes("tests/golden/expressions.yaml");
  for (const StageType& type : registry().stages()) CHECK_CONTAINS(actual, " " + type.name + "@");

  const std::string expected = file("hashes.txt");
  if (actual == expected) return;
  save_file("build/hashes.txt", actual);
  std::istringstream lines(actual);
  std::string line;
  while (std::getline(lines, line) && contains(expected, line)) continue;
  FAIL("the first difference is at: " << line << "\nThe present hashes are in build/hashes.txt");
}

TEST_CASE("the map and the config of format 1 open whole") {
  const std::string stored_hash = file("format_1/map.hash");
  const StoredMap stored = read_json_map(file("format_1/map.json"), "map.json");
  CHECK(write_map(stored.map, "hash").bytes == stored_hash);
  CHECK(stored.metrics.size() == 1);
  CHECK(write_map(Pipeline(config_from(stored.config), registry()).run(stored.map.seed()), "hash")
            .bytes == stored_hash);
  const Pipeline pipeline = pipeline_of("tests/golden/format_1/config.yaml");
  CHECK(write_map(pipeline.run(pipeline.seed().value()), "hash").bytes == stored_hash);
}
