#include "mapstage/json.hpp"
#include "support/catch.hpp"
#include "support/maps.hpp"

using namespace mapstage;
using namespace mapstage::test;

namespace {

MapContext every_kind() {
  MapContext map({{2, 1}, 16, {-1, 0, 3, 1}}, Seed::parse("a \"seed\""));
  Tiles& tiles = map.add<Tiles>("石 & \"co\"");
  tiles.set({0, 0}, tiles.id("stone", 2));
  map.add<Mask>("mask").set({1, 0});
  map.add<Field>("field").set({-1, 0}, -2147483647 - 1);
  map.add<Points>("points").push_back(
      {{1, 0}, {{"hp", 3}, {"rate", 2.0}, {"boss", true}, {"data", Value::List{1, "x", Value()}}}});
  map.add<Paths>("paths").add(std::vector<Cell>{{0, 0}, {1, 0}});
  map.add<Regions>("regions").push_back({{0, 0, 2, 1}, {{"name", "hall"}}});
  map.add<Records>("records").push_back({{"kind", "tank"}});
  map.add<Points>("none");
  return map;
}

std::string problem_after(std::string_view from, std::string_view to) {
  std::string text = write_map(every_kind(), "json").bytes;
  REQUIRE(contains(text, from));
  return error_of([&] { read_json_map(text.replace(text.find(from), from.size(), to), "a.json"); });
}

}  // namespace

TEST_CASE("every kind of layer is written as documented, and read back whole") {
  const std::string text = write_map(every_kind(), "json").bytes;
  CHECK(
      text ==
      R"({"format":1,"seed":"a \"seed\"","size":[2,1],"cell_size":16,"bounds":[-1,0,3,1],"layers":[)"
      R"({"name":"石 & \"co\"","kind":"tiles","role":"other","legend":["","stone"],"variants":[0,2],"blocking":[null,null],"data":[0,1,0]},)"
      R"({"name":"mask","kind":"mask","role":"other","data":[0,0,1]},{"name":"field","kind":"field","role":"other","data":[-2147483648,0,0]},)"
      R"({"name":"points","kind":"points","role":"other","items":[{"cell":[1,0],"pixel":[24,8],)"
      R"("properties":{"hp":3,"rate":2.0,"boss":true,"data":[1,"x",null]}}]},)"
      R"({"name":"paths","kind":"paths","role":"other","items":[[[0,0],[1,0]]]},)"
      R"({"name":"regions","kind":"regions","role":"other","items":[{"rect":[0,0,2,1],"properties":{"name":"hall"}}]},)"
      R"({"name":"records","kind":"records","role":"other","items":[{"kind":"tank"}]},{"name":"none","kind":"points","role":"other","items":[]}],)"
      R"("meanings":{},"metrics":{},"config":{}})"
      "\n");
  CHECK(hash_map(read_json_map(text, "a.json").map) == hash_map(every_kind()));
  CHECK(hash_map(read_json_map("\xef\xbb\xbf" + text + "\r\n", "a.json").map) ==
        hash_map(every_kind()));
}

TEST_CASE("a map means the same however another program saved its numbers") {
  std::string text = write_map(every_kind(), "json").bytes;
  const std::string from = R"("data":[0,1,0])";
  const std::string to =
      GENERATE(as<std::string>{}, R"("data":[0.0,1.0,0e0])", R"("data":["0","1","0"])",
               "\"Data\" : [\r\n 0,\r\n\t1 , -0\r\n]");
  text.replace(text.find(from), from.size(), to);
  CHECK(hash_map(read_json_map(text, "a.json").map) == hash_map(every_kind()));
}

TEST_CASE("grids of any width and with numbers of any length come back whole") {
  Random random(5);
  for (const int width : {1, 2, 7, 63, 64, 65, 300}) {
    MapContext map({{width, 9}, 16, {0, 0, width, 9}});
    map.add<Field>("field");
    map.add<Mask>("mask");
    for (int y = 0; y < 9; ++y) {
      for (int x = 0; x < width; ++x) {
        const int value = y % 3 == 0 ? random.below(10) : random.between(-y % 2, 1 << (3 * y));
        std::get<Field>(map.layers()[0].data).set({x, y}, value);
        std::get<Mask>(map.layers()[1].data).set({x, y}, value % 2 == 0);
      }
    }
    CHECK(hash_map(read_json_map(write_map(map, "json").bytes, "a.json").map) == hash_map(map));
  }
}

TEST_CASE("a property that looks like a layer is no grid") {
  MapContext map = every_kind();
  const Value layers = Value::List{Value::Table{{"data", Value::List{"]", 1}}}};
  map.add<Records>("more").push_back({{"layers", layers}});
  CHECK(hash_map(read_json_map(write_map(map, "json").bytes, "a.json").map) == hash_map(map));
}

TEST_CASE("a seed keeps all its 64 bits without quotes") {
  const std::string text = R"({"format":1,"seed":18446744073709551615,"size":[1,1],"cell_size":1,)"
                           R"("bounds":[0,0,1,1],"layers":[]})";
  CHECK(read_json_map(text, "a.json").map.seed().text() == "18446744073709551615");
}

TEST_CASE("a damaged map is refused by name") {
  CHECK_CONTAINS(problem_after("\"format\":1", "\"format\":2"), "a.json: the map has format 2");
  CHECK_CONTAINS(problem_after("[0,1,0]", "[0,2,0]"), "data holds 2, but only 0 to 1 fit");
  CHECK_CONTAINS(problem_after("[0,0,1]", "[0,0]"), "layer mask: data must be a list of 3 numbers");
  CHECK_CONTAINS(problem_after("[0,0,1]", "[0,0,[1]]"), "no whole number");
  CHECK_CONTAINS(problem_after("[0,0,1]", "[0,0.5,1]"), "0.5, which is no whole number");
  CHECK_CONTAINS(problem_after("[0,0,1]", "[0,null,1]"), "null, which is no whole number");
  CHECK_CONTAINS(problem_after("[0,0,1]", "[0,0,5,1]"), "only 0 to 1 fit");
  CHECK_CONTAINS(problem_after("[0,0,1]", "[0,0,1,1]"), "a list of 3 numbers");
  CHECK_CONTAINS(problem_after("[0,0,1]", "[0,\n0,\n1] x"), "a.json:3:4: this is not valid JSON");
  CHECK_CONTAINS(problem_after(R"(["","stone"])", R"(["grass","stone"])"), "must start with");
  CHECK_CONTAINS(problem_after("\"cell\":[1,0]", "\"cell\":[2,0]"),
                 "cell (2, 0) is outside the bounds");
  CHECK_CONTAINS(problem_after("[2,1]", "[20000,1]"), "16384");
  CHECK_CONTAINS(problem_after("[-1,0,3,1]", "[-1,0,2,1]"), "do not cover the size");
  CHECK_CONTAINS(problem_after("\"none\"", "\"mask\""), "an earlier layer has this name");
  CHECK_CONTAINS(problem_after("\"config\":{}}", "\"config\":{"), "cut short");
  CHECK_CONTAINS(problem_after("\n", "\n{}"), "more than one map");
  CHECK_CONTAINS(problem_after("\"hall\"", std::string(99, '[')), "deeper than the limit");
}
