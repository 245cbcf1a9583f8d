// What an endless world refuses, and how a stage of the user's joins in.
#include "mapstage/rules.hpp"
#include "mapstage/shapes.hpp"
#include "support/catch.hpp"
#include "world/windows.hpp"

namespace mapstage::test {
namespace {

/// Marks some of the cells within three of unwalkable ground.
class Halo final : public Stage {
 public:
  static About about() { return {"halo", 1, ""}; }
  explicit Halo(Declaration& declaration) : Stage(declaration) {
    if (const auto reach = declaration.optional("reach", Integer{0, 9}, ""))
      declaration.reaches(*reach);
  }

  void run(Run& run) const override {
    Mask cells = run.area() -= run[walkable_];
    grow(cells, 3);
    cells.for_each([&](Cell cell) {
      run[halo_].set(cell,
                     by_position_ ? run.random_at(cell).chance(0.8) : run.random().chance(0.8));
    });
  }

 private:
  bool by_position_ = declare().setting("by_position", Flag{}, true, "");
  Reads<Mask> walkable_ = declare().reads<Mask>("walkable");
  Writes<Mask> halo_ = declare().creates<Mask>("halo");
};

void check_halo(const std::string& settings) {
  Registry own = registry();
  own.add<Halo>();
  MapContext map;
  const Pipeline pipeline(parse_config(landscape + "- {use: halo, " + settings + "}"), own);
  for (int seed = 1; seed <= 3; ++seed) run_checked(pipeline, seed, map);
}

}  // namespace

TEST_CASE("a stage joins in by declaring its reach, and the check catches one that is too small") {
  CHECK_NOTHROW(check_halo("reach: 3"));
  CHECK_CONTAINS(error_of([] { check_halo("id: halo"); }), "can declare its reach");
  const std::string short_by_one = error_of<GenerationError>([] { check_halo("reach: 2"); });
  CHECK_CONTAINS(short_by_one, "halo: the layer halo differs from window to window at (");
  CHECK_CONTAINS(short_by_one, "farther than its reach of 2");
  CHECK_CONTAINS(error_of<GenerationError>([] { check_halo("reach: 3, by_position: false"); }),
                 "not by position");
}

TEST_CASE("what needs the whole map is refused, with the way out") {
  const std::string free = "- {use: free_cells}\n";
  const std::string sites = free + "- {use: scatter, regions: sites, spacing: 30}\n";
  const std::vector<std::pair<std::string, std::string>> cases{
      {"- {use: connect}",
       "connect needs the whole map, and an endless world has none: put it in a group"},
      {"- {use: bsp, within: grass}", "put it in a group"},
      {"- {use: noise, layer: damp, island: 0.5}", "island: an island needs the whole map"},
      {"- {use: noise, layer: damp, scale_unit: percent}", "count in cells"},
      {"- {id: more, use: biomes, by: rank}", "use by: value"},
      {"- {use: cellular, rooms: true}", "rooms: a list of rooms"},
      {"- {use: river, max_count: 3}", "set spacing"},
      {"- {use: mask, where: 'walk(water) > 9'}", "not near(A, 20)"},
      {"- {use: field, value: distance(water)}", "need a limit"},
      {"- {use: field, value: map.width}", "an endless world has no map.width"},
      {free + "- {use: scatter, spacing: map.area}", "an endless world has no map.area"},
      {"- {use: spawns}\n- {id: again, use: spawns}", "an earlier stage has placed the player"},
      {sites + "- {id: g, use: group, each: sites}\n- {use: paint}\n- {id: g.late, use: paint}",
       "must follow the others of g"},
      {"- {use: mask, where: 'near(water, 5000)'}", "the limit is 4096"},
      {"- {use: spawns, count: {enemy_start: 2}}", "scatter points"},
      {"- {use: spawns}\n- {use: cellular}", "move this stage before spawns"},
      {sites + "- {use: group, each: sites, config: dungeon, stages: [{use: locks}, "
               "{id: late, use: connect}]}",
       "move this stage before locks"},
      {"- {use: road_astar}", "give from and to the same layer"},
      {"- {use: group, each: mountain, stages: [{use: cellular}]}", "name a layer of sites"},
      {free + "- {use: scatter, count: 3}", "set spacing and chance"},
      {sites + "- {use: road_astar, from: sites, to: sites, within: grass}", "cannot be confined"},
      {"require: walkable_share > 0.5", "cannot be measured whole"}};
  for (const auto& refusal : cases)
    CHECK_CONTAINS(error_of([&] { pipeline_from(landscape + refusal.first); }), refusal.second);
  CHECK_CONTAINS(error_of([] { pipeline_of("endless", {"parameters.player_start=[3, 3]"}); }),
                 "add the stage spawns");
  CHECK_CONTAINS(error_of([] { pipeline_of("battle_tank", {"towers.spacing=9"}); }), "set count");
  CHECK_CONTAINS(error_of([] { pipeline_of("battle_tank", {"parameters.size=infinite"}); }),
                 "or the word endless");
  CHECK(pipeline_of("endless", {"parameters.size=Endless"}).is_endless());
}

}  // namespace mapstage::test
