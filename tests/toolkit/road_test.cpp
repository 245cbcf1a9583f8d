#include "mapstage/router.hpp"
#include "support/catch.hpp"
#include "support/maps.hpp"

using namespace mapstage;
using namespace mapstage::test;

namespace {

using Rows = std::vector<std::string>;

/// Lets a test lay a road by hand.
class ByHand final : public Stage {
 public:
  ByHand(Declaration& declaration, std::function<void(Road&)> lay)
      : Stage(declaration), lay_(std::move(lay)) {}

  void run(Run& run) const override {
    Road road(run, setup_);
    lay_(road);
    road.finish({});
  }

 private:
  RoadSetup setup_{declare()};
  std::function<void(Road&)> lay_;
};

/// The road that `lay` makes on 7×4 open cells, from (0, 0) to (6, 0).
Rows road_after(const std::function<void(Road&)>& lay, bool clean = true) {
  Registry stages = registry();
  stages.add(StageType{{"by_hand", 1, ""}, [&](Declaration& declaration) {
                         return std::make_unique<ByHand>(declaration, lay);
                       }});
  Config config;
  config.add("parameters", {{"size", Value::List{7, 4}},
                            {"enemy_start", Value::List{0, 0}},
                            {"player_start", Value::List{6, 0}}});
  config.add("grass").add("by_hand", {{"waypoints", 0}, {"clean", clean}});
  const MapContext map = Pipeline(config, stages).run(1);
  Rows rows(4, ".......");
  map.get<Tiles>("road").used().for_each([&](Cell cell) { rows[cell.y][cell.x] = '#'; });
  return rows;
}

std::vector<Cell> through(const std::vector<Cell>& corners) {
  std::vector<Cell> path{corners.front()};
  for (const Cell corner : corners) draw_line(path, corner);
  return path;
}

const Rows straight{"#######", ".......", ".......", "......."};

}  // namespace

TEST_CASE("a line goes from neighbour to neighbour, close to the true one") {
  for (int x = -6; x <= 6; ++x) {
    for (int y = -6; y <= 6; ++y) {
      const std::vector<Cell> line = through({{0, 0}, {x, y}});
      REQUIRE(int(line.size()) == std::abs(x) + std::abs(y) + 1);
      CHECK(line.back() == Cell{x, y});
      for (const Cell cell : line) CHECK(2 * std::abs(cell.x * y - cell.y * x) < int(line.size()));
    }
  }
}

TEST_CASE("a leg that breaks a rule changes nothing") {
  CHECK(straight == road_after([](Road& road) {
          CHECK(road.extend(through({{0, 0}, {2, 0}})));
          CHECK_FALSE(road.extend({}));
          CHECK_FALSE(road.extend(through({{3, 0}, {4, 0}})));
          CHECK_FALSE(road.extend(through({{2, 0}, {1, 0}})));
          CHECK_FALSE(road.extend(through({{2, 0}, {2, 2}, {2, 1}})));
          CHECK_FALSE(road.extend(through({{2, 0}, {2, 1}, {1, 1}})));
          CHECK_FALSE(road.extend(through({{2, 0}, {2, 900}})));
          CHECK_FALSE(road.extend(std::vector<Cell>{{2, 0}, {2, 1}, {3, 2}}));
          CHECK_FALSE(road.extend(std::vector<Cell>{{2, 0}, {2, 1}, {2, 1}}));
          CHECK(road.route().size() == 3);
          CHECK(road.extend(through({{2, 0}, {6, 0}})));
        }));
}

TEST_CASE("rewinding keeps the road that the rest of the route needs") {
  CHECK(straight == road_after([](Road& road) {
          CHECK(road.extend(through({{0, 0}, {4, 0}, {4, 2}, {2, 2}, {2, 0}, {6, 0}})));
          road.rewind(5);
          CHECK(road.extend(through({{4, 0}, {6, 0}})));
        }));
}

TEST_CASE("a clean road keeps the branches that lead somewhere") {
  const auto lay = [](Road& road) {
    road.extend(through({{0, 0}, {6, 0}}));
    CHECK(road.branch(through({{1, 0}, {1, 2}, {3, 2}, {3, 0}})) == 5U);
    CHECK(road.branch(through({{5, 0}, {5, 3}})) == 3U);
    CHECK(road.branch(through({{1, 0}, {4, 0}})) == 0U);
    CHECK_FALSE(road.branch(through({{0, 3}, {1, 3}})));
    CHECK(road.route().size() == 7);
  };
  CHECK(road_after(lay) == Rows{"#######", ".#.#...", ".###...", "......."});
  CHECK(road_after(lay, false) == Rows{"#######", ".#.#.#.", ".###.#.", ".....#."});
}

TEST_CASE("a router corrects a guide that doubles back or leaves the map") {
  const Cell tip = GENERATE(Cell{3, 3}, Cell{3, -40});
  CHECK(straight == road_after([&](Road& road) {
          CHECK(Router(road).follow(through({{0, 0}, {3, 0}, tip, {3, 0}, {6, 0}})));
        }));
}

TEST_CASE("a router that cannot reach the guide's end changes nothing") {
  CHECK(straight == road_after([](Road& road) {
          Router router(road);
          CHECK_FALSE(router.follow(through({{0, 0}, {0, 3}, {9, 3}})));
          CHECK(router.go_to({6, 0}));
        }));
}
