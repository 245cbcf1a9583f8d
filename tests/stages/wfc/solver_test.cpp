// The solver's order of work is part of what a seed means. These hashes come from an earlier
// solver, which kept every cell's patterns as plain bits.
#include "stages/wfc/drawing.hpp"
#include "support/catch.hpp"

namespace mapstage::test {
namespace {

TEST_CASE("wfc keeps its maps where it must repair them and drop unused sets") {
  // Its sets of patterns seldom repeat, and many choices fail.
  const Rows passages{"aaaaaaaaaaaa", "abbbbabbbbba", "abaababaaaba", "abaabbbacaba",
                      "abaaaaaaaaba", "abbbbbabbbba", "aaaaabababaa", "abbbabbbabba",
                      "abcbaaaaaaba", "abbbbbbbbbba", "aaaaaaaaaaaa"};
  const auto hash = [&](Size size, const std::string& more) {
    const std::string settings =
        "sample: s.txt, legend: {a: alpha, b: beta, c: gamma}, wrap: true, symmetry: all";
    return hash_map(wfc_of(size, settings + more, {{"s.txt", joined(passages)}}).run(1));
  };
  CHECK(hash({150, 150}, "") == 0x7a70cefab3887485);
  CHECK(hash({40, 30}, ", seamless: both") == 0x623944c706305beb);
  CHECK(hash({600, 4}, "") == 0x385d1b0efa27bdb2);
  CHECK(hash({70, 70}, ", edge: alpha") == 0xf19c58b0c6087549);
}

TEST_CASE("wfc keeps a town that is mostly far from its road") {
  Config config = load_config("wfc_town");
  apply_override(config, "parameters.size=[200, 200]");
  CHECK(hash_map(Pipeline(config, builtin_registry()).run(1)) == 0x4d65d1152419162b);
}

TEST_CASE("wfc's limit on cells does not depend on the patterns") {
  const auto build = [](const char* size) {
    Config config = load_config("wfc_town");
    apply_override(config, std::string("parameters.size=") + size);
    const Pipeline pipeline(config, builtin_registry());
  };
  CHECK_NOTHROW(build("[8192, 8192]"));
  CHECK_CONTAINS(error_of([&] { build("[8192, 8193]"); }), "limit of 67108864 cells");
}

}  // namespace
}  // namespace mapstage::test
