#include <fmt/format.h>

#include "mapstage/batch.hpp"
#include "mapstage/yaml.hpp"
#include "support/catch.hpp"
#include "support/maps.hpp"

using namespace mapstage;
using namespace mapstage::test;

namespace {

const std::string clean =
    "stages:\n  - use: parameters\n    size: [30, 10]\n  - use: grass\n  - use: free_cells\n"
    "  - use: items\n    clusters: 10\n    spread: 0.5\n    blocks: false\n";

std::string as_utf16(const std::string& ascii, bool little) {
  std::string bytes = little ? "\xff\xfe" : "\xfe\xff";
  for (const char c : ascii) bytes += little ? std::string{c, 0} : std::string{0, c};
  return bytes;
}

std::uint64_t hash_from(const std::string& yaml, const Files& files = {}) {
  return hash_map(pipeline_from(yaml, files).run(1));
}

std::string problem_in(const std::string& yaml, const Files& files = {}) {
  return error_of([&] { pipeline_from(yaml, files); });
}

std::string ids_of(const Pipeline& pipeline) {
  std::string ids;
  for (const Step& step : pipeline.steps()) ids += step.id + " ";
  return ids;
}

}  // namespace

TEST_CASE("a config as people save and type it gives the same map") {
  const std::vector<std::string> variants{
      replaced(clean, "\n", "\r\n"),
      replaced(clean, "\n", "\r"),
      "\xef\xbb\xbf" + clean,
      as_utf16(clean, true),
      as_utf16(clean, false),
      "%YAML 1.2\n---\n" + clean + "...\n",
      clean + "---\n",
      "# 注释：好\n" + clean + "\t\n",
      replaced(clean, "clusters: 10", "clusters: \"10\""),
      replaced(clean, "clusters: 10", "clusters: 10.0"),
      replaced(clean, "clusters: 10", "clusters: 010"),
      replaced(clean, "clusters: 10", "clusters: +1e1"),
      replaced(clean, "clusters: 10", "clusters: 0xA"),
      replaced(clean, "clusters: 10", "clusters: 0o12"),
      replaced(clean, "0.5", ".50"),
      replaced(clean, "false", "No"),
      replaced(clean, "use: items", "Use: ITEMS"),
      replaced(replaced(clean, "clusters", "Clusters"), "stages", "Stages"),
      replaced(replaced(clean, "30, 10", "30, &ten 10"), "clusters: 10", "clusters: *ten"),
      replaced(clean, "    clusters: 10\n",
               "    <<: [{clusters: 10}, {clusters: 3, spread: 1}]\n")};
  for (const std::string& variant : variants) {
    INFO(variant);
    CHECK(hash_from(variant) == hash_from(clean));
  }
}

TEST_CASE("a typing slip gets a message that says just that") {
  CHECK(problem_in(replaced(clean, "    size", "\tsize")) ==
        "test.yaml:3:1: there is a tab in the indentation: indent with spaces");
  CHECK_CONTAINS(problem_in(replaced(clean, "clusters: ", "clusters：")),
                 "test.yaml:7:13: this is a full-width colon");
  CHECK_CONTAINS(problem_in(replaced(clean, "0.5", "0,5")), "0,5 has a comma in it");
  CHECK_CONTAINS(problem_in(clean + "  - {use: items, id: b, spread: 0,5}\n"), "has a comma in it");
  CHECK_CONTAINS(problem_in(replaced(clean, "0.5", ".inf")), "but got .inf");
  CHECK_CONTAINS(problem_in(replaced(clean, "clusters: 10", "clusters: 2.5")),
                 "expected a whole number");
  CHECK_CONTAINS(problem_in(clean + "    spread: 1\n"),
                 "test.yaml:10:5: the key spread is given twice");
  CHECK_CONTAINS(problem_in(clean + "---\n" + clean), "a second document");
  CHECK_CONTAINS(problem_in(replaced(clean, "10]", "10")), "not valid YAML");
  CHECK_CONTAINS(problem_in(clean + "# caf\xe9\n"), "save the file as UTF-8");
  CHECK_CONTAINS(problem_in(replaced(clean, "spread: ", "spread:\u00a0")), "no-break space");
  CHECK_CONTAINS(problem_in("```yaml\n" + clean + "```\n"), "Markdown fence");
  CHECK_CONTAINS(problem_in(", a"), "not valid YAML");
  CHECK_CONTAINS(problem_in(""), "test.yaml: the config is empty");
}

