#include <algorithm>
#include <cmath>
#include <deque>
#include <map>
#include <set>

#include "support/catch.hpp"
#include "support/maps.hpp"

using namespace mapstage;
using namespace mapstage::test;

namespace {

double metric(const MapContext& map, std::string_view name) {
  return registry().metric(name).of(map);
}

/// # is a wall, T a tower, = road, and E and P are the spawns, on road. `moves` is the route from
/// E, in the letters n, e, s and w.
MapContext drawn(const std::vector<std::string>& rows, std::string_view moves = "") {
  const Size size{int(rows[0].size()), int(rows.size())};
  MapContext map(Frame{size, 64, Rect{0, 0, size.width, size.height}.grown(1)});
  const auto cells = [&](std::string_view signs) {
    Mask mask(map.frame().bounds);
    for (int y = 0; y < size.height; ++y) {
      for (int x = 0; x < size.width; ++x) mask.set({x, y}, contains(signs, {&rows[y][x], 1}));
    }
    return mask;
  };
  map.add<Mask>("walkable") = cells(".=EP");
  Tiles& road = map.add<Tiles>("road");
  road.paint(cells("=EP"), road.id("road"));
  for (const auto& [layer, sign] :
       {std::pair{"enemy_start", "E"}, {"player_start", "P"}, {"towers", "T"}}) {
    const Role role = *sign == 'T' ? Role::thing : Role::spawn;
    Points& points = std::get<Points>(map.add({layer, Kind::points, role}).data);
    for (const Cell cell : cells(sign).cells()) points.push_back({cell});
  }
  std::vector<Cell> route = cells("E").cells();
  for (const char move : moves)
    route.push_back(route.back() + steps[std::string("nesw").find(move)]);
  map.add<Paths>("route").add(route);
  return map;
}

// The references below go cell by cell, and share nothing with the metrics.

using Key = std::pair<int, int>;
using CellTest = std::function<bool(Cell)>;

std::vector<Cell> cells_where(Rect rect, const CellTest& test) {
  std::vector<Cell> cells;
  for (int y = rect.y; y < rect.bottom(); ++y) {
    for (int x = rect.x; x < rect.right(); ++x) {
      if (test({x, y})) cells.push_back({x, y});
    }
  }
  return cells;
}

std::map<Key, int> distances(const std::vector<Cell>& starts, const CellTest& open,
                             bool diagonals = false) {
  std::map<Key, int> found;
  std::deque<Cell> queue(starts.begin(), starts.end());
  for (const Cell start : starts) found[{start.x, start.y}] = 0;
  for (; !queue.empty(); queue.pop_front()) {
    const Cell cell = queue.front();
    for (int i = 0; i < 9; ++i) {
      const Cell next = cell + Cell{i % 3 - 1, i / 3 - 1};
      if ((!diagonals && i % 2 == 0) || found.contains({next.x, next.y}) || !open(next)) continue;
      found[{next.x, next.y}] = found.at({cell.x, cell.y}) + 1;
      queue.push_back(next);
    }
  }
  return found;
}

int parts(Rect rect, const CellTest& test, bool diagonals) {
  std::map<Key, int> seen;
  int count = 0;
  for (const Cell cell : cells_where(rect, test)) {
    if (seen.contains({cell.x, cell.y})) continue;
    seen.merge(distances(
        {cell}, [&](Cell next) { return rect.contains(next) && test(next); }, diagonals));
    ++count;
  }
  return count;
}

int widest(const Mask& walkable, Cell from, Cell to) {
  for (int width = 1;; ++width) {
    const CellTest fits = [&](Cell corner) {
      const CellTest blocked = [&](Cell cell) { return !walkable.test(cell); };
      return cells_where({corner.x, corner.y, width, width}, blocked).empty();
    };
    const auto covering = [&](Cell cell) {
      return Rect{cell.x - width + 1, cell.y - width + 1, width, width};
    };
    const auto reached = distances(cells_where(covering(from), fits), fits);
    const CellTest arrived = [&](Cell cell) { return reached.contains({cell.x, cell.y}); };
    if (cells_where(covering(to), arrived).empty()) return width - 1;
  }
}

std::map<std::string, double> reference(const MapContext& map) {
  const Rect area = map.frame().area();
  const Mask& walkable = map.get<Mask>("walkable");
  const CellTest walks = [&](Cell cell) { return walkable.test(cell); };
  const Mask& road_mask = map.get<Tiles>("road").used();
  const CellTest road = [&](Cell cell) { return road_mask.test(cell); };
  const Cell enemy = map.get<Points>("enemy_start")[0].cell;
  const Cell player = map.get<Points>("player_start")[0].cell;
  const auto count = [&](const CellTest& test) { return double(cells_where(area, test).size()); };
  const auto links = [&](Cell cell) {
    const auto around = neighbours(cell);
    return road(cell) ? std::count_if(around.begin(), around.end(), road) : 0;
  };
  const auto near_road = [&](Cell cell) {
    const CellTest close = [&](Cell other) { return manhattan(cell, other) <= 3 && road(other); };
    return !cells_where({cell.x - 3, cell.y - 3, 7, 7}, close).empty();
  };
  const auto open = [&](Cell c) {
    return cells_where({c.x - 1, c.y - 1, 3, 3}, walks).size() == 9;
  };
  const auto walked = distances({enemy}, walks);
  const auto arrival = walked.find({player.x, player.y});

  const auto route = map.get<Paths>("route")[0];
  const auto exposed = std::count_if(route.begin(), route.end(), [&](Cell cell) {
    const Points& towers = map.get<Points>("towers");
    return std::any_of(towers.begin(), towers.end(), [&](const Point& tower) {
      return squared_distance(tower.cell, cell) <= 16;
    });
  });
  int turns = 0;
  for (std::size_t i = 2; i < route.size(); ++i)
    turns += squared_distance(route[i - 2], route[i]) != 4;
  const int shortest = walked.at({route.back().x, route.back().y});
  const auto cells = double(area.area());

  return {
      {"road_cells", count(road)},
      {"junctions", count([&](Cell cell) { return links(cell) >= 3; })},
      {"dead_ends", count([&](Cell c) { return links(c) == 1 && c != enemy && c != player; })},
      {"loops", parts(
                    area.grown(1), [&](Cell cell) { return !road(cell); }, true) -
                    1},
      {"coverage", count(near_road) / cells},
      {"route_length", double(route.size() - 1)},
      {"turns", turns},
      {"detour", shortest == 0 ? NAN : double(route.size() - 1) / shortest},
      {"tower_exposure", double(exposed) / double(route.size())},
      {"spawn_distance", arrival == walked.end() ? NAN : arrival->second},
      {"narrowest_passage", widest(walkable, enemy, player)},
      {"obstacle_share", (cells - count(walks)) / cells},
      {"openness", count(open) / count(walks)},
      {"areas", parts(area, walks, false)},
  };
}

void check_against_reference(const MapContext& map) {
  INFO(picture(map));
  const auto expected = reference(map);
  for (const auto& entry : expected) {
    const double value = metric(map, entry.first);
    INFO(entry.first << " is " << value << ", not " << entry.second);
    CHECK((value == entry.second || (std::isnan(value) && std::isnan(entry.second))));
  }
}

}  // namespace

