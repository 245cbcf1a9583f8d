#include "mapstage/image.hpp"
#include "mapstage/json.hpp"
#include "mapstage/mapstage.hpp"
#include "mapstage/parallel.hpp"
#include "support/catch.hpp"

using namespace mapstage;

TEST_CASE("a large map has the same bytes for any number of threads") {
  // Between them they have several planes in a layer, fields, and thousands of objects.
  const auto [name, tileset] = GENERATE(std::pair("skirmish", ""), std::pair("dungeon", ""),
                                        std::pair("island", "isometric"));
  const std::string format = GENERATE("tmx", "tmj", "png", "json", "tscn");
  CAPTURE(name, format);
  Config config = load_config(name);
  apply_override(config, "parameters.size=[520, 510]");
  const MapContext map = Pipeline(config, builtin_registry()).run(1);
  const Writer writer = builtin_formats().format(format).prepare({.tileset = tileset});
  const std::string path = "map." + format;
  const auto bytes = [&](int threads) {
    const ThreadLimit limit(threads);
    Written written;
    writer({map, path}, written);
    return written.bytes;
  };
  const bool same = bytes(1) == bytes(3);
  CHECK(same);
}

TEST_CASE("a large map is read from JSON by any number of threads") {
  Config config = load_config("island");
  apply_override(config, "parameters.size=[520, 510]");
  const MapContext map = Pipeline(config, builtin_registry()).run(1);
  const std::string path = "map.json";
  Written written;
  builtin_formats().format("json").prepare({})({map, path}, written);
  const ThreadLimit limit(GENERATE(1, 3));
  CHECK(hash_map(read_json_map(written.bytes, path).map) == hash_map(map));
}

TEST_CASE("a PNG of several bands decodes to its pixels") {
  const Size size = GENERATE(Size{1, 1}, Size{900, 1300}, Size{600'000, 2}, Size{1, 600'000});
  const unsigned reds = GENERATE(2U, 256U);
  Image image(size);
  Random random(1);
  for (Rgba& pixel : image.pixels)
    pixel = {std::uint8_t(random.below(reds)), std::uint8_t(random.below(2)), 0, 255};
  const ThreadLimit limit(3);
  const bool same = decode_png(encode_png(image), "noise.png").pixels == image.pixels;
  CHECK(same);
}
