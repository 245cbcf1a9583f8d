#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "mapstage/image.hpp"
#include "stages/wfc/drawing.hpp"
#include "support/catch.hpp"
#include "support/checker.hpp"

namespace mapstage::test {
namespace {

const std::string letters = "legend: {a: a, b: b, c: c}, sample: s.txt, ";
const std::string none;
const Rows rooms{"aaaaaaaaa", "aaaaaaaaa", "aabbbbbaa", "aabcccbaa", "aabcccbaa",
                 "aabcccbaa", "aabbbbbaa", "aaaaaaaaa", "aaaaaaaaa", "aaaaaaaaa"};

std::set<std::string> windows_of(const Rows& rows, std::size_t side, bool wrap = false) {
  std::set<std::string> windows;
  const std::size_t overhang = wrap ? 0 : side - 1;
  for (std::size_t y = 0; y + overhang < rows.size(); ++y) {
    for (std::size_t x = 0; x + overhang < rows[0].size(); ++x) {
      std::string window;
      for (std::size_t i = 0; i < side * side; ++i) {
        window += rows[(y + i / side) % rows.size()][(x + i % side) % rows[0].size()];
      }
      windows.insert(window);
    }
  }
  return windows;
}

bool within(const std::set<std::string>& some, const std::set<std::string>& all) {
  return std::includes(all.begin(), all.end(), some.begin(), some.end());
}

Rows mirrored(Rows rows) {
  for (std::string& row : rows) std::reverse(row.begin(), row.end());
  return rows;
}

Rows rotated(const Rows& rows) {
  Rows result(rows[0].size());
  for (const std::string& row : rows) {
    for (std::size_t x = 0; x < row.size(); ++x) result[x] += row[x];
  }
  return mirrored(result);
}

std::vector<Rows> copies_of(const Rows& rows, const std::string& symmetry) {
  std::vector<Rows> copies{rows};
  if (symmetry == "flip") copies.push_back(rotated(rotated(rows)));
  while ((symmetry == "rotate" || symmetry == "all") && copies.size() < 4) {
    copies.push_back(rotated(copies.back()));
  }
  if (symmetry != "none" && symmetry != "rotate") {
    for (const Rows& copy : std::vector(copies)) copies.push_back(mirrored(copy));
  }
  return copies;
}

/// Rectangles and specks on a plain ground.
Rows random_sample(Random& random) {
  Rows rows(14, std::string(14, 'a'));
  for (int shapes = random.between(1, 7); shapes > 0; --shapes) {
    const Rect rect{random.below(10), random.below(10), random.between(1, 4), random.between(1, 4)};
    const char letter = random.chance(0.5) ? 'b' : 'c';
    for (int y = rect.y; y < rect.bottom(); ++y)
      rows[y].replace(rect.x, rect.width, rect.width, letter);
  }
  return rows;
}

TEST_CASE("every window of the map occurs in the sample") {
  Random random(3);
  const std::string symmetry = GENERATE("none", "mirror", "flip", "rotate", "all");
  for (int round = 0; round < 12; ++round) {
    const Rows sample = random_sample(random);
    const int side = 2 + round % 3;
    const Size size{random.between(4, 50), random.between(4, 30)};
    const std::string settings =
        fmt::format("{}wrap: true, symmetry: {}, window: {}", letters, symmetry, side);
    const Rows map = initials(wfc_of(size, settings, {{"s.txt", joined(sample)}}).run(round));
    std::set<std::string> allowed;
    for (const Rows& copy : copies_of(sample, symmetry))
      allowed.merge(windows_of(copy, side, true));
    INFO(settings << '\n' << joined(sample) << '\n' << joined(map));
    REQUIRE(within(windows_of(map, side), allowed));
  }
}

TEST_CASE("symmetry adds the turned copies of a shape, and no others") {
  const Rows hook{"aaaaaaaa", "aaaaaaaa", "aabcaaaa", "aabaaaaa",
                  "aaaaaaaa", "aaaaaaaa", "aaaaaaaa"};
  const std::string symmetry = GENERATE("none", "mirror", "flip", "rotate", "all");
  std::set<std::string> expected;
  for (const Rows& copy : copies_of(hook, symmetry)) expected.merge(windows_of(copy, 3));
  const Pipeline pipeline =
      wfc_of({120, 120}, letters + "symmetry: " + symmetry, {{"s.txt", joined(hook)}});
  CHECK(windows_of(initials(pipeline.run(1)), 3) == expected);
}

TEST_CASE("a sample whose edges do not join fills its own size, and says why not more") {
  const Files files{{"s.txt", "aab\nabc\nbcc\n"}};
  CHECK(joined(initials(wfc_of({3, 3}, letters, files).run(1))) == "aab\nabc\nbcc\n");
  CHECK(joined(initials(wfc_of({2, 1}, letters, files).run(1))) == "aa\n");
  const std::string error = error_of([&] { wfc_of({4, 3}, letters, files); });
  CHECK_CONTAINS(error, "(0, 0) can only be a, and (1, 0) to its east only a");
  CHECK_CONTAINS(error, "set wrap");
}

TEST_CASE("weights make a tile more or less common, and edge rings the map") {
  const auto map_with = [](const std::string& settings) {
    return initials(wfc_of({80, 80}, letters + settings, {{"s.txt", joined(rooms)}}).run(1));
  };
  const long usual = count_of(map_with(""), 'b');
  CHECK(count_of(map_with("weights: {b: 0.02}"), 'b') < usual / 2);
  CHECK(count_of(map_with("weights: {B: 0}, wrap: true"), 'a') == 6400);

  const Rows ringed = map_with("edge: a");
  CHECK(count_of({ringed.front(), ringed.back()}, 'a') == 160);
  CHECK(count_of({rotated(ringed).front(), rotated(ringed).back()}, 'a') == 160);
  CHECK(count_of(ringed, 'c') > 0);
}

TEST_CASE("a PNG teaches the same as text") {
  Image image({9, 10});
  for (int y = 0; y < 10; ++y) {
    for (int x = 0; x < 9; ++x) image.at(x, y) = {std::uint8_t(rooms[y][x] - 'a'), 0, 0, 255};
  }
  const std::string colours =
      R"(sample: s.png, legend: {"#000000": a, "#010000": b, "#020000": c})";
  CHECK(initials(wfc_of({30, 20}, colours, {{"s.png", encode_png(image)}}).run(4)) ==
        initials(wfc_of({30, 20}, letters, {{"s.txt", joined(rooms)}}).run(4)));
}

TEST_CASE("the road, safe areas and earlier things stay, and walkable and free stay right") {
  const std::string yaml = R"(
stages:
  - {use: wfc, wrap: true, rows: ["........", ".##..o..", ".##.....", "........", "..^..~~.", "........"]}
)";
  Config config = load_config("battle_tank");
  const Pipeline before(config, registry());
  config.stages.push_back(parse_config(yaml).stages.at(0));
  const Pipeline after(config, registry());
  Expected expected = battle_expected();
  expected.one_piece = false;
  for (std::uint64_t seed = 0; seed < 50; ++seed) {
    const MapContext old_map = before.run(seed);
    const MapContext map = after.run(seed);
    INFO(picture(map));
    REQUIRE(broken_rule(map, expected) == none);
    REQUIRE(map.get<Tiles>("grass").cells_of("wall").count() > 0);
    const Mask& was_free = old_map.get<Mask>("free");
    for (int i = 0; i < 45 * 22; ++i) {
      const Cell cell{i % 45, i / 45};
      if (was_free.test(cell)) continue;
      for (const char* layer : {"grass", "road", "items", "tree"}) {
        REQUIRE(map.get<Tiles>(layer).tile_at(cell) == old_map.get<Tiles>(layer).tile_at(cell));
      }
    }
  }
}

TEST_CASE("round a road, the windows are the sample's, but for bare road") {
  const Rows sample{"gggggggggggg", "gggggggggggg", "gggwggwwgggg", "============",
                    "ggggwggggggg", "gggggggggggg", "gggggggggggg", "gggggggggggg"};
  const Files files{{"s.txt", joined(sample)}};
  const Pipeline pipeline = pipeline_from(
      "stages: [{use: parameters}, {use: grass}, {use: road_astar}, "
      "{use: wfc, sample: s.txt, symmetry: all, legend: {g: grass, w: wall}}]",
      files);
  std::set<std::string> allowed;
  for (const Rows& copy : copies_of(sample, "all")) allowed.merge(windows_of(copy, 3));
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const MapContext map = pipeline.run(seed);
    Rows rows = initials(map, "grass");
    map.get<Tiles>("road").used().for_each([&](Cell cell) { rows[cell.y][cell.x] = '='; });
    INFO(joined(rows));
    REQUIRE(count_of(rows, 'w') > 5);
    for (const std::string& window : windows_of(rows, 3)) {
      REQUIRE((allowed.contains(window) || (contains(window, "=") && !contains(window, "w"))));
    }
  }
}