TEST_CASE("road metrics on a drawn map") {
  const MapContext map = drawn({"..=====.....",  //
                                "..=.T.=.....",  //
                                "E=======.#..",  //
                                "..=....=.#..",  //
                                "..=....====P"},
                               "eenneeeessesseeee");
  CHECK(metric(map, "road_cells") == 23);
  CHECK(metric(map, "junctions") == 2);
  CHECK(metric(map, "loops") == 1);
  CHECK(metric(map, "dead_ends") == 1);
  CHECK(metric(map, "route_length") == 17);
  CHECK(metric(map, "turns") == 6);
  CHECK(metric(map, "spawn_distance") == 13);
  CHECK(metric(map, "detour") == 17.0 / 13);
  CHECK(metric(map, "tower_exposure") == 12.0 / 18);
  CHECK(metric(map, "obstacle_share") == 3.0 / 60);
  CHECK(metric(map, "coverage") == 58.0 / 60);
}

TEST_CASE("a wide road is no loop, and separate rings are one each") {
  CHECK(metric(drawn({"====", "====", "===="}), "loops") == 0);
  CHECK(metric(drawn({"===.===", "=.=.=.=", "===.==="}), "loops") == 2);
}

TEST_CASE("the narrowest passage is that of the widest way") {
  CHECK(metric(drawn({"E..#..P", "...#...", "...#..."}), "narrowest_passage") == 0);
  CHECK(metric(drawn({"E.....P", "...#...", "...#..."}), "narrowest_passage") == 1);
  CHECK(metric(drawn({"E.....P", "...#...", ".......", "......."}), "narrowest_passage") == 2);
  // Two stones on a diagonal leave a gap that only the smallest unit gets through.
  CHECK(metric(drawn({"E....#..P", ".........", ".........", "...#....."}), "narrowest_passage") ==
        2);
  CHECK(metric(drawn({"E...#..P", "........", "...#...."}), "narrowest_passage") == 1);
  std::vector<std::string> plain(131, std::string(300, '.'));
  plain[0][0] = 'E';
  plain[70][299] = 'P';
  CHECK(metric(drawn(plain), "narrowest_passage") == 131);
  plain[67][200] = '#';
  CHECK(metric(drawn(plain), "narrowest_passage") == 67);
}

