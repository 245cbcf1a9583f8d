#include "support/checker.hpp"

#include <algorithm>
#include <cstdlib>
#include <set>

#include "support/right_map.hpp"

namespace mapstage::test {
namespace {

struct Broken {
  std::string rule;
};

void require(bool holds, const char* rule, Cell cell = {}) {
  if (!holds) throw Broken{rule + (" at " + std::to_string(cell.x) + "," + std::to_string(cell.y))};
}

class Grid {
 public:
  explicit Grid(Rect bounds) : bounds_(bounds), cells_(std::size_t(bounds.width) * bounds.height) {}

  int operator()(int x, int y) const { return inside(x, y) ? cells_[index(x, y)] : 0; }
  int operator()(Cell cell) const { return (*this)(cell.x, cell.y); }
  void add(Cell cell) {
    require(inside(cell.x, cell.y), "something lies outside the bounds", cell);
    ++cells_[index(cell.x, cell.y)];
  }
  int beside(Cell c) const {
    return (*this)(c.x - 1, c.y) + (*this)(c.x + 1, c.y) + (*this)(c.x, c.y - 1) +
           (*this)(c.x, c.y + 1);
  }

  Grid reached_from(Cell start) const {
    Grid reached(bounds_);
    std::vector<Cell> next{start};
    while (!next.empty()) {
      const Cell c = next.back();
      next.pop_back();
      if ((*this)(c) == 0 || reached(c) != 0) continue;
      reached.add(c);
      next.insert(next.end(), {{c.x - 1, c.y}, {c.x + 1, c.y}, {c.x, c.y - 1}, {c.x, c.y + 1}});
    }
    return reached;
  }

 private:
  bool inside(int x, int y) const {
    return x >= bounds_.x && y >= bounds_.y && x < bounds_.x + bounds_.width &&
           y < bounds_.y + bounds_.height;
  }
  std::size_t index(int x, int y) const {
    return std::size_t(y - bounds_.y) * bounds_.width + (x - bounds_.x);
  }

  Rect bounds_;
  std::vector<unsigned char> cells_;
};

int steps_between(Cell a, Cell b) { return std::abs(a.x - b.x) + std::abs(a.y - b.y); }

class Checker {
 public:
  Checker(const MapContext& map, const Expected& expected) : map_(map), expected_(expected) {
    const Rect bounds = map.frame().bounds;
    for (int y = bounds.y; y < bounds.y + bounds.height; ++y) {
      for (int x = bounds.x; x < bounds.x + bounds.width; ++x) cells_.push_back({x, y});
    }
    const Mask& walkable = map.get<Mask>("walkable");
    for (const Cell cell : cells_) {
      if (walkable.test(cell)) walkable_.add(cell);
    }
    for (const Layer& layer : map.layers()) {
      if (const auto* tiles = std::get_if<Tiles>(&layer.data)) read(layer.name, *tiles);
    }
    for (const Cell tower : points("towers")) {
      blocked_.add(tower);
      things_.add(tower);
    }
  }

  void check() const {
    check_ground();
    if (map_.find<Paths>("route")) check_road();
    check_towers();
    check_patrol();
  }

 private:
  void read(const std::string& layer, const Tiles& tiles) {
    std::vector<char> blocks;
    for (const Tile& tile : tiles.legend())
      blocks.push_back(
          char(std::count(expected_.blocking.begin(), expected_.blocking.end(), tile.name)));
    Grid* marks = layer == "road"                       ? &road_
                  : layer == "items" || layer == "tree" ? &things_
                                                        : nullptr;
    for (const Cell cell : cells_) {
      const TileId id = tiles.get(cell);
      if (id == no_tile) continue;
      if (blocks[id] != 0) blocked_.add(cell);
      if (marks) marks->add(cell);
    }
  }

  std::vector<Cell> points(const char* name) const {
    std::vector<Cell> cells;
    if (const auto* layer = map_.find<Points>(name)) {
      for (const Point& point : *layer) cells.push_back(point.cell);
    }
    return cells;
  }

  template <class Cells>
  static void require_distinct(const Cells& cells, std::optional<int> count, const char* rule) {
    std::set<std::pair<int, int>> seen;
    for (const Cell cell : cells) require(seen.emplace(cell.x, cell.y).second, rule, cell);
    require(!count || int(seen.size()) == *count, rule);
  }

