// Expressions where one value is needed, params, and the mistakes that `check` finds.
#include "support/catch.hpp"
#include "support/maps.hpp"

using namespace mapstage;
using namespace mapstage::test;

namespace {

double value_of(std::string_view text) {
  const Constants constants{Value::Table{{"depth", 3}, {"hard", true}, {"theme", "ice"}}};
  return Scope(constants).bind(parse_expression(text), Sort::number).number;
}

/// The stage starts at line 4, column 5.
std::string error_in(const std::string& stage) {
  return error_of(
      [&] { pipeline_from("extends: island\nparams: {depth: 2}\nstages:\n  - " + stage + "\n"); });
}

std::string error_where(const std::string& where) {
  return error_in("use: mask\n    where: " + where);
}

}  // namespace

TEST_CASE("signs bind as they do in arithmetic") {
  CHECK(value_of("4 + 2 * depth") == 10);
  CHECK(value_of("20 - 6 - 4 / 8 / 2") == 13.75);
  CHECK(value_of("-(1 + DEPTH) * -2") == 8);
  CHECK(value_of("-7 % 3 + 0x10 + 0o10 + .5e+1") == 31);
  CHECK(value_of("min(5, depth, 4) + max(1, abs(-2))") == 5);
  CHECK(value_of("true or true and false") == 1);
  CHECK(value_of("not depth > 5 and hard") == 1);
  CHECK(value_of("10 * (theme == 'ice') + (theme != \"ice\")") == 10);
  CHECK(value_of("1 / 0 > 0 or 1 / 0 <= 0 or 1 / 0 != 0") == 0);
}

TEST_CASE("an expression is spelt with the brackets that it needs") {
  CHECK(spelling_of(parse_expression("((a-(b-c))-d)*-e≥1 AND(not(p or q))or near(r,2)")) ==
        "(a - (b - c) - d) * -e >= 1 and not (p or q) or near(r, 2)");
}

