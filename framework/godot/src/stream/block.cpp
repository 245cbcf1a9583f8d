#include "block.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "mapstage/names.hpp"

namespace mapstage::godot {
namespace {

std::pair<int, int> row_and_column(const Point& point) { return {point.cell.y, point.cell.x}; }

}  // namespace

Block::Block(MapContext map) : map_(std::move(map)) {
  for (const Layer& layer : map_.layers()) {
    if (const auto* points = std::get_if<Points>(&layer.data))
      std::ranges::stable_sort(points_[layer.name] = *points, {}, row_and_column);
  }
}

void Block::open(Edits& edits, std::shared_ptr<const Arts> arts) {
  edits_ = &edits;
  arts_ = std::move(arts);
  editor_ = std::make_unique<MapEditor>(map_, edits);
}

Painter& Block::painter() {
  if (is_painted_ && painter_) return *painter_;
  is_painted_ = true;
  return painter_.emplace(arts_, map_);
}

void Block::for_each_point(const std::string& layer, Rect area,
                           const std::function<void(const Point&, int)>& visit) const {
  const auto found = points_.find(layer);
  if (found == points_.end()) {
    std::vector<std::string> known;
    known.reserve(points_.size());
    for (const auto& [name, points] : points_) known.push_back(name);
    throw ConfigError(
        fmt::format("the map has no layer of points called {}: {}", layer, suggest(layer, known)));
  }
  const Points& points = found->second;
  for (int y = area.y; y < area.bottom(); ++y) {
    const auto first = std::ranges::lower_bound(points, std::pair(y, area.x), {}, row_and_column);
    int nth = 0;
    for (auto point = first; point != points.end() && point->cell.y == y; ++point) {
      if (point->cell.x >= area.right()) break;
      nth = point != first && std::prev(point)->cell == point->cell ? nth + 1 : 0;
      const CellEdit* edit = edits_->find(point->cell);
      const std::pair key(layer, nth);
      if (edit && std::ranges::count(edit->removed, key) > 0) continue;
      Point shown = *point;
      if (edit && std::ranges::count(edit->destroyed, key) > 0)
        shown.properties.push_back({"destroyed", true});
      visit(shown, nth);
    }
  }
}

}  // namespace mapstage::godot