TEST_CASE("what a map lacks has no value") {
  CHECK(std::isnan(metric(drawn({"E#P"}), "spawn_distance")));
  CHECK(metric(drawn({"E#P"}), "areas") == 2);
  for (const char* name : {"spawn_distance", "narrowest_passage", "route_length", "openness"})
    CHECK(std::isnan(metric(drawn({"###"}), name)));
}

TEST_CASE("every metric equals its reference on battle maps") {
  const Pipeline clean = pipeline_of("battle_tank");
  const Pipeline messy =
      pipeline_of("battle_tank", {"road.clean=false", "road.waypoints=12", "stones.clusters=60"});
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    check_against_reference(clean.run(seed));
    check_against_reference(messy.run(seed));
  }
}

TEST_CASE("every metric equals its reference on noise, across word boundaries") {
  Random random(1);
  for (const int width : {2, 7, 61, 62, 63, 64, 126, 131}) {
    for (const double walls : {0.01, 0.08, 0.4}) {
      std::vector<std::string> rows(std::size_t(random.between(1, 12)), std::string(width, '.'));
      const double roads = random.fraction();
      for (std::string& row : rows) {
        for (char& sign : row) {
          if (random.chance(roads)) sign = '=';
          if (random.chance(walls)) sign = "#T"[random.below(2)];
        }
      }
      rows[random.below(rows.size())].front() = 'E';
      rows[random.below(rows.size())].back() = 'P';
      check_against_reference(drawn(rows));
    }
  }
}

TEST_CASE("spawn_distance equals a plain search's, in every direction") {
  Random random(2);
  for (int round = 0; round < 150; ++round) {
    const int width = random.between(2, 200);
    const int height = random.between(1, 14);
    const double walls = 0.35 * random.fraction();
    std::vector<std::string> rows(std::size_t(height), std::string(width, '.'));
    for (std::string& row : rows) {
      for (char& sign : row) sign = random.chance(walls) ? '#' : '.';
    }
    const Cell enemy{random.below(width), random.below(height)};
    const Cell player{random.below(width), random.below(height)};
    if (enemy == player) continue;
    rows[enemy.y][enemy.x] = 'E';
    rows[player.y][player.x] = 'P';
    const MapContext map = drawn(rows);
    const Mask& walkable = map.get<Mask>("walkable");
    const auto walked = distances({enemy}, [&](Cell cell) { return walkable.test(cell); });
    const auto arrival = walked.find({player.x, player.y});
    const double value = metric(map, "spawn_distance");
    INFO(picture(map));
    CHECK((arrival == walked.end() ? std::isnan(value) : value == arrival->second));
  }
}

TEST_CASE("caves and dungeons are measured by what they have") {
  for (const char* name : {"caves", "dungeon"}) {
    const MapContext map = pipeline_of(name).run(1);
    const Mask& walkable = map.get<Mask>("walkable");
    const Cell enemy = map.get<Points>("enemy_start")[0].cell;
    const Cell player = map.get<Points>("player_start")[0].cell;
    const auto walked = distances({enemy}, [&](Cell cell) { return walkable.test(cell); });
    CHECK(metric(map, "spawn_distance") == walked.at({player.x, player.y}));
    CHECK(metric(map, "narrowest_passage") == widest(walkable, enemy, player));
  }
  MapContext map;
  map.add<Regions>("rooms") = {{{0, 0, 2, 2}}, {{5, 5, 3, 3}}};
  CHECK(metric(map, "rooms") == 2);
}

TEST_CASE("metrics count every route and spawn") {
  MapContext map = drawn({"E=====P", "..#.=..", "..#.E.."}, "");
  Paths& routes = std::get<Paths>(map.layers().back().data);
  routes.clear();
  routes.add(std::vector<Cell>{{0, 0}, {1, 0}, {2, 0}, {3, 0}, {4, 0}, {5, 0}, {6, 0}});
  routes.add(std::vector<Cell>{{4, 2}, {4, 1}, {4, 0}, {5, 0}, {6, 0}});
  CHECK(metric(map, "route_length") == 5);
  CHECK(metric(map, "turns") == 0.5);
  CHECK(metric(map, "spawn_distance") == 4);
  CHECK(metric(map, "narrowest_passage") == 1);
  CHECK(metric(map, "dead_ends") == 0);
}

TEST_CASE("a wide road has the junctions and dead ends of its centre lines") {
  const MapContext map = drawn({"E======P", "========", "...==...", "...==..."});
  CHECK(metric(map, "junctions") == 1);
  CHECK(metric(map, "dead_ends") == 1);
}
