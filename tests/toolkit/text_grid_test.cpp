#include "mapstage/grid_file.hpp"
#include "support/catch.hpp"
#include "support/maps.hpp"

using namespace mapstage;
using namespace mapstage::test;

namespace {

/// The first letter of each cell's meaning, with "-" for nothing and "/" after each row.
std::string meanings(const std::string& text, const std::string& path = "a.txt",
                     Legend legend = {}) {
  legend.push_back({.key = "0", .tile = {"grass"}});
  legend.push_back({.key = "1", .tile = {"wall"}});
  legend.push_back({.key = "12", .tile = {"sand"}});
  legend.push_back({.key = "-1"});
  const Grid grid = parse_text_grid(text, legend, registry().meanings(), path);
  std::string letters;
  for (int y = 0; y < grid.size.height; ++y) {
    for (int x = 0; x < grid.size.width; ++x) letters += (grid.at({x, y}).tile.name + "-").front();
    letters += '/';
  }
  return letters;
}

}  // namespace

TEST_CASE("a table of numbers has a cell for each number") {
  const std::string text = GENERATE(
      "1,1,1\n0,12,-1\n", "1 1 1\n0 12 -1", "1;1;1\n0;12;-1", "1\t1\t1\n0\t12\t-1",
      "1, 1, 1\n0, 12, -1", "  1  1  1\n  0 12 -1\n", "1,1,1,\n0,12,-1", "01 01 01\n00 12 -1",
      "1.0 1.0 1.0\n0.0 1.2e+01 -1.0", "\"1\",\"1\",\"1\"\n\"0\",\"12\",\"-1\"", "1,1,1\n\n0,12,-1",
      "1\t1\t1\n0\t12\t\n", "1;1;1;;\n0;12;;;\n;;;;\n");
  INFO(text);
  CHECK(meanings(text) == "www/gs-/");
  CHECK(meanings(text, "a.csv") == "www/gs-/");
}

TEST_CASE("a spreadsheet's cells may be characters, or empty") {
  CHECK(meanings("#,,#\n.,1,:", "a.CSV") == "w-w/gws/");
  CHECK(meanings("#\t\t#\n.\t,\t:") == "w-w/gds/");
}

TEST_CASE("in a drawing, a comma is dirt and a space is nothing") {
  CHECK(meanings("#,#\n.,.") == "wdw/gdg/");
  CHECK(meanings("# #\n. .") == "w-w/g-g/");
  CHECK(meanings("111\n1,1") == "www/wdw/");
  CHECK(meanings("1,,1\n1,,1") == "wddw/wddw/");
  CHECK(meanings("11 11\n10 01") == "ww-ww/wg-gw/");
  CHECK(meanings("000 000\n010 010") == "ggg-ggg/gwg-gwg/");
  CHECK(meanings("1   1\n1 0 1") == "w---w/w-g-w/");
  CHECK(meanings("  101\n  111") == "--wgw/--www/");
  CHECK(meanings("1,1\n0,0", "a.txt", {{.key = ",", .tile = {"mud"}}}) == "wmw/gmg/");
}

TEST_CASE("a mistake in a table is reported at its place") {
  CHECK_CONTAINS(error_of([] { meanings("1,1,1\n0,10,0"); }), "a.txt:2:3: the legend has no 10");
  CHECK_CONTAINS(error_of([] { meanings("1, 1\n0", "a.csv"); }), "a.csv:2: this row has 1 cells");
  CHECK_CONTAINS(error_of([] { meanings("1 1 1\n0 0\n1 1 1"); }),
                 "a.txt:2: this row has 2 cells, but another has 3");
}