TEST_CASE("with strict, a road bend that the sample lacks is an error") {
  const std::string error =
      error_of<GenerationError>([] { pipeline_of("wfc_town", {"town.strict=true"}).run(1); });
  CHECK_CONTAINS(error, "as a kept cell");
  CHECK_CONTAINS(error, "draw more in the sample");
}

TEST_CASE("every town is one piece, with whole houses along its road") {
  const auto [size, seeds] = GENERATE(std::pair{"[48, 32]", 150}, std::pair{"[12, 9]", 150},
                                      std::pair{"[200, 8]", 20}, std::pair{"[160, 160]", 3});
  const Pipeline pipeline = pipeline_of("wfc_town", {std::string("parameters.size=") + size});
  std::size_t roadside = 0;
  for (int seed = 0; seed < seeds; ++seed) {
    const MapContext map = pipeline.run(std::uint64_t(seed));
    INFO(size << " seed " << seed);
    REQUIRE(broken_rule(map, {.waypoints = 4, .safe_radius = 2}) == none);
    const Mask houses = map.get<Tiles>("items").cells_of("house");
    int misshapen = 0;
    houses.for_each([&](Cell cell) {
      const unsigned sides = houses.sides(cell);
      misshapen += int((sides & 5) == 0 || (sides & 10) == 0);
      roadside += std::size_t(map.get<Tiles>("road").used().sides(cell) != 0);
    });
    REQUIRE(misshapen == 0);
  }
  if (pipeline.frame().size.width > 12) CHECK(roadside > std::size_t(seeds) * 10);
}

