// Metrics of where units can go. They need no road, and so judge caves and dungeons too.
#include "mapstage/registry.hpp"
#include "support/bits.hpp"
#include "support/walks.hpp"

namespace mapstage::metrics {
namespace {

/// The walkable cells of the playing area, in the first of the scratch masks.
const Mask& ground_of(const MapContext& map) {
  return assign_clipped(map.scratch<Masks>().first, map.get<Mask>("walkable"), map.frame().area());
}

double obstacle_share(const MapContext& map) {
  return share_of_area(std::size_t(map.frame().area().area()) - ground_of(map).count(), map);
}

double openness(const MapContext& map) {
  const Mask& ground = ground_of(map);
  const std::size_t cells = ground.count();
  const int open = count_cells(ground, [](Word word) {
    return word.north() & word.east() & word.south() & word.west() & word.at(-1, -1) &
           word.at(1, -1) & word.at(-1, 1) & word.at(1, 1);
  });
  return cells == 0 ? no_value : open / double(cells);
}

double areas(const MapContext& map) {
  const Mask& ground = ground_of(map);
  return flood_parts(map.scratch<Masks>().second, ground, ground);
}

double rooms(const MapContext& map) { return double(map.get<Regions>("rooms").size()); }

/// A metric of the way from the first enemy start to the first player start.
Metric between_spawns(std::string name, std::string summary,
                      std::function<double(const MapContext&, Cell, Cell)> measure) {
  return {std::move(name),
          std::move(summary),
          {{"walkable", Kind::mask}, {"enemy_start", Kind::points}, {"player_start", Kind::points}},
          [measure = std::move(measure)](const MapContext& map) {
            const Points& from = map.get<Points>("enemy_start");
            const Points& to = map.get<Points>("player_start");
            return from.empty() || to.empty() ? no_value : measure(map, from[0].cell, to[0].cell);
          }};
}

}  // namespace

void add_walkable(Registry& registry) {
  const std::vector<LayerSpec> walkable{{"walkable", Kind::mask}};
  registry.add(between_spawns("spawn_distance", "Steps of the shortest walk from spawn to spawn.",
                              shortest_walk));
  registry.add(between_spawns(
      "narrowest_passage", "The widest square unit that gets from spawn to spawn.", widest_unit));
  registry.add(
      {"obstacle_share", "The share of the map that is not walkable.", walkable, obstacle_share});
  registry.add(
      {"openness", "The share of walkable cells that touch no obstacle.", walkable, openness});
  registry.add({"areas", "Walkable areas that are cut off from each other.", walkable, areas});
  registry.add({"rooms", "The number of rooms.", {{"rooms", Kind::regions}}, rooms});
}

}  // namespace mapstage::metrics
