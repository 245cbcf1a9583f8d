#include "support/right_map.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace mapstage::test {
namespace {

struct Fault {
  std::string text;
};

void require(bool holds, int rule, const char* what, Cell cell) {
  if (!holds) throw Fault{fmt::format("rule {}: {} at {},{}", rule, what, cell.x, cell.y)};
}

/// All that is on one cell.
struct Stack {
  bool walkable = false;
  bool free = false;
  bool safe = false;
  bool has_tile = false;
  /// These three are about the topmost tile of the ground layers.
  bool ground_is_thing = false;
  bool ground_blocks = false;
  bool door = false;
  bool way = false;
  int thing_tiles = 0;
  bool thing_point = false;
  bool thing_blocks = false;
  bool spawn = false;
  bool landmark = false;

  bool thing() const { return thing_tiles > 0 || thing_point; }
  bool walled() const { return ground_blocks && !ground_is_thing && !way; }
};

class Rules {
 public:
  explicit Rules(const MapContext& map) : map_(map), stacks_(std::size_t(bounds_.area())) {
    for (int y = bounds_.y; y < bounds_.bottom(); ++y) {
      for (int x = bounds_.x; x < bounds_.right(); ++x) cells_.push_back({x, y});
    }
    for (const Layer& layer : map.layers()) {
      std::visit(Overloaded{[&](const Tiles& tiles) { read(layer, tiles); },
                            [&](const Mask& mask) { read(layer, mask); },
                            [&](const Points& points) { read(layer, points); },
                            [](const auto& /*other*/) {}},
                 layer.data);
    }
  }

  void check(const Promised& promised) const {
    check_drawing_order();
    if (!has_walkable_) return;
    for (const Cell cell : cells_) check_cell(cell);
    if (!is_window_) check_landmarks();
    for (const Layer& layer : map_.layers()) {
      if (layer.role == Role::way && layer.kind() == Kind::paths) check_routes(layer);
    }
    if (promised.width > 0) check_one_piece(1);
    if (promised.width > 1) check_one_piece(promised.width);
    if (promised.framed_doors) check_doors();
    if (!promised.symmetry.empty()) check_symmetry(promised.symmetry);
  }

 private:
  std::size_t index(Cell cell) const {
    return std::size_t(cell.y - bounds_.y) * bounds_.width + (cell.x - bounds_.x);
  }
  Stack at(Cell cell) const { return bounds_.contains(cell) ? stacks_[index(cell)] : Stack{}; }

  void read(const Layer& layer, const Tiles& tiles) {
    std::vector<Meaning> meanings;
    for (const Tile& tile : tiles.legend()) {
      const Meaning* known = map_.meanings().find(tile.name);
      Meaning& meaning = meanings.emplace_back(known ? *known : Meaning{});
      meaning.blocks = tile.blocks.value_or(meaning.blocks);
    }
    for (const Cell cell : cells_) {
      const TileId id = tiles.get(cell);
      if (id == no_tile) continue;
      const Meaning& meaning = meanings[id];
      Stack& stack = stacks_[index(cell)];
      stack.has_tile = true;
      if (layer.role == Role::way) {
        stack.way = true;
      } else if (layer.role == Role::thing) {
        ++stack.thing_tiles;
        stack.thing_blocks |= meaning.blocks;
      } else {
        stack.ground_blocks = meaning.blocks;
        stack.door = meaning.door;
        stack.ground_is_thing = meaning.role == Role::thing;
      }
    }
  }

  void read(const Layer& layer, const Mask& mask) {
    has_walkable_ |= layer.role == Role::walkable;
    bool Stack::*flag = layer.role == Role::walkable ? &Stack::walkable
                        : layer.role == Role::free   ? &Stack::free
                        : layer.role == Role::safe   ? &Stack::safe
                                                     : nullptr;
    if (!flag) return;
    for (const Cell cell : cells_) stacks_[index(cell)].*flag |= mask.test(cell);
  }

  void read(const Layer& layer, const Points& points) {
    for (const Point& point : points) {
      require(bounds_.contains(point.cell), 2, "a point is off the map", point.cell);
      Stack& stack = stacks_[index(point.cell)];
      stack.spawn |= layer.role == Role::spawn;
      stack.landmark |= layer.role == Role::landmark;
      stack.thing_point |= layer.role == Role::thing;
      stack.thing_blocks |= layer.blocks;
    }
  }

