// A maze by randomised depth-first search, braided by joining its dead ends to a neighbour.
//
// A first search finds the route. A second grows the side roads from it and lays each link as it
// goes, so that a link which the ground refuses is simply no part of the maze.
#include "mapstage/registry.hpp"
#include "mapstage/router.hpp"
#include "mapstage/waypoints.hpp"
#include "roads/support/lattice.hpp"

namespace mapstage::stages {
namespace {

class Maze {
 public:
  Maze(Road& road, int spacing)
      : road_(road),
        router_(road),
        random_(road.run().random()),
        memory_(road.run().scratch<Memory>()),
        lattice_(memory_.lattice),
        slack_(3 * spacing) {
    lattice_.spread(road, spacing);
  }

  /// Returns the waypoints.
  std::span<const Cell> lay_route() {
    if (plan_route() && router_.follow(memory_.path)) {
      const std::span<const Cell> waypoints = waypoints_along_route(road_);
      if (waypoints.size() == std::size_t(road_.waypoint_count())) return waypoints;
      road_.rewind(1);
    }
    // The lattice does not fit this ground, so the maze grows round an ordinary route.
    return visit_waypoints(road_,
                           [&](Cell to, std::span<const Cell>) { return router_.go_to(to); });
  }

  void lay_side_roads(double braid) {
    forget_visits();
    std::vector<int>& stack = memory_.stack;
    for (int node = 0; node < lattice_.size(); ++node) {
      if (!is_new(node) || !road_.cells().test_near(lattice_.cell(node))) continue;
      visit(node);
    }
    random_.shuffle(stack);
    // The node from which the top of the stack was reached, until the search first backs up.
    int came_from = none;
    while (!stack.empty()) {
      road_.run().checkpoint();
      const int node = stack.back();
      const auto link = [&](int to) { return road_.branch(way(node, to)); };
      if (const int next = pick(
              node, [&](int to) { return is_new(to); }, link);
          next != none) {
        visit(next);
        came_from = node;
        continue;
      }
      if (came_from != none && random_.chance(braid)) {
        pick(
            node, [&](int to) { return to != came_from && lattice_.present(to); },
            [&](int to) { return road_.cells().test_near(lattice_.cell(to)) && link(to) > 0U; });
      }
      came_from = none;
      stack.pop_back();
    }
  }

 private:
  static constexpr int none = -1;

  struct Memory {
    Lattice lattice;
    /// For each node, whether it is present and not yet visited.
    std::vector<std::uint8_t> unvisited;
    std::vector<int> stack;
    std::vector<Cell> link;
    std::vector<Cell> path;
  };

  void forget_visits() {
    memory_.stack.clear();
    memory_.unvisited.resize(std::size_t(lattice_.size()));
    for (int node = 0; node < lattice_.size(); ++node)
      memory_.unvisited[std::size_t(node)] = lattice_.present(node) ? 1 : 0;
  }
  bool is_new(int node) const { return memory_.unvisited[std::size_t(node)] != 0; }
  void visit(int node) {
    memory_.unvisited[std::size_t(node)] = 0;
    memory_.stack.push_back(node);
  }

  /// Tries the neighbours that are `wanted`, in random order, until `accept` takes one.
  template <class Wanted, class Accept>
  int pick(int node, Wanted wanted, Accept accept) {
    std::array<int, 4> options{};
    std::size_t count = 0;
    for (std::size_t side = 0; side < 4; ++side) {
      options[count] = lattice_.beside(node, side);
      count += wanted(options[count]) ? 1 : 0;
    }
    for (; count > 0; --count) {
      std::swap(options[random_.below(count)], options[count - 1]);
      if (accept(options[count - 1])) return options[count - 1];
    }
    return none;
  }

  /// Between neighbouring nodes: straight, or else by a short way round. Empty if there is none.
  std::span<const Cell> way(int from_node, int to_node) {
    const Cell from = lattice_.cell(from_node);
    const Cell to = lattice_.cell(to_node);
    std::vector<Cell>& link = memory_.link;
    link.assign(1, from);
    draw_line(link, to);
    return road_.is_open(link) ? link : router_.short_way(from, to, slack_);
  }

  /// Leaves a guide from spawn to spawn in `memory_.path`, if the lattice joins them.
  bool plan_route() {
    const std::optional<int> first = lattice_.nearest(road_.start());
    const std::optional<int> last = lattice_.nearest(road_.goal());
    if (!first || !last) return false;
    forget_visits();
    std::vector<int>& stack = memory_.stack;
    visit(*first);
    while (!stack.empty() && stack.back() != *last) {
      road_.run().checkpoint();
      const int node = stack.back();
      const int next = pick(
          node, [&](int to) { return is_new(to); }, [&](int to) { return !way(node, to).empty(); });
      next == none ? stack.pop_back() : visit(next);
    }
    if (stack.empty()) return false;

    std::vector<Cell>& path = memory_.path;
    path.assign(1, road_.start());
    draw_line(path, corner(road_.start(), *first));
    draw_line(path, lattice_.cell(*first));
    for (std::size_t i = 1; i < stack.size(); ++i) {
      const std::span<const Cell> link = way(stack[i - 1], stack[i]);
      path.insert(path.end(), link.begin() + 1, link.end());
    }
    draw_line(path, corner(road_.goal(), *last));
    draw_line(path, road_.goal());
    return true;
  }

  /// A spawn's road meets a line of the lattice at a right angle here, and follows it to the node.
  Cell corner(Cell spawn, int node) const {
    const Cell cell = lattice_.cell(node);
    const bool sideways = std::abs(cell.x - spawn.x) >= std::abs(cell.y - spawn.y);
    return sideways ? Cell{cell.x, spawn.y} : Cell{spawn.x, cell.y};
  }

  Road& road_;
  Router router_;
  Random& random_;
  Memory& memory_;
  Lattice& lattice_;
  /// How many cells a link may add to go round something.
  int slack_;
};

class RoadMaze final : public Stage {
 public:
  static About about() {
    return {"road_maze", 2,
            "Fills the road area with a braided maze of roads, through which the route winds.", 1};
  }
  using Stage::Stage;

  void run(Run& run) const override {
    Road road(run, setup_);
    road.lay_stretches([&] {
      Maze maze(road, spacing_ + setup_.width - 1);
      const std::span<const Cell> waypoints = maze.lay_route();
      maze.lay_side_roads(braid_);
      return waypoints;
    });
  }

 private:
  RoadSetup setup_{declare()};
  int spacing_ = declare().setting("spacing", Integer{2, max_map_side, "cells"}, 4,
                                   "The least distance between parallel roads.");
  double braid_ = declare().setting(
      "braid", Number{0, 1}, 1.0,
      "The share of dead ends that are joined to a neighbour, making loops. A clean road loses "
      "the others.");
};

}  // namespace

void add_road_maze(Registry& registry) { registry.add<RoadMaze>(); }

}  // namespace mapstage::stages
