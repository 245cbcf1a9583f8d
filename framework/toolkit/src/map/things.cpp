#include "mapstage/things.hpp"

namespace mapstage {

void remove_things(MapContext& map, const Mask& cells) {
  for (Layer& layer : map.layers()) {
    if (layer.role != Role::thing) continue;
    if (auto* tiles = std::get_if<Tiles>(&layer.data)) tiles->paint(cells, no_tile);
    if (auto* points = std::get_if<Points>(&layer.data))
      std::erase_if(*points, [&](const Point& point) { return cells.test(point.cell); });
  }
}

Things::Things(Declaration& declare) {
  for (const Kind kind : {Kind::tiles, Kind::points})
    declare.use_all(Role::thing, kind, Access::changes_if_present);
}

}  // namespace mapstage
