// Metrics of where units can go. They need no road, and so judge caves and dungeons too.
#include <cmath>

#include "mapstage/registry.hpp"
#include "mapstage/shapes.hpp"
#include "support/measures.hpp"

namespace mapstage::metrics {
namespace {

/// The walkable cells of the playing area, in the first of the scratch masks.
const Mask& ground_of(const MapContext& map) {
  Mask& ground = map.scratch<Masks>().first;
  ground.reset(map.frame().bounds);
  ground.fill(map.frame().area());
  return ground &= walkable_of(map);
}

double obstacle_share(const MapContext& map) {
  return share_of_area(std::size_t(map.frame().area().area()) - ground_of(map).count(), map);
}

double openness(const MapContext& map) {
  const Mask& ground = ground_of(map);
  const std::size_t cells = ground.count();
  const int open = count_cells(ground, [](Mask::Around word) {
    return word.north() & word.east() & word.south() & word.west() & word.at(-1, -1) &
           word.at(1, -1) & word.at(-1, 1) & word.at(1, 1);
  });
  return cells == 0 ? no_value : open / double(cells);
}

double areas(const MapContext& map) {
  return count_pieces(ground_of(map), map.scratch<Masks>().second);
}

double rooms(const MapContext& map) { return double(map.get<Regions>("rooms").size()); }

/// The side of the largest square that can slide over `walkable` from a place where it covers
/// `from` to one where it covers `to`; 0 if there is no way.
int widest_unit(const MapContext& map, Cell from, Cell to) {
  Masks& masks = map.scratch<Masks>();
  // `corners` holds the places where a square of this width fits, by its top left cell.
  const auto gets_through = [&](const Mask& corners, int width) {
    const auto covering = [&](Cell cell) {
      return Rect{cell.x - width + 1, cell.y - width + 1, width, width};
    };
    Mask& starts = masks.first;
    Mask& reached = masks.second;
    starts.reset(corners.bounds());
    starts.fill(covering(from));
    reached.reset(corners.bounds());
    reached.flood(corners, starts);
    return any_in(reached, covering(to));
  };

  Mask& corners = masks.third = walkable_of(map);
  Mask& trial = masks.fourth;
  int width = 1;
  // A wider square fits where four of the present ones do, if `more` is at most their width.
  const auto widen = [&](int more) {
    and_shifted(trial = corners, {-more, -more});
    if (!gets_through(trial, width + more)) return false;
    std::swap(corners, trial);
    width += more;
    return true;
  };
  // Where a unit passes, so does any narrower one: double the width, then bisect.
  while (widen(width)) {
  }
  for (int more = width / 2; more > 0; more /= 2) widen(more);
  return width > 1 || gets_through(corners, 1) ? width : 0;
}

/// A metric of the ways from enemy starts to player starts. Each enemy start takes the player start
/// that is `better` for it, and the least of their values counts.
Metric between_spawns(std::string name, std::string summary,
                      std::function<double(const MapContext&, Cell, Cell)> measure,
                      double (*better)(double, double)) {
  return {std::move(name),
          std::move(summary),
          {{"walkable", Kind::mask, Role::walkable},
           {"enemy_start", Kind::points},
           {"player_start", Kind::points}},
          [measure = std::move(measure), better](const MapContext& map) {
            // fmin and fmax pass over what has no value.
            double least = no_value;
            for (const Point& from : map.get<Points>("enemy_start")) {
              double best = no_value;
              for (const Point& to : map.get<Points>("player_start"))
                best = better(best, measure(map, from.cell, to.cell));
              least = std::fmin(least, best);
            }
            return least;
          }};
}

}  // namespace

void add_walkable(Registry& registry) {
  const std::vector<LayerSpec> walkable{{"walkable", Kind::mask, Role::walkable}};
  registry.add(between_spawns("spawn_distance", "Steps of the shortest walk from spawn to spawn.",
                              shortest_walk, [](double a, double b) { return std::fmin(a, b); }));
  registry.add(between_spawns("narrowest_passage",
                              "The widest square unit that gets from spawn to spawn.", widest_unit,
                              [](double a, double b) { return std::fmax(a, b); }));
  registry.add(
      {"obstacle_share", "The share of the map that is not walkable.", walkable, obstacle_share});
  registry.add(
      {"openness", "The share of walkable cells that touch no obstacle.", walkable, openness});
  registry.add({"areas", "Walkable areas that are cut off from each other.", walkable, areas});
  registry.add({"rooms", "The number of rooms.", {{"rooms", Kind::regions}}, rooms});
}

}  // namespace mapstage::metrics
