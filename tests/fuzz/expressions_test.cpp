// A short, seeded stand-in for the fuzzer, which runs with every build.
#include "readers.hpp"
#include "support/catch.hpp"
#include "support/maps.hpp"

using namespace mapstage;
using namespace mapstage::test;

TEST_CASE("any jumble of words is read, or refused with a clear error") {
  const std::vector<std::string> values{
      "floor", "rooms", "height", "x",  "depth", "hard", "theme", "map.area",  "rooms.kind",
      "'a'",   "0",     "2",      ".5", "1e308", "0x10", "true",  "chance(y)", "walk(wall)"};
  const std::vector<std::string> signs{" and ", " or ", "+",  "-",  "*", "/",
                                       "%",     "<",    ">=", "==", "≠"};
  const std::vector<std::string> others{
      "(", ")", ",", "not ", "near(", "at(", "min(", "layer(",
      "'", ".", "!", "\n",   "\xff",  "é",   "1e",   std::string(1, '\0')};
  Random random(5);
  int read = 0;
  constexpr int rounds = 5'000;
  for (int round = 0; round < rounds; ++round) {
    std::string text;
    for (int word = 0, count = 1 + 2 * random.below(5); word < count; ++word) {
      const auto& words = random.chance(0.15) ? others : word % 2 == 0 ? values : signs;
      text += words[random.below(words.size())];
    }
    INFO(text);
    std::string outcome;
    REQUIRE_NOTHROW(outcome = read_as("expression", text));
    read += outcome == "read" ? 1 : 0;
  }
  CHECK(read > rounds / 10);
  CHECK(read < rounds / 2);
}