TEST_CASE("a layer of a Tiled map is a sample, and its tiles keep their art") {
  const Files files{
      {"art.png", encode_png(Image({16, 8}))},
      {"s.tmx",
       "<map orientation='orthogonal' width='3' height='2' tilewidth='8' tileheight='8'>"
       "<tileset firstgid='1' name='art' tilewidth='8' tileheight='8' tilecount='2' columns='2'>"
       "<image source='art.png' width='16' height='8'/></tileset>"
       "<layer name='Checks' width='3' height='2'><data encoding='csv'>1,2,1,2,1,2</data></layer>"
       "<layer name='Top' width='3' height='2'><data "
       "encoding='csv'>1,1,1,1,1,1</data></layer></map>"}};
  const MapContext map =
      wfc_of({9, 9}, "sample: s.tmx, sample_layer: Checks, window: 2", files).run(1);
  const Tiles& ground = map.get<Tiles>("ground");
  for (int i = 0; i < 81; ++i)
    REQUIRE((ground.get({i % 9, i / 9}) == ground.get({0, 0})) == (i % 2 == 0));
  CHECK(!map.get<Records>("drawn").empty());
}

TEST_CASE("wrong samples are refused with the cause") {
  const auto error = [](const std::string& settings, const std::string& text, int side = 20) {
    return error_of([&] { wfc_of({side, side}, settings, {{"s.txt", text}}); });
  };
  CHECK_CONTAINS(error("window: 3", ""), "give exactly one of sample, rows, tiles and wang");
  CHECK_CONTAINS(error(letters, "ab\nba\n"), "too few for a window of 3");
  CHECK_CONTAINS(error("sample: s.txt, weights: {gras: 2}", "...\n...\n..."), "did you mean grass");
  CHECK_CONTAINS(error("sample: s.txt, edge: water", "...\n...\n..."), "there is no tile water");
  CHECK_CONTAINS(error("sample: s.txt", "...\n.E.\n..."), "draw ground in its place");
  CHECK_CONTAINS(error(letters + "weights: {a: 0, b: 0}", joined(rooms).substr(0, 40)),
                 "raise one");
  CHECK_CONTAINS(error(letters, joined(rooms), 16000), "limit of 67108864 cells");

  Random random(1);
  Rows speckled(100);
  for (int i = 0; i < 10000; ++i) speckled[i / 100] += char('a' + random.below(3));
  CHECK_CONTAINS(error(letters, joined(speckled)), "limit of 4096");
}

}  // namespace
}  // namespace mapstage::test
