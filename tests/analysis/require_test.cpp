#include <cmath>
#include <set>

#include "support/catch.hpp"
#include "support/maps.hpp"

using namespace mapstage;
using namespace mapstage::test;

namespace {

double road_cells(const MapContext& map) { return registry().metric("road_cells").of(map); }

Pipeline requiring(const std::string& yaml) {
  return pipeline_from("extends: battle_tank\n" + yaml);
}

}  // namespace

TEST_CASE("a condition compares as it reads") {
  const auto verdicts = [](std::string_view text) {
    const Condition condition = Condition::parse(text, registry());
    std::string result;
    for (const double value : {1.0, 2.0, 3.0, std::nan("")})
      result += condition.holds({&value, 1}) ? 'y' : 'n';
    CHECK(Condition::parse(condition.text(), registry()).test.op == condition.test.op);
    return result;
  };
  CHECK(verdicts("road_cells >= 2") == "nyyn");
  CHECK(verdicts("Road_Cells≥2.0") == "nyyn");
  CHECK(verdicts(" road_cells<=+2 ") == "yynn");
  CHECK(verdicts("road_cells > 2") == "nnyn");
  CHECK(verdicts("road_cells < 2") == "ynnn");
  CHECK(verdicts("road_cells == 2") == "nynn");
  CHECK(verdicts("road_cells = 2") == "nynn");
  CHECK(verdicts("road_cells != 2") == "ynyn");
}

TEST_CASE("a wrong requirement is reported with its line, before any map is made") {
  const auto error = [](const std::string& condition) {
    return error_of([&] { requiring("require:\n  - road_cells > 1\n  - " + condition + "\n"); });
  };
  CHECK_CONTAINS(error("road_cels >= 2"), "test.yaml:4:5: require: unknown metric road_cels: did");
  CHECK_CONTAINS(error("road_cells >= 0,5"), "test.yaml:4:5: require: 0,5 has a comma");
  CHECK_CONTAINS(error("road_cells >= many"), "expected a number");
  CHECK_CONTAINS(error("road_cells: 90"), "test.yaml:4:5: require: expected a condition");
  for (const char* text : {"road_cells", "road_cells => 2", "1 < road_cells <= 3", "road_cells >"})
    CHECK_CONTAINS(error(text), "test.yaml:4:5: require: expected a metric, one of");
  CHECK_CONTAINS(error("turns > 1 and (loops > )"), "test.yaml:4:28: require: expected a name");
  CHECK_CONTAINS(error("turns > 1 or lops > 1"), "test.yaml:4:18: require: expected a number, a");
  CHECK_CONTAINS(error("turns and loops > 1"), "turns is a number");
  CHECK_CONTAINS(error("walk(road) > 1"), "walk differs from cell to cell");
  CHECK_CONTAINS(
      error_of([] { pipeline_from("stages: [{use: parameters}]\nrequire: road_cells > 1"); }),
      "test.yaml:2:10: require: the metric road_cells needs the tiles layer road");
}

TEST_CASE("a map that misses a requirement is made again, and one that passes is left alone") {
  const Pipeline plain = pipeline_of("battle_tank");
  const Pipeline picky = requiring("require: [road_cells >= 80]");
  std::set<std::uint64_t> hashes;
  int kept = 0;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    const MapContext first = plain.run(seed);
    const MapContext map = picky.run(seed);
    CHECK(road_cells(map) >= 80);
    CHECK(map.seed().number() == seed);
    CHECK(hash_map(map) == hash_map(picky.run(seed)));
    CHECK((hash_map(map) == hash_map(first)) == (road_cells(first) >= 80));
    kept += road_cells(first) >= 80 ? 1 : 0;
    hashes.insert(hash_map(map));
  }
  CHECK((kept > 0 && kept < 200));
  CHECK(hashes.size() == 200);
}

TEST_CASE("a condition combines metrics, params and the map's measures") {
  const Pipeline picky = requiring(
      "params: {share: 0.08}\n"
      "require: road_cells / map.area >= share and not (turns < 12 or turns == 14)");
  CHECK(picky.requirements()[0].text() ==
        "road_cells / 990 >= 0.08 and not (turns < 12 or turns == 14)");
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    const MapContext map = picky.run(seed);
    const double turns = registry().metric("turns").of(map);
    CHECK((road_cells(map) >= 80 && turns >= 12 && turns != 14));
  }
}

TEST_CASE("the resolved config keeps the requirements") {
  const Pipeline picky = requiring("require: road_cells >= 95");
  const Pipeline again(config_from(picky.resolved()), registry());
  CHECK(hash_map(again.run(3)) == hash_map(picky.run(3)));
}

TEST_CASE("hooks see only the attempt that passes, and can cancel the others") {
  const Pipeline picky = requiring("require: road_cells >= 95");
  std::size_t steps = 0;
  MapContext map;
  picky.run(Seed::parse("castle"), map,
            {.after_step = [&](std::size_t index, const MapContext&) { CHECK(index == steps++); }});
  CHECK(steps == picky.steps().size());
  CHECK(map.seed().text() == "castle");
  CHECK(hash_map(map) == hash_map(picky.run(Seed::parse("castle"))));

  int asked = 0;
  const Hooks impatient{.cancelled = [&] { return ++asked > 100; }};
  CHECK_THROWS_AS(requiring("require: road_cells < 0").run(1, map, impatient), Cancelled);
}

TEST_CASE("past the bound, the error counts each condition's misses and gives the nearest value") {
  Registry counting = builtin_registry();
  int calls = 0;
  counting.add(Metric{"calls", "", {}, [&](const MapContext&) { return double(++calls); }});
  counting.add(Metric{"none", "", {}, [](const MapContext&) { return std::nan(""); }});
  const Pipeline pipeline(parse_config("extends: battle_tank\nmax_attempts: 7\n"
                                       "require: [calls > 50, road_cells > 0, none != 1]"),
                          counting);
  CHECK(error_of<GenerationError>([&] { pipeline.run(4); }) ==
        "seed 4: require: no map passed in 7 attempts: calls > 50 failed 7 times (the nearest was "
        "7); none != 1 failed 7 times (it never had a value); loosen a condition, or raise "
        "max_attempts");
}

TEST_CASE("a stage that never works is reported as itself under require") {
  const Pipeline pipeline =
      requiring("require: road_cells > 1\nstages: [{id: towers, count: 900}]");
  CHECK_CONTAINS(error_of<GenerationError>([&] { pipeline.run(4); }), "seed 4: towers: there is");
}
