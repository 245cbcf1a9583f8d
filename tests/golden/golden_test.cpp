#include <fmt/format.h>

#include <sstream>

#include "mapstage/edits.hpp"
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
  actual += stage_hashes("tests/golden/river.yaml");
  actual += stage_hashes("tests/golden/expressions.yaml");
  actual += stage_hashes("tests/golden/plan.yaml");
  actual += stage_hashes(
      "caves", "keep=[{tile: pool, cells: [20, 9, 9, 9]}, {tile: road, cells: [5, 30, 9, 1]}]");
  for (const StageType& type : registry().stages()) CHECK_CONTAINS(actual, " " + type.name + "@");

  const std::string expected = file("hashes.txt");
  if (actual == expected) return;
  save_file("build/hashes.txt", actual);
  std::istringstream lines(actual);
  std::string line;
  while (std::getline(lines, line) && contains(expected, line)) continue;
  FAIL("the first difference is at: " << line << "\nThe present hashes are in build/hashes.txt");
}

TEST_CASE("a player's saved changes still fit the built-in endless world") {
  // This covers the defaults too. If a new setting changes it while the world stays the same,
  // `fingerprint_of` must leave that setting out where it has its default.
  CHECK(fingerprint_of(pipeline_of("endless"), 1) == 7666936903786246036U);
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

TEST_CASE("the Tiled maps of format 1 open whole") {
  const std::string name = GENERATE("map.tmx", "map.tmj");
  const MapContext stored = read_json_map(file("format_1/map.json"), "map.json").map;
  Config config;
  config.add("load", {{"file", "tests/golden/format_1/tiled/" + name}});
  const MapContext loaded = Pipeline(config, registry()).run(stored.seed());
  CHECK(picture(loaded) == picture(stored));
  CHECK(loaded.frame().bounds == stored.frame().bounds);
  for (const Layer& layer : stored.layers()) {
    // Those files held no field, and of the masks only what follows from the tiles.
    if (layer.kind() == Kind::field || layer.role == Role::safe || layer.role == Role::free)
      continue;
    INFO(name << ": " << layer.name);
    const Layer* again = loaded.find_layer(layer.name);
    REQUIRE(again);
    CHECK(again->role == layer.role);
    const auto* tiles = std::get_if<Tiles>(&layer.data);
    if (!tiles) {
      CHECK(hash_layer(*again) == hash_layer(layer));
      continue;
    }
    // Nor did they hold the order of a legend, which the hash counts.
    const Tiles& read = loaded.get<Tiles>(layer.name);
    CHECK(read.used() == tiles->used());
    for (const Cell cell : tiles->used().cells()) {
      CHECK(read.tile_at(cell).name == tiles->tile_at(cell).name);
      CHECK(read.tile_at(cell).variant == tiles->tile_at(cell).variant);
    }
  }
}

TEST_CASE("configs that version 0.1.0 resolved and pinned still give its maps") {
  const std::string name = GENERATE("battle_tank", "classic", "caves", "island");
  const Pipeline pipeline = pipeline_of("tests/golden/format_1/resolved/" + name + ".json");
  std::string hashes;
  for (int seed = 1; seed <= 20; ++seed) hashes += write_map(pipeline.run(seed), "hash").bytes;
  CHECK(hashes == file("format_1/resolved/" + name + ".hash"));
}
