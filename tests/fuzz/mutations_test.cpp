// A short, seeded stand-in for the fuzzer, for the readers of small text files.
#include "readers.hpp"
#include "support/catch.hpp"
#include "support/maps.hpp"

using namespace mapstage;
using namespace mapstage::test;

TEST_CASE("a file with a few slips is read, or refused with a clear error") {
  const std::vector<std::string> slips{"",   "0", "-1", "7",  "1e308", "2147483647", "null", " ",
                                       "\n", ",", "\"", "[]", "{}",    "\xff",       "true"};
  Random random(11);
  for (const char* file : {"scen/pairs.scen", "baseline/released.json", "changes/game.json",
                           "csv/commas.csv", "guard/times.txt"}) {
    const std::string kind(file, std::string_view(file).find('/'));
    const std::string clean = read_disk_file(std::string("tests/fuzz/seeds/") + file, mebibyte);
    constexpr int rounds = 1000;
    int read = 0;
    for (int round = 0; round < rounds; ++round) {
      std::string text = clean;
      for (int left = 1 + random.below(2); left > 0; --left) {
        const std::size_t place = random.below(text.size());
        const auto length = std::size_t(random.below(3));
        text.replace(place, length, slips[random.below(slips.size())]);
      }
      INFO(text);
      std::string outcome;
      REQUIRE_NOTHROW(outcome = read_as(kind, text));
      read += outcome == "read" ? 1 : 0;
    }
    INFO(file);
    CHECK(read > 0);
    CHECK(read < rounds);
  }
}
