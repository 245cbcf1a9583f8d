// The map as a whole: its seams, its edges and its grain.
#include <set>

#include "stages/wfc/drawing.hpp"
#include "support/catch.hpp"

namespace mapstage::test {
namespace {

const std::string blocks =
    "legend: {a: a, b: b}, rows: [aaaaaaa, aaaaaaa, aabbbaa, aabbbaa, aaaaaaa, aaaaaaa], ";
const std::string shore =
    "tiles: {water: {beside: [water, sand]}, sand: {beside: [sand, grass]}, "
    "grass: {beside: [grass]}}, ";
const std::string lattice =
    "wrap: true, window: 2, legend: {a: a, b: b}, "
    "rows: [bbbbbbb, baaaaaa, baaaaaa, baaaaaa, baaaaaa, baaaaaa, baaaaaa], ";

Rows transposed(const Rows& rows) {
  Rows result(rows[0].size());
  for (const std::string& row : rows) {
    for (std::size_t x = 0; x < row.size(); ++x) result[x] += row[x];
  }
  return result;
}

/// The lengths of the runs of b in rows whose ends are joined.
std::set<std::size_t> runs_of(const Rows& rows) {
  std::set<std::size_t> lengths;
  for (const std::string& row : rows) {
    const std::string twice = row + row;
    for (std::size_t x = 0; x < row.size(); ++x) {
      if (twice.compare(x, 2, "ab") == 0) lengths.insert(twice.find('a', x + 1) - x - 1);
    }
  }
  return lengths;
}

int changes_along(const Rows& rows) {
  int count = 0;
  for (const std::string& row : rows) {
    for (std::size_t x = 1; x < row.size(); ++x) count += int(row[x] != row[x - 1]);
  }
  return count;
}

TEST_CASE("shapes are whole across the seams that are asked for, and only those") {
  const std::string seamless = GENERATE("none", "horizontal", "vertical", "both");
  const Pipeline pipeline =
      wfc_of({23, 17}, blocks + "window: 4, wrap: true, seamless: " + seamless);
  Rows rows;
  Rows columns;
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    const Rows map = initials(pipeline.run(seed));
    for (const std::string& row : map) rows.push_back(row);
    for (const std::string& column : transposed(map)) columns.push_back(column);
  }
  CHECK((runs_of(rows) == std::set<std::size_t>{3}) ==
        (seamless == "horizontal" || seamless == "both"));
  CHECK((runs_of(columns) == std::set<std::size_t>{2}) ==
        (seamless == "vertical" || seamless == "both"));
  CHECK(count_of({transposed(rows).front()}, 'b') > 0);
}

TEST_CASE("lines that never end close up on a seamless map of any size") {
  const Size size = GENERATE(Size{2, 1}, Size{3, 2}, Size{7, 40}, Size{64, 64});
  const Pipeline pipeline = wfc_of(size, R"(seamless: both, symmetry: rotate, tiles: {
      open: {edges: [o, o, o, o]}, line: {edges: [x, o, x, o], numbered: true},
      bend: {edges: [x, x, o, o], numbered: true}})");
  const auto label = [](const Tile& tile, std::size_t side) {
    const std::string edges = tile.name == "open" ? "oooo" : tile.name == "line" ? "xoxo" : "xxoo";
    return edges[(side + 4 - std::size_t(tile.variant)) % 4];
  };
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    const MapContext map = pipeline.run(seed);
    const Tiles& ground = map.get<Tiles>("ground");
    int mismatches = 0;
    ground.used().for_each([&](Cell cell) {
      for (const std::size_t side : {1, 2}) {
        const Cell next = cell + steps[side];
        const Tile& other = ground.tile_at({next.x % size.width, next.y % size.height});
        mismatches += int(label(ground.tile_at(cell), side) != label(other, side ^ 2));
      }
    });
    REQUIRE(mismatches == 0);
  }
}

TEST_CASE("a seamless map of a size that the pattern does not divide says so") {
  const std::string checks =
      "seamless: horizontal, effort: 1, tiles: {a: {beside: [b]}, b: {beside: [a]}}";
  CHECK(count_of(initials(wfc_of({6, 3}, checks).run(1)), 'a') == 9);
  CHECK_CONTAINS(error_of<GenerationError>([&] { wfc_of({5, 3}, checks).run(1); }), "another size");
}

TEST_CASE("each side has its own edge, and the corner between two may join them") {
  const Rows map =
      initials(wfc_of({30, 20}, shore + "edge: {north: water, east: water, west: grass}").run(1));
  CHECK(map.front() == "s" + std::string(29, 'w'));
  CHECK(transposed(map).back() == std::string(20, 'w'));
  CHECK(transposed(map).front() == "s" + std::string(19, 'g'));
  CHECK(changes_along({map.back()}) > 2);
  CHECK_CONTAINS(error_of([] { wfc_of({9, 9}, shore + "edge: {nort: water}"); }), "north");
  CHECK_CONTAINS(error_of([] { wfc_of({9, 9}, shore + "edge: {north: lava}"); }), "no tile lava");
}

TEST_CASE("a sample that is the same both ways gives maps with no grain") {
  const std::string settings = GENERATE("symmetry: all", "symmetry: none", "seamless: both");
  const Pipeline pipeline = wfc_of({48, 48}, lattice + settings);
  double vertical = 0;
  double horizontal = 0;
  for (std::uint64_t seed = 1; seed <= 30; ++seed) {
    const Rows map = initials(pipeline.run(seed));
    vertical += changes_along(map);
    horizontal += changes_along(transposed(map));
  }
  INFO(settings);
  CHECK(vertical / horizontal > 0.85);
  CHECK(vertical / horizontal < 1.18);
}

TEST_CASE("a pin refuses the maps that had a grain, and keeps the others") {
  CHECK_CONTAINS(error_of<GenerationError>([] {
                   wfc_of({9, 9}, lattice + "revision: 1").run(1);
                 }),
                 "grain");
  CHECK(initials(wfc_of({30, 30}, blocks + "revision: 1").run(1)) ==
        initials(wfc_of({30, 30}, blocks).run(1)));
}

TEST_CASE("keeping every cell is an error") {
  const Pipeline pipeline = pipeline_from("stages: [{use: parameters}, {use: grass}, {use: wfc, " +
                                          shore + "keep: [grass]}]");
  CHECK_CONTAINS(error_of<GenerationError>([&] { pipeline.run(1); }), "every cell is kept");
}

}  // namespace
}  // namespace mapstage::test
