// The junctions are the waypoints and the two spawns. The route tours them, and the rest of their
// minimum spanning tree (Kruskal, 1956) and the shortest links outside it are laid beside it.
#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>

#include "mapstage/registry.hpp"
#include "mapstage/router.hpp"
#include "mapstage/waypoints.hpp"

namespace mapstage::stages {
namespace {

/// Links are sought among each junction's nearest, which keeps their number linear.
constexpr std::size_t links_per_junction = 3;

struct Link {
  int length = 0;
  /// Places in driving order; a < b.
  std::uint16_t a = 0;
  std::uint16_t b = 0;

  std::uint64_t key() const { return std::uint64_t(length) << 32 | std::uint32_t{a} << 16 | b; }
  friend bool operator<(Link one, Link other) { return one.key() < other.key(); }
  bool on_route() const { return a + 1 == b; }
};

/// The route's own links, and those from each junction to the nearest later ones; shortest first.
void list_links(std::span<const Cell> junctions, std::vector<Link>& links) {
  links.clear();
  for (std::size_t a = 0; a + 1 < junctions.size(); ++a) {
    const std::size_t first = links.size();
    for (std::size_t b = a + 1; b < junctions.size(); ++b)
      links.push_back({manhattan(junctions[a], junctions[b]), std::uint16_t(a), std::uint16_t(b)});
    const std::span<Link> others = std::span(links).subspan(first + 1);
    if (others.size() <= links_per_junction) continue;
    std::partial_sort(others.begin(), others.begin() + links_per_junction, others.end());
    links.resize(first + 1 + links_per_junction);
  }
  std::sort(links.begin(), links.end());
}

/// Lays a side road between two junctions, and says whether that made any new road. One L-shaped
/// way often lies on the road already; the other then closes a loop.
bool lay_link(Road& road, Router& router, Cell from, Cell to, std::vector<Cell>& path) {
  const bool horizontal_first = road.run().random().chance(0.5);
  bool open_ground = !road.setup().cost;
  for (const bool horizontal : {horizontal_first, !horizontal_first}) {
    if (!open_ground) break;
    path.assign(1, from);
    draw_line(path, horizontal ? Cell{to.x, from.y} : Cell{from.x, to.y});
    draw_line(path, to);
    if (road.branch(path) > 0U) return true;
    open_ground = road.is_open(path);
  }
  return !open_ground && road.branch(router.way(from, to, horizontal_first)) > 0U;
}

class RoadNetwork final : public Stage {
 public:
  static About about() {
    return {"road_network", 2,
            "Joins the spawns and random waypoints by a spanning tree with extra links, which make "
            "loops and flanking routes.",
            1};
  }
  using Stage::Stage;

  void run(Run& run) const override {
    Road road(run, setup_);
    Router router(road, turn_cost_);
    road.lay_stretches([&] { return lay_stretch(road, router); });
  }

 private:
  struct Memory {
    std::vector<Cell> junctions;
    std::vector<Cell> path;
    std::vector<Link> links;
  };

  std::span<const Cell> lay_stretch(Road& road, Router& router) const {
    Run& run = road.run();
    const std::span<const Cell> waypoints =
        visit_waypoints(road, [&](Cell to, std::span<const Cell>) { return router.go_to(to); });

    Memory& memory = run.scratch<Memory>();
    std::vector<Cell>& junctions = memory.junctions;
    junctions.assign(1, road.start());
    junctions.insert(junctions.end(), waypoints.begin(), waypoints.end());
    junctions.push_back(road.goal());
    list_links(junctions, memory.links);

    const auto lay = [&](Link link) {
      run.checkpoint();
      return lay_link(road, router, junctions[link.a], junctions[link.b], memory.path);
    };
    int extras = int(extra_links_ * double(junctions.size()));
    boost::disjoint_sets_with_storage<> joined(junctions.size());
    for (const Link link : memory.links) {
      const bool in_tree = joined.find_set(link.a) != joined.find_set(link.b);
      if (in_tree) joined.union_set(link.a, link.b);
      if (link.on_route()) continue;
      if (in_tree) {
        lay(link);
      } else if (extras > 0 && lay(link)) {
        --extras;
      }
    }
    return waypoints;
  }

  RoadSetup setup_{declare()};
  double extra_links_ = declare().setting(
      "extra_links", Number{0, 3}, 0.6,
      "Links to add for each waypoint and spawn, as far as the ground allows. Each closes a loop.");
  int turn_cost_ = declare_turn_cost(declare());
};

}  // namespace

void add_road_network(Registry& registry) { registry.add<RoadNetwork>(); }

}  // namespace mapstage::stages