  /// For each cell, whether a walk from one of `next` gets there over the cells that are `open`.
  std::vector<char> reached(std::vector<Cell> next, const std::vector<char>& open) const {
    std::vector<char> seen(cells_.size());
    while (!next.empty()) {
      const Cell c = next.back();
      next.pop_back();
      if (!bounds_.contains(c) || open[index(c)] == 0 || seen[index(c)] != 0) continue;
      seen[index(c)] = 1;
      next.insert(next.end(), {{c.x - 1, c.y}, {c.x + 1, c.y}, {c.x, c.y - 1}, {c.x, c.y + 1}});
    }
    return seen;
  }

  /// For each cell, whether a square of walkable ground has its top left corner there.
  std::vector<char> squares(int side) const {
    std::vector<char> fits;
    for (const Cell cell : cells_) {
      bool open = true;
      for (int i = 0; i < side * side && open; ++i)
        open = at({cell.x + i % side, cell.y + i / side}).walkable;
      fits.push_back(char(open));
    }
    return fits;
  }

  void check_drawing_order() const {
    bool raised = false;
    for (const Layer* layer : map_.layers_bottom_up()) {
      if (layer->kind() != Kind::tiles) continue;
      require(!raised || layer->role != Role::ground, 1, "ground is above ways or things", {});
      raised |= layer->role == Role::way || layer->role == Role::thing;
    }
  }

  void check_cell(Cell cell) const {
    const Stack here = at(cell);
    const bool blocked = (here.ground_blocks && !here.way) || here.thing_blocks;
    require(!blocked || !here.walkable, 1, "a blocked cell is walkable", cell);
    require(blocked || here.walkable || !here.has_tile, 1, "nothing blocks an unwalkable cell",
            cell);
    require(!here.spawn || here.walkable, 2, "a spawn is buried", cell);
    require(!here.landmark || !here.walled(), 2, "a drawn point is buried", cell);
    require(!here.thing_point || !here.walled(), 2, "a thing's point is buried", cell);
    require(!here.free || (here.walkable && !here.thing() && !here.way && !here.safe), 2,
            "a taken cell is marked free", cell);
    // A border may stand on any ground, and a safe area may reach out to it.
    if (!here.thing() || !map_.frame().area().contains(cell)) return;
    require(!here.walled(), 2, "a thing stands in a wall", cell);
    require(here.thing_tiles < 2, 2, "two things share a cell", cell);
    require(!here.way, 2, "a thing stands on a way", cell);
    require(!here.spawn, 2, "a thing stands on a spawn", cell);
    require(!here.door, 2, "a thing stands on a door", cell);
    require(!here.safe, 2, "a thing stands in a safe area", cell);
  }

  void check_landmarks() const {
    if (std::ranges::none_of(stacks_, &Stack::landmark)) return;
    std::vector<Cell> spawns = cells_;
    std::erase_if(spawns, [&](Cell cell) { return !at(cell).spawn; });
    const std::vector<char> seen = reached(spawns, squares(1));
    for (const Cell cell : cells_)
      require(!at(cell).landmark || seen[index(cell)] != 0, 2, "a drawn point is cut off", cell);
  }

  bool holds_point(const std::string& layer, Cell cell) const {
    if (const auto* regions = map_.find<Regions>(layer))
      return std::ranges::any_of(*regions, [&](const Region& r) { return r.rect.contains(cell); });
    return std::ranges::any_of(map_.get<Points>(layer),
                               [&](const Point& point) { return point.cell == cell; });
  }

  void check_routes(const Layer& layer) const {
    const auto& routes = std::get<Paths>(layer.data);
    require(is_window_ || (!routes.empty() && !routes[0].empty()), 3, "a route is missing", {});
    require(!layer.sources.empty(), 3, "a route does not know its ends", {});
    for (std::size_t r = 0; r < routes.size(); ++r) {
      const auto route = routes[r];
      require(is_window_ || holds_point(layer.sources.front(), route.front()), 3,
              "a route misses its start", route.front());
      require(is_window_ || holds_point(layer.sources.back(), route.back()), 3,
              "a route misses its goal", route.back());
      for (std::size_t i = 0; i < route.size(); ++i) {
        const Cell step = route[i] - route[i == 0 ? 0 : i - 1];
        require(i == 0 || std::abs(step.x) + std::abs(step.y) == 1, 3, "a route jumps", route[i]);
        if (is_window_ && !bounds_.contains(route[i])) continue;
        require(at(route[i]).way, 3, "a route leaves its way", route[i]);
        require(at(route[i]).walkable, 3, "a route is not walkable", route[i]);
      }
    }
  }

