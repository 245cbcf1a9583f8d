#include "support/catch.hpp"
#include "support/maps.hpp"

namespace mapstage::test {
namespace {

bool has(const MapContext& map, std::string_view layer, std::string_view tile) {
  return map.get<Tiles>(layer).cells_of(tile).count() > 0;
}

TEST_CASE("swapped terrain draws the tiles that later stages name") {
  const MapContext map = pipeline_of("caves", {"cellular.use=bsp"}).run(1);
  CHECK(!map.get<Regions>("rooms").empty());
  CHECK(has(map, "ground", "cave_wall"));
  CHECK(has(map, "items", "crystal"));
}

TEST_CASE("swapped terrain keeps its own tiles if nothing names the old ones") {
  const MapContext map =
      pipeline_from("extends: base.yaml\nstages: [{id: cellular, use: bsp}]",
                    {{"base.yaml", "stages: [{use: parameters}, {use: cellular}, {use: spawns}]"}})
          .run(1);
  CHECK(has(map, "ground", "wall"));
}

TEST_CASE("caves in place of a dungeon have rooms, which are open and apart") {
  const Pipeline pipeline = pipeline_from("extends: dungeon\nstages: [{id: bsp, use: cellular}]");
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    const MapContext map = pipeline.run(seed);
    CHECK(has(map, "items", "torch"));
    Mask open = map.get<Tiles>("ground").cells_of("floor");
    REQUIRE(map.get<Regions>("rooms").size() > 4);
    for (const Region& room : map.get<Regions>("rooms")) {
      Mask cells(open.bounds());
      cells.fill(room.rect);
      REQUIRE(std::int64_t((cells &= open).count()) == room.rect.area());
      open.fill(room.rect.grown(1), false);
    }
  }
}

}  // namespace
}  // namespace mapstage::test
