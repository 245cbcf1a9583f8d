#include "mapstage/warnings.hpp"

#include <fmt/format.h>

#include "mapstage/image.hpp"
#include "mapstage/mapstage.hpp"
#include "support/catch.hpp"
#include "support/maps.hpp"

using namespace mapstage;

namespace {

/// The warnings of a config, each on a line. `files` are all that it can read.
std::string warnings(const std::string& config, std::map<std::string, std::string> files) {
  files["config.yaml"] = config;
  files["art.png"] = encode_png(Image({48, 32}, {9, 9, 9, 255}));
  const FileReader reader = with_builtin_files([files](const std::string& path, std::size_t) {
    if (!files.contains(path)) throw ConfigError("cannot read " + path);
    return files.at(path);
  });
  const Pipeline pipeline(load_config("config.yaml", reader), builtin_registry());
  std::string lines;
  for (const std::string& each :
       warnings_of(pipeline, builtin_registry(), WriteOptions::of(pipeline, reader)))
    lines.append(each) += '\n';
  return lines;
}

}  // namespace

TEST_CASE("a loaded Tiled map in which nothing blocks says how to mark what does") {
  const auto load = [](const char* layer, const char* settings) {
    return warnings(
        fmt::format("stages: [{{use: load, file: map.tmx{}}}]", settings),
        {{"map.tmx",
          fmt::format(R"(<map orientation="orthogonal" width="4" height="1" tilewidth="16" )"
                      R"(tileheight="16"><tileset firstgid="1" tilewidth="16" tileheight="16">)"
                      R"(<image source="art.png"/></tileset><layer name="{}">)"
                      R"(<data encoding="csv">0,0,0,1</data></layer></map>)",
                      layer)}});
  };
  CHECK_CONTAINS(load("sea", ""), "stage load: nothing in map.tmx blocks");
  CHECK_CONTAINS(load("sea", ""), "`blocks`");
  CHECK(load("walls", "").empty());
  CHECK(load("sea", ", legend: {}").empty());
}

TEST_CASE("a tile that collides beyond its footprint names the setting") {
  const auto place = [](const char* meanings, const char* shape, const char* tile = "hut") {
    return warnings(
        fmt::format("tileset: art.yaml\nmeanings: {{{}}}\nstages: [{{use: parameters}}, "
                    "{{use: grass}}, {{use: free_cells}}, {{use: scatter, tile: {}}}]",
                    meanings, tile),
        {{"art.yaml", "{tsx: art.tsx, tile_size: 16, fallback: nothing}"},
         {"art.tsx", fmt::format(R"(<tileset name="art" tilewidth="48" tileheight="32">)"
                                 R"(<image source="art.png"/><tile id="0" type="hut">)"
                                 R"(<objectgroup><object {}/></objectgroup></tile></tileset>)",
                                 shape)}});
  };
  const char* whole = R"(x="0" y="0" width="48" height="32")";
  const char* small = "hut: {role: thing, blocks: true}";
  CHECK_CONTAINS(place(small, whole), "set meanings.hut.size to [3, 2]\n");
  CHECK_CONTAINS(place(small, R"(x="0" y="16" width="30" height="16")"), "size to [2, 1]\n");
  CHECK_CONTAINS(place("", whole), "[3, 2], with role: thing and blocks: true");
  CHECK_CONTAINS(place("hut: {role: thing}", whole), "[3, 2], with blocks: true");
  CHECK_CONTAINS(place("hut: {role: ground}", whole), "shape, since only a thing has a size\n");
  CHECK(place("hut: {role: thing, blocks: true, size: [3, 2]}", whole).empty());
  CHECK(place(small, R"(x="2" y="18" width="12" height="12")").empty());
  CHECK(place(small, whole, "stone").empty());
}
