// Times the tile lookup, drawing and PNG encoding of a config's map at several sizes.
#include "mapstage/picture.hpp"

#include <fmt/format.h>

#include "best_time.hpp"
#include "mapstage/mapstage.hpp"
#include "mapstage/tile_lookup.hpp"
#include "mapstage/tileset_files.hpp"

using namespace mapstage;
using bench::best_ms;

namespace {

void measure(const std::string& name, Size size) {
  Config config = load_config(name);
  apply_override(config, fmt::format("parameters.size=[{}, {}]", size.width, size.height));
  const MapContext map = Pipeline(config, builtin_registry()).run(1);
  const Tileset& tileset = *builtin_tileset();
  const Rect bounds = map.frame().bounds;

  std::vector<TileIndex> row(std::size_t(bounds.width));
  const double lookup = best_ms(int(3 + 1000000 / bounds.area()), [&] {
    for (const Layer& layer : map.layers()) {
      const auto* tiles = std::get_if<Tiles>(&layer.data);
      if (!tiles) continue;
      const TileLookup tiles_of(tileset, map, *tiles);
      for (int y = bounds.y; y < bounds.bottom(); ++y) tiles_of.row(y, row);
    }
  });
  Image image;
  std::string png;
  const double drawing = best_ms(3, [&] { image = render(map, tileset, with_builtin_files()); });
  const double encoding = best_ms(3, [&] { png = encode_png(image); });
  fmt::print(
      "{:<12}{:>5}x{:<5} lookup {:5.1f} ns a cell, draw {:6.1f} ms, encode {:6.1f} ms, {}x{} px, "
      "{} KiB\n",
      name, size.width, size.height, 1e6 * lookup / double(bounds.area()), drawing, encoding,
      image.width, image.height, png.size() / 1024);
}

}  // namespace

int main(int argc, char** argv) {
  for (const Size size : {Size{45, 22}, Size{256, 256}, Size{1024, 1024}, Size{4096, 4096}})
    measure(argc > 1 ? argv[1] : "battle_tank", size);
}
