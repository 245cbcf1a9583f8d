// What the fuzzer found, cut down to the cause.
#include "readers.hpp"
#include "support/catch.hpp"
#include "support/maps.hpp"

using namespace mapstage::test;

TEST_CASE("every reader refuses an empty file by name") {
  for (const char* kind : {"config", "tileset", "baseline", "changes", "json", "txt", "csv", "map",
                           "scen", "png", "tmx", "tmj", "tsx"}) {
    CHECK_CONTAINS(read_as(kind, ""), "input.");
  }
}

TEST_CASE("typed text is not taken for a stray exception") {
  CHECK_CONTAINS(read_as("config", "stages: [{use: parameters}]\nit threw: 1"), "it threw");
}

TEST_CASE("the fuzzer starts from files that are read to the end, and that it takes whole") {
  int seeds = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator("tests/fuzz/seeds")) {
    if (!entry.is_regular_file()) continue;
    const std::string path = mapstage::utf8_path(entry.path());
    const std::string kind = mapstage::utf8_path(entry.path().parent_path().filename());
    INFO(path);
    CHECK(read_as(kind, mapstage::read_disk_file(path, 16384)) == "read");
    ++seeds;
  }
  CHECK(seeds > 10);
}
