#include "mapstage/things.hpp"

namespace mapstage {

Things::Things(Declaration& declare) : Things(declare, declare.thing_layers(Kind::points)) {}

Things::Things(Declaration& declare, const std::vector<std::string>& points_layers) {
  for (const std::string& name : declare.thing_layers(Kind::tiles)) {
    if (const auto layer = declare.changes_if_present<Tiles>(name)) tiles_.push_back(*layer);
  }
  for (const std::string& name : points_layers) points_.push_back(declare.changes<Points>(name));
}

void Things::remove(const Run& run, const Mask& cells) const {
  for (const Writes<Tiles> layer : tiles_) run[layer].paint(cells, no_tile);
  for (const Writes<Points> layer : points_)
    std::erase_if(run[layer], [&](const Point& point) { return cells.test(point.cell); });
}

}  // namespace mapstage
