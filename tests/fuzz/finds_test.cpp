// What the fuzzer found, cut down to the cause.
#include "readers.hpp"
#include "support/catch.hpp"
#include "support/maps.hpp"

using namespace mapstage::test;

TEST_CASE("every reader refuses an empty file by name") {
  for (const char* kind : {"config", "tileset", "json", "txt", "map", "png", "tmx", "tmj", "tsx"}) {
    CHECK_CONTAINS(read_as(kind, ""), "input.");
  }
}