TEST_CASE("any number of any stage may be an expression") {
  const auto hash = [](const std::string& yaml) {
    return hash_map(pipeline_from("extends: island\n" + yaml).run(1));
  };
  CHECK(hash(R"(
params: {scale: 2, sea: 0.3}
stages:
  - {id: parameters, size: [30 * scale, 100 / scale], player_start: [map.width - 1, 3]}
  - {id: biomes, biomes: [{tile: water, max: {height: 1000 * sea}}, {tile: forest, where: x < 2},
                          {tile: hill, where: x < 4}, {tile: sand, where: x < 6}, {tile: grass}]}
  - {id: trees, near: {water: scale}, spacing: scale * 1.25, chance: sea}
  - {use: items, clusters: map.area / 1100})") == hash(R"(
stages:
  - {id: parameters, size: [60, 50], player_start: [59, 3]}
  - {id: biomes, biomes: [{tile: water, max: {height: 300}}, {tile: forest, where: x < 2},
                          {tile: hill, where: x < 4}, {tile: sand, where: x < 6}, {tile: grass}]}
  - {id: trees, near: {water: 2}, spacing: 2.5, chance: 0.3}
  - {use: items, clusters: 3})"));
}

TEST_CASE("params add up through extends, can be set, and stay in the resolved config") {
  const Files files{{"base.yaml",
                     "extends: battle_tank\nparams: {a: 1, b: 2}\n"
                     "stages: [{id: towers, count: a + b, where: x > 5 * a}]"}};
  Config config = parse_config("extends: base.yaml\nparams: {b: 4}", "test.yaml", reader_of(files));
  const auto towers = [&] {
    return Pipeline(config, registry()).run(1).get<Points>("towers").size();
  };
  CHECK(towers() == 5);
  apply_override(config, "params.a=03");
  CHECK(towers() == 7);
  const Pipeline pipeline(config, registry());
  CHECK(hash_map(Pipeline(config_from(pipeline.resolved()), registry()).run(1)) ==
        hash_map(pipeline.run(1)));
  CHECK_CONTAINS(error_of([&] { apply_override(config, "params.c=3"); }),
                 "has no param c: choose from");
  for (const std::string name : {"x", "not", "two words", "map.width", "7"})
    CHECK_CONTAINS(error_of([&] { pipeline_from("extends: caves\nparams: {" + name + ": 1}"); }),
                   "cannot name a param");
}

TEST_CASE("a mistake has its line and column, however the text is written") {
  CHECK_CONTAINS(error_where("sand or frest"),
                 "test.yaml:5:20: stage mask: where: no earlier stage makes a layer or a tile "
                 "frest: did you mean forest?");
  CHECK_CONTAINS(error_where("\"sand or frest\""), "test.yaml:5:21:");
  CHECK_CONTAINS(error_where("'''sand'' or frest'"), "test.yaml:5:25:");
  CHECK_CONTAINS(error_where("sand or\n      frest"), "test.yaml:6:7:");
  CHECK_CONTAINS(error_where(">\n      sand or\n      near(frest, 1)"), "test.yaml:7:12:");
  CHECK_CONTAINS(error_where("[sand, frest]"), "test.yaml:5:19:");
  CHECK_CONTAINS(error_in("{id: trees, count: 4 + dpth}"),
                 "test.yaml:4:28: stage trees: count: dpth is no param or measure of the map: did "
                 "you mean depth?");
  CHECK_CONTAINS(error_in("{id: trees, table: [{where: hil}]}"), "test.yaml:4:33:");
}

TEST_CASE("a mistake comes with its mend") {
  for (const auto& [where, message] : std::vector<std::pair<std::string, std::string>>{
           {"naer(sand, 1)", "unknown function naer: did you mean near?"},
           {"near(sand)", "near takes 2 in its brackets, not 1: write it as in near(water, 2)"},
           {"near(sand, x)", "the same for every cell"},
           {"near(sand, -1)", "from 0 to 16384"},
           {"near(sand, 1", "expected a closing bracket, but got nothing more"},
           {"sand)", "no bracket is open"},
           {"sand && hill", "write and"},
           {"sand hill", "join the two parts"},
           {"sand and", "expected a name, a number or a bracket"},
           {"1 < x < 5", "join two comparisons with and"},
           {"height", "compare it, as in height > 500"},
           {"depth", "depth is a number"},
           {"x + 1", "x + 1 is a number"},
           {"sand > 1", "sand is true or false"},
           {"height > 'a'", "'a' is text"},
           {"height > dept", "did you mean depth?"},
           {"map.widht > 1", "did you mean map.width?"},
           {"height.top > 1", "only regions and points have properties"},
           {"layer(sand)", "no earlier stage makes a layer sand"},
           {"chance(40)", "for 40%, write 0.4"},
           {"mask", "no earlier stage makes"}}) {
    CHECK_CONTAINS(error_where(where), message);
  }
  CHECK_CONTAINS(error_in("{use: mask, where: near(sand, 1)}"), "put it in quotes");
  CHECK_CONTAINS(error_in("{use: mask, layer: walkable}"), "choose another name");
  CHECK_CONTAINS(error_in("{id: trees, spacing: 1 / (depth - 2)}"), "divides by zero");
  CHECK_CONTAINS(error_in("{id: trees, spacing: 1e308 * 10}"), "too large");
  CHECK_CONTAINS(error_in("{id: trees, chance: depth * 2}"),
                 "depth * 2 is 4, but must be from 0 to 1");
  CHECK_CONTAINS(error_in("{id: trees, spacing: walk(sand)}"), "differs from cell to cell");
  CHECK_CONTAINS(error_in("{id: trees, clearance: 2.5}"), "expected a whole number");
  CHECK_CONTAINS(error_in("{id: parameters, size: [map.height, 9]}"), "before the map has a size");
}

TEST_CASE("length and nesting have limits") {
  const auto nested = [](int levels) {
    return std::string(levels, '(') + "1" + std::string(levels, ')');
  };
  CHECK(value_of(nested(max_expression_depth)) == 1);
  for (const std::string& text : {nested(max_expression_depth + 1), std::string(900, '-') + "1"})
    CHECK_CONTAINS(error_of([&] { value_of(text); }), "deeper than the limit of 32");
  std::string sum = "1";
  for (int signs = 0; signs < 64; ++signs) sum += "+1";
  CHECK_CONTAINS(error_of([&] { value_of(sum + "+1"); }), "the limit of 64 signs");
  sum.resize(max_expression_length, ' ');
  CHECK(value_of(sum) == 65);
  CHECK_CONTAINS(error_of([&] { value_of(sum + " "); }), "longer than the limit of 1000");
}