  /// A wide unit need not get into a prefab, which is as its designer drew it.
  bool in_prefab(Cell cell) const {
    return std::ranges::any_of(map_.layers(), [&](const Layer& layer) {
      const auto* regions = std::get_if<Regions>(&layer.data);
      return regions && layer.role == Role::thing &&
             std::ranges::any_of(*regions, [&](const Region& r) { return r.rect.contains(cell); });
    });
  }

  void check_one_piece(int side) const {
    const std::vector<char> fits = squares(side);
    std::vector<char> seen;
    for (const Cell cell : cells_) {
      if (fits[index(cell)] == 0 || (side > 1 && in_prefab(cell))) continue;
      if (seen.empty()) seen = reached({cell}, fits);
      require(seen[index(cell)] != 0, 4, side == 1 ? "ground is cut off" : "a passage is narrow",
              cell);
    }
  }

  void check_doors() const {
    for (const Cell door : cells_) {
      if (!at(door).door) continue;
      const auto wall_towards = [&](int dx, int dy) {
        Cell cell = door;
        while (at(cell).door) cell = {cell.x + dx, cell.y + dy};
        return !at(cell).walkable;
      };
      require((wall_towards(-1, 0) && wall_towards(1, 0)) ||
                  (wall_towards(0, -1) && wall_towards(0, 1)),
              4, "a door has no frame", door);
    }
  }

  void check_symmetry(const std::string& mode) const {
    const Rect area = map_.frame().area();
    for (const Cell cell : cells_) {
      if (!area.contains(cell)) continue;
      Cell image{
          mode == "top_bottom" ? cell.x : area.width - 1 - cell.x,
          mode == "left_right" || mode == "both_mirrors" ? cell.y : area.height - 1 - cell.y};
      if (mode == "quarter_turns") image = {area.width - 1 - cell.y, cell.x};
      require(at(cell).walkable == at(image).walkable, 4, "walkable differs from its image", cell);
      for (const Layer& layer : map_.layers()) {
        const auto* tiles = std::get_if<Tiles>(&layer.data);
        require(!tiles || tiles->get(cell) == tiles->get(image), 4, "a tile differs from its image",
                cell);
      }
    }
  }

  const MapContext& map_;
  const Rect bounds_ = map_.frame().bounds;
  /// A window of an endless world need not show where a way leads.
  const bool is_window_ = map_.frame().endless;
  std::vector<Stack> stacks_;
  std::vector<Cell> cells_;
  bool has_walkable_ = false;
};

}  // namespace

Promised promised_by(const Pipeline& pipeline) {
  Promised promised;
  bool has_walkable = false;
  for (std::size_t i = 0; i < pipeline.steps().size(); ++i) {
    const Value& stage = pipeline.resolved()["stages"].items()[i];
    const std::string use = stage["use"].text();
    if (use == "keep") continue;
    for (const LayerUse& layer : pipeline.steps()[i].layers) {
      if (!layer.slot || !layer.writes()) continue;
      const bool is_walkable = pipeline.layers()[*layer.slot].role == Role::walkable;
      has_walkable |= is_walkable;
      if (is_walkable || layer.kind == Kind::tiles) promised.symmetry.clear();
    }
    if (pipeline.steps()[i].group || pipeline.steps()[i].division) continue;
    if (use == "locks") {
      const auto bound = [&](const char* name) {
        return std::ranges::find(pipeline.steps()[i].layers, name, &LayerUse::name)->bound_name;
      };
      promised.locks = {bound("locks"), bound("keys"), bound("player_start")};
    }
    if ((use == "bsp" || use == "rooms") && stage["door"].text() == "door")
      promised.framed_doors = true;
    if (use == "symmetry") promised.symmetry = stage["mode"].text();
    if (use == "connect" || use == "symmetry") {
      const bool joins = has_walkable && stage["join"].text() != "false";
      const int earlier = std::max(promised.width, promised.wider);
      promised.width = joins ? std::stoi(stage["width"].text()) : 0;
      promised.wider = use == "symmetry" && earlier > promised.width ? earlier : 0;
    }
  }
  return promised;
}

std::string fault_of(const MapContext& map, const Promised& promised) {
  try {
    Rules(map).check(promised);
  } catch (const Fault& fault) {
    if (promised.wider == 0) return fault.text;
    Promised wide = promised;
    wide.width = std::exchange(wide.wider, 0);
    return fault_of(map, wide).empty() ? "" : fault.text;
  }
  return promised.locks ? lock_fault(map, *promised.locks) : "";
}

}  // namespace mapstage::test
