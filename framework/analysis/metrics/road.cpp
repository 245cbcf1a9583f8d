// Metrics of the road.
#include "mapstage/registry.hpp"

namespace mapstage::metrics {

void add_road(Registry& registry) {
  registry.add(
      Metric{"road_cells",
             "The number of road cells.",
             {{"road", Kind::tiles}},
             [](const MapContext& map) { return double(map.get<Tiles>("road").used().count()); }});
}

}  // namespace mapstage::metrics