TEST_CASE("a bracket that is not closed is an error where it opens") {
  const std::string head = "stages:\n  - {use: parameters, size: [9, 9]} # {\n";
  const std::string tail =
      "\n  # A comment\n  - use: load\n    rows: |\n      {[\n  - {use: grass}\n";
  for (const auto& [line, words] : std::vector<std::pair<std::string, std::string>>{
           {"  - {use: grass", "3:5: this is not valid YAML: the { here is not closed: add a }"},
           {"  - {use: paint, where: \"a } b\", layers: {a: b}", "3:5:"},
           {"  - {use: items, on: [a, b}", "3:22: this is not valid YAML: the [ here"},
           {"  - use: items\n    on: [a,\n      b", "4:9:"}}) {
    CHECK_CONTAINS(problem_in(fmt::format("{}{}{}", head, line, tail)), "test.yaml:" + words);
    CHECK_CONTAINS(problem_in(head + line), "test.yaml:" + words);
  }
  CHECK_CONTAINS(problem_in("{\n \"params\": {\"a\": 1,\n \"stages\": []\n}\n"), "test.yaml:2:12:");
  // A missing comma stays where the parser met it.
  CHECK_CONTAINS(problem_in("{\n \"params\": {}\n \"stages\": []\n}\n"), "test.yaml:3:");
}

TEST_CASE("a tileset that cannot be read is an error at its line") {
  const Pipeline pipeline = pipeline_from("extends: classic\ntileset: nope.yaml\n");
  const WriteOptions options = WriteOptions::of(pipeline, reader_of({}));
  CHECK_CONTAINS(error_of([&] { registry().format("png").prepare(options); }), "test.yaml:2:10: ");
}

TEST_CASE("a quote that is not closed is an error where it opens") {
  const std::string quote = GENERATE("\"", "'");
  for (const char* rest :
       {"oak", "oak\n", "oak\nrequire: []", "oak\n\nrequire: []\n", "oak\n  tree\n",
        "oak\ntileset: Qa.yamlQ\n", "oak\nrequire: [] # the towersQ\n"}) {
    INFO(rest);
    CHECK_CONTAINS(problem_in(replaced("extends: caves\nseed: Q" + std::string(rest), "Q", quote)),
                   "test.yaml:2:7: the quote " + quote + " is not closed");
  }
  for (const char* stage :
       {"{id: Qroad}\n  - {id: torches}\n", "id: Qroad\n    use: Qroad_astarQ\n"}) {
    INFO(stage);
    CHECK_CONTAINS(
        problem_in(replaced("extends: caves\nstages:\n  - " + std::string(stage), "Q", quote)),
        "test.yaml:3:");
  }
  for (const char* rest : {"oak", "oak\n", "oak "}) {
    CHECK_CONTAINS(error_of([&] { parse_yaml_argument(quote + rest, "seed"); }),
                   "seed: the quote " + quote + " is not closed");
  }
}

