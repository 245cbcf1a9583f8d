// Metrics of the routes: the road in driving order.
#include <algorithm>
#include <cmath>

#include "mapstage/registry.hpp"
#include "support/measures.hpp"

namespace mapstage::metrics {
namespace {

using Route = std::span<const Cell>;

double route_length(const MapContext& /*map*/, Route route) { return double(route.size() - 1); }

double turns(const MapContext& /*map*/, Route route) {
  int count = 0;
  for (std::size_t i = 2; i < route.size(); ++i)
    count += route[i] - route[i - 1] != route[i - 1] - route[i - 2] ? 1 : 0;
  return count;
}

double detour(const MapContext& map, Route route) {
  if (route.front() == route.back()) return no_value;
  return route_length(map, route) / shortest_walk(map, route.front(), route.back());
}

double tower_exposure(const MapContext& map, Route route) {
  // These overlap to make the cells within 4 of the centre, as the crow flies.
  constexpr std::array<Rect, 4> range{
      {{-4, 0, 9, 1}, {-3, -2, 7, 5}, {-2, -3, 5, 7}, {0, -4, 1, 9}}};
  Mask& covered = map.scratch<Masks>().first;
  covered.reset(map.frame().bounds);
  for (const Point& tower : map.get<Points>("towers")) {
    for (const Rect part : range)
      covered.fill({tower.cell.x + part.x, tower.cell.y + part.y, part.width, part.height});
  }
  const auto exposed =
      std::count_if(route.begin(), route.end(), [&](Cell cell) { return covered.test(cell); });
  return double(exposed) / double(route.size());
}

/// The mean over the paths of `route` that have a value.
Metric of_route(std::string name, std::string summary, std::vector<LayerSpec> needs,
                double (*measure)(const MapContext&, Route)) {
  needs.insert(needs.begin(), {"route", Kind::paths});
  return {std::move(name), std::move(summary), std::move(needs), [measure](const MapContext& map) {
            const Paths& routes = map.get<Paths>("route");
            double sum = 0;
            int count = 0;
            for (std::size_t i = 0; i < routes.size(); ++i) {
              const double value = routes[i].empty() ? no_value : measure(map, routes[i]);
              if (std::isnan(value)) continue;
              sum += value;
              ++count;
            }
            return count == 0 ? no_value : sum / count;
          }};
}

}  // namespace

void add_route(Registry& registry) {
  registry.add(
      of_route("route_length", "Steps along the route, from spawn to spawn.", {}, route_length));
  registry.add(of_route("turns", "How often the route changes direction.", {}, turns));
  registry.add(of_route("detour", "The route's length over the shortest walk between its ends.",
                        {{"walkable", Kind::mask, Role::walkable}}, detour));
  registry.add(of_route("tower_exposure", "The share of the route within 4 cells of a tower.",
                        {{"towers", Kind::points}}, tower_exposure));
}

}  // namespace mapstage::metrics
