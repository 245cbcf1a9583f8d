// Times choosing the tiles of every plane of a config's map, with each kind of art.
#include <fmt/format.h>

#include "best_time.hpp"
#include "mapstage/mapstage.hpp"
#include "mapstage/tile_lookup.hpp"
#include "mapstage/tileset_files.hpp"

using namespace mapstage;

namespace {

/// A corner set in which each terrain has transitions to the next alone. The rest is one tile.
Tileset chain(bool dual_grid) {
  Tileset tileset;
  tileset.add(Atlas{});
  TerrainSet set{Autotile::corners, {{"water", true}, {"sand"}, {"grass"}, {"road", false, true}}};
  for (std::uint8_t lower = 1; lower < 4; ++lower) {
    for (std::uint16_t corners = 0; corners < 16; ++corners) {
      TileChoice& tile = set.tiles.emplace_back(TileChoice{{0, corners, lower}});
      for (std::size_t each = 0; each < 4; ++each)
        tile.terrains[2 * each + 1] = std::uint8_t(lower + (corners >> each & 1));
    }
  }
  tileset.add(set);
  const std::array<std::pair<const char*, const char*>, 7> likes{{{"water", "water"},
                                                                  {"deep_water", "water"},
                                                                  {"sand", "sand"},
                                                                  {"grass", "grass"},
                                                                  {"forest", "grass"},
                                                                  {"hill", "grass"},
                                                                  {"road", "road"}}};
  for (const auto& [meaning, model] : likes) {
    TileArt art = *tileset.art(model);
    art.meaning = meaning;
    art.dual_grid = dual_grid;
    tileset.add(art);
  }
  tileset.set_fallback({"", {{{0, 0, 0}}}});
  return tileset;
}

void measure(const MapContext& map, std::string_view name, const Tileset& tileset) {
  std::vector<TileIndex> row;
  int planes = 0;
  const double time = bench::best_ms(15, [&] {
    planes = 0;
    for (const Layer& layer : map.layers()) {
      const auto* tiles = std::get_if<Tiles>(&layer.data);
      if (!tiles) continue;
      for (const TileLookup& plane : planes_of(tileset, map, *tiles)) {
        ++planes;
        row.resize(std::size_t(plane.bounds().width));
        for (int y = plane.bounds().y; y < plane.bounds().bottom(); ++y) plane.row(y, row);
      }
    }
  });
  fmt::print("  {:<16}{:5.1f} ns a cell in {} planes\n", name,
             1e6 * time / double(map.frame().bounds.area()), planes);
}

}  // namespace

/// Any arguments are tileset descriptions to time instead.
int main(int argc, char** argv) {
  for (const char* name : {"battle_tank", "island"}) {
    Config config = load_config(name);
    apply_override(config, "parameters.size=[1024, 1024]");
    const MapContext map = Pipeline(config, builtin_registry()).run(1);
    fmt::print("{} at 1024x1024\n", name);
    if (argc == 1) measure(map, "built-in art", *builtin_tileset());
    if (argc == 1) measure(map, "corner terrains", chain(false));
    if (argc == 1) measure(map, "dual grid", chain(true));
    for (int index = 1; index < argc; ++index)
      measure(map, argv[index], load_tileset(argv[index], with_builtin_files()));
  }
}