TEST_CASE("text is read as YAML defines it") {
  const auto text_of = [](const std::string& yaml) { return parse_yaml(yaml, "a")["a"].text(); };
  CHECK(text_of("a: \"oak\n\n tree\"") == "oak\ntree");
  CHECK(text_of("a:\n  &b 'oak''s\n  tree'") == "oak's tree");
  CHECK(text_of(R"(a: "\"oak\\")") == R"("oak\)");
  CHECK(text_of("a: oak's\nb: 1") == "oak's");
  CHECK(text_of(R"({"a": "\ud83c\udf33\\ud83c\u00e9\uD83C\uDF32"})") == R"(🌳\ud83cé🌲)");
  CHECK_CONTAINS(problem_in(R"(seed: "\ud83c")"), "invalid unicode");
  CHECK(text_of("a: | # rows\n  \u3000#\n  \t1\n  x：\nb: 1") == "\u3000#\n\t1\nx：\n");
  CHECK(text_of("a:\n  \u3000: grass") == "{\u3000: grass}");
  CHECK_CONTAINS(problem_in("a: |\n  x\n\u3000b: 1"), "test.yaml:3:1: there is a no-break or full");
}

TEST_CASE("blanks round a seed do not count") {
  for (const char* text : {" 7", "7 ", "\t7\r\n", "\u00a0 7\u3000"})
    CHECK(Seed::parse(text).number() == 7);
  CHECK(Seed::parse(" oak tree ").number() == hash_text("oak tree"));
  CHECK(Seed::parse(" ").number() == hash_text(" "));
  CHECK(pipeline_from(clean + "seed: ' 7 '").seed().value_or(0).number() == 7);
  const SeedRange range = SeedRange::parse(" 2 .. 05 ");
  CHECK(std::array{range.first, range.last} == std::array<std::uint64_t, 2>{2, 5});
  for (const char* text : {"1..", " ..2", "1..2 3", "a..b"})
    CHECK_CONTAINS(error_of([&] { SeedRange::parse(text); }), "no range of seeds");
}

TEST_CASE("input past a limit is refused by naming the limit") {
  std::string bomb = "a0: &a0 [x, x, x, x]\n";
  for (int i = 1; i < 25; ++i)
    bomb += fmt::format("a{0}: &a{0} [*a{1}, *a{1}, *a{1}, *a{1}]\n", i, i - 1);
  CHECK_CONTAINS(problem_in(bomb), "aliases expand past the limit");
  CHECK_CONTAINS(problem_in("a: &a [*a]"), "inside its own anchor");
  CHECK_CONTAINS(problem_in(std::string(100, '[') + std::string(100, ']')),
                 "deeper than the limit of 32");
  CHECK_CONTAINS(problem_in(std::string(mebibyte + 1, ' ')), "larger than the limit of 1 MiB");
  CHECK_CONTAINS(
      problem_in("extends: a.yaml", {{"a.yaml", "extends: b.yaml"}, {"b.yaml", "extends: a.yaml"}}),
      "cycle");
}

TEST_CASE("too many keys are refused by naming the limit") {
  const auto keys = [](int count) {
    std::string text;
    for (int key = 0; key < count; ++key) text += "k" + std::to_string(key) + ": 1, ";
    return text;
  };
  const auto problem = [](const std::string& yaml) {
    return error_of([&] { parse_config(yaml); });
  };
  CHECK(problem("stages: [{use: waves, kinds: {" + keys(10'000) + "}}]") == "no error");
  CHECK_CONTAINS(problem("stages: [{use: waves, kinds: {" + keys(10'001) + "}}]"),
                 "limit of 10000");
  CHECK_CONTAINS(problem("{" + keys(257) + "}"), "limit of 256");
  CHECK_CONTAINS(problem("extends: caves\nstages: [{id: road, " + keys(257) + "}]"),
                 "limit of 256");
}

TEST_CASE("extends changes, adds, moves and removes stages by id") {
  CHECK(hash_from("extends: battle_tank\nstages:\n  - {id: towers, count: 3}") ==
        hash_map(pipeline_of("battle_tank", {"towers.count=3"}).run(1)));
  CHECK(ids_of(pipeline_from(
            "extends: base/a.yaml\nstages: [{use: border, after: grass}, {id: items, remove: true},"
            " {use: road_astar, before: free_cells}, {use: patrol}]",
            {{"base/a.yaml", "extends: b.yaml"}, {"base/b.yaml", clean}})) ==
        "parameters grass border road_astar free_cells patrol ");
  CHECK_CONTAINS(problem_in("extends: battle_tank\nstages: [{id: tower, count: 3}]"),
                 "test.yaml:2:10: no stage has the id tower: did you mean towers?");
  CHECK_CONTAINS(problem_in("extends: batle_tank"), "did you mean battle_tank?");
  CHECK_CONTAINS(problem_in("extends: a.yaml", {{"a.yaml", replaced(clean, "spread", "sprad")}}),
                 "a.yaml:8:5");
}

TEST_CASE("a named file is sought from the config that names it") {
  CHECK(pipeline_from("extends: base/a.yaml", {{"base/a.yaml", clean + "tileset: art\\tiles.yaml"}})
            .tileset() == "base/art/tiles.yaml");
  CHECK(pipeline_of("battle_tank", {"tileset=art/tiles.yaml"}).tileset() == "art/tiles.yaml");
  CHECK(path_from("res://maps/a.yaml", "../art/b.png") == "res://art/b.png");
}

TEST_CASE("swapping an algorithm keeps the settings that both stages have") {
  const Pipeline swapped = pipeline_of("battle_tank", {"towers.count=2", "towers.use=waves"});
  const Value& last = swapped.resolved()["stages"].items().back();
  CHECK(last["id"].text() + last["use"].text() + last["count"].text() == "towerswaves2");
  CHECK_CONTAINS(error_of([] {
                   pipeline_of("battle_tank", {"towers.use=waves", "towers.min_player_distance=1"});
                 }),
                 "unknown key min_player_distance");
}

TEST_CASE("an override's value is YAML, and its errors quote it") {
  CHECK(pipeline_of("battle_tank", {"Parameters.Size=[64, 32]"}).frame().size == Size{64, 32});
  CHECK(pipeline_of("classic", {"waves.kinds.tank=5"})
            .resolved()["stages"]
            .items()
            .back()["kinds"]
            .text() == "{tank: 5, missile: 0.3}");
  CHECK(error_of([] { pipeline_of("battle_tank", {"towers.cout=1"}); }) ==
        "towers.cout=1: stage towers: unknown key cout: did you mean count?");
  CHECK_CONTAINS(error_of([] { pipeline_of("battle_tank", {"road_astar.clean=no"}); }),
                 "did you mean road, which uses it?");
  CHECK_CONTAINS(error_of([] { pipeline_of("battle_tank", {"towers.count"}); }),
                 "write ID.KEY=VALUE");
}