  void check_ground() const {
    require(walkable_(enemy_) != 0 && walkable_(player_) != 0, "a spawn is not walkable");
    const Grid reached = walkable_.reached_from(enemy_);
    require(reached(player_) != 0, "the player cannot be reached");
    const auto* free = map_.find<Mask>("free");
    for (const Cell cell : cells_) {
      require((walkable_(cell) == 0) == (blocked_(cell) != 0),
              "unwalkable is not the same as visibly blocked", cell);
      require(!expected_.one_piece || reached(cell) == walkable_(cell),
              "a walkable cell is cut off", cell);
      require(things_(cell) + road_(cell) <= 1, "two things share a cell", cell);
      const bool safe = std::min(steps_between(cell, enemy_), steps_between(cell, player_)) <=
                        expected_.safe_radius.value_or(0);
      require(!safe || things_(cell) == 0, "something stands in a safe area", cell);
      if (free && free->test(cell))
        require(!safe && things_(cell) + road_(cell) + blocked_(cell) == 0,
                "a used cell is marked free", cell);
    }
  }

  void check_road() const {
    const Paths& routes = map_.get<Paths>("route");
    require(routes.size() == 1 && !routes[0].empty(), "there is not exactly one route");
    const auto route = routes[0];
    require(route.front() == enemy_ && route.back() == player_,
            "the route does not run from spawn to spawn");
    for (std::size_t i = 0; i < route.size(); ++i) {
      require(road_(route[i]) != 0, "the route leaves the road", route[i]);
      require(i == 0 || steps_between(route[i - 1], route[i]) == 1, "the route jumps", route[i]);
    }
    const std::vector<Cell> waypoints = points("waypoints");
    require_distinct(waypoints, expected_.waypoints,
                     "the waypoints are not distinct and as many as asked");
    const auto* passed = route.data();
    for (const Cell waypoint : waypoints) {
      passed = std::find(passed, route.data() + route.size(), waypoint);
      require(passed != route.data() + route.size(),
              "the route does not pass the waypoints in order", waypoint);
    }
    const Grid joined = road_.reached_from(enemy_);
    for (const Cell c : cells_) {
      if (road_(c) == 0) continue;
      require(walkable_(c) != 0, "road is unwalkable", c);
      require(joined(c) != 0, "road is in two pieces", c);
      if (!expected_.clean) continue;
      require(road_(c.x + 1, c.y) + road_(c.x, c.y + 1) + road_(c.x + 1, c.y + 1) < 3,
              "road has a 2x2 block", c);
      require(road_.beside(c) >= 2 || c == enemy_ || c == player_, "road has a dead end", c);
    }
  }

  void check_towers() const {
    const std::vector<Cell> towers = points("towers");
    require_distinct(towers, expected_.towers, "the towers are not distinct and as many as asked");
    for (const Cell tower : towers) {
      require(road_.beside(tower) > 0, "a tower is not beside the road", tower);
      const double dx = double(tower.x - player_.x) * map_.frame().cell_size;
      const double dy = double(tower.y - player_.y) * map_.frame().cell_size;
      require(dx * dx + dy * dy > double(expected_.tower_distance) * expected_.tower_distance,
              "a tower is too near the player", tower);
    }
  }

  void check_patrol() const {
    const auto* patrol = map_.find<Paths>("patrol");
    require(!expected_.patrol_points || (patrol && !patrol->empty()), "there is no patrol route");
    for (std::size_t i = 0; patrol && i < patrol->size(); ++i) {
      require_distinct((*patrol)[i], expected_.patrol_points,
                       "the patrol points are not distinct and as many as asked");
      for (const Cell stop : (*patrol)[i])
        require(road_(stop) != 0, "a patrol point is off the road", stop);
    }
  }

  const MapContext& map_;
  const Expected& expected_;
  const Cell enemy_ = points("enemy_start").at(0);
  const Cell player_ = points("player_start").at(0);
  std::vector<Cell> cells_;
  Grid walkable_{map_.frame().bounds};
  Grid blocked_{map_.frame().bounds};
  Grid road_{map_.frame().bounds};
  /// Stones, trees and towers.
  Grid things_{map_.frame().bounds};
};

}  // namespace

Expected battle_expected() {
  return {.waypoints = 5, .towers = 8, .patrol_points = 5, .tower_distance = 400, .safe_radius = 2};
}

std::string broken_rule(const MapContext& map, const Expected& expected) {
  try {
    Checker(map, expected).check();
  } catch (const Broken& broken) {
    return broken.rule;
  }
  return fault_of(map);
}

}  // namespace mapstage::test
