#include "window.hpp"

#include <algorithm>
#include <utility>

#include "../layers/copy_tiles.hpp"
#include "mapstage/copy_cells.hpp"

namespace mapstage {
namespace {

Rect moved(Rect rect, Cell by) { return rect.moved(by); }

// Points, regions and paths are lists of items. An item belongs to the plot that holds its anchor.

using Path = std::span<const Cell>;

Cell anchor(const Point& point) { return point.cell; }
Cell anchor(const Region& region) { return region.rect.middle(); }
Cell anchor(Path path) { return path.empty() ? Cell{} : path.front(); }

/// Whether a plot that is `alone` is shown an item. `box` is its rectangle on the whole map.
bool touches(const Region& region, const Mask& /*cells*/, Rect box) {
  return !region.rect.clipped(box).empty();
}
template <class Item>
bool touches(const Item& item, const Mask& cells, Rect box) {
  return cells.test(anchor(item) - Cell{box.x, box.y});
}

Point moved(Point point, Cell by) { return {point.cell + by, std::move(point.properties)}; }
Region moved(Region region, Cell by) {
  return {moved(region.rect, by), std::move(region.properties)};
}

/// Adds the paths that pass `test`, moved.
template <class Test>
void add_paths(const Paths& from, Cell by, Paths& to, Test test) {
  std::vector<Cell> cells;
  for (std::size_t i = 0; i < from.size(); ++i) {
    if (!test(from[i])) continue;
    cells.assign(from[i].begin(), from[i].end());
    for (Cell& cell : cells) cell = cell + by;
    to.add(cells);
  }
}

/// How a step uses a layer, if it does. The use that writes comes first.
const LayerUse* use_of(const Step& step, std::size_t slot) {
  const LayerUse* found = nullptr;
  for (const LayerUse& use : step.layers) {
    if (use.slot == slot && (!found || use.writes())) found = &use;
  }
  return found;
}

}  // namespace

template <class Data>
void Window::copy_in(const Data& from, Data& to) const {
  if constexpr (std::is_same_v<Data, Mask> || std::is_same_v<Data, Field>) {
    copy_cells(from, origin_, to);
  } else if constexpr (std::is_same_v<Data, Tiles>) {
    // The copy starts with no legend, so its ids are the same.
    copy_tiles(
        from, to, [&](const Mask& mask, Mask& copy) { copy_cells(mask, origin_, copy); },
        [](std::span<const TileId> /*ids*/) {});
  } else if constexpr (std::is_same_v<Data, Records>) {
    if (!alone_) to = from;
  } else if constexpr (std::is_same_v<Data, Paths>) {
    add_paths(from, Cell{} - origin_, to,
              [&](Path path) { return !alone_ || cells_.test(anchor(path) - origin_); });
  } else {
    for (const auto& item : from) {
      if (!alone_ || touches(item, cells_, moved(map_.frame().area(), origin_)))
        to.push_back(moved(item, Cell{} - origin_));
    }
  }
}

template <class Data>
void Window::copy_out(const Data& from, Data& to, bool wholly) const {
  if constexpr (std::is_same_v<Data, Records>) {
    if (!alone_) to.clear();
    to.insert(to.end(), from.begin(), from.end());
  } else if constexpr (std::is_same_v<Data, Paths>) {
    const auto stays = [&](Path path) { return !wholly && !cells_.test(anchor(path) - origin_); };
    add_paths(std::exchange(to, {}), {}, to, stays);
    add_paths(from, origin_, to, [&](Path path) { return wholly || cells_.test(anchor(path)); });
  } else {
    std::erase_if(to,
                  [&](const auto& item) { return wholly || cells_.test(anchor(item) - origin_); });
    for (const auto& item : from) {
      if (wholly || cells_.test(anchor(item))) to.push_back(moved(item, origin_));
    }
  }
}

void Window::copy_out(const Mask& from, Mask& to, bool /*wholly*/) const {
  copy_chosen(from, cells_, Cell{} - origin_, moved(map_.frame().area(), origin_), to);
}

void Window::copy_out(const Tiles& from, Tiles& to, bool wholly) const {
  copy_tiles(
      from, to, [&](const Mask& copy, Mask& mask) { copy_out(copy, mask, wholly); },
      [&](std::span<const TileId> ids) {
        cells_.for_each([&](Cell cell) { to.set(cell + origin_, ids[from.get(cell)]); });
      });
}

void Window::copy_out(const Field& from, Field& to, bool /*wholly*/) const {
  cells_.for_each([&](Cell cell) { to.set(cell + origin_, from.get(cell)); });
}

bool Window::is_indexed(const Layer& layer) const {
  constexpr std::size_t few = 32;
  const auto* points = std::get_if<Points>(&layer.data);
  return alone_ && points && points->size() > few;
}

std::vector<std::size_t> Window::points_in(const MapContext& whole, std::size_t slot) {
  const auto& points = std::get<Points>(whole.layers()[slot].data);
  PointIndex& index = indexes_.try_emplace(slot, points, whole.frame().bounds).first->second;
  return index.find(points, cells_, origin_);
}

void Window::end(MapContext& whole) const {
  for (const auto& [slot, index] : indexes_)
    index.sweep(std::get<Points>(whole.layers()[slot].data));
}

void Window::open(const MapContext& whole, const Plot& plot, const Step& step) {
  const Rect box = plot.cells.bounds();
  const Frame& frame = whole.frame();
  alone_ = plot.alone;
  // A selection of an endless world has no rectangle round it to count from.
  const bool stays = frame.endless && !alone_;
  origin_ = stays ? Cell{} : Cell{box.x, box.y};
  const Rect seen = alone_ ? box.grown(1).clipped(frame.bounds) : frame.bounds;
  map_.restart(stays
                   ? frame
                   : Frame{{box.width, box.height}, frame.cell_size, moved(seen, Cell{} - origin_)},
               whole.seed(), whole.shared_meanings());
  cells_.reset(map_.frame().bounds);
  copy_cells(plot.cells, origin_, cells_);

  for (const Layer& layer : whole.layers()) {
    const bool is_used = use_of(step, map_.layers().size()) != nullptr;
    Layer& copy = map_.add(layer.spec());
    // A stage may meet a layer through its role, without naming it.
    if (!is_used && (layer.role == Role::other || layer.role == Role::helper)) continue;
    if (!is_used && layer.kind() == Kind::regions && layer.role != Role::thing) continue;
    if (is_indexed(layer)) {
      for (const std::size_t index : points_in(whole, map_.layers().size() - 1))
        std::get<Points>(copy.data).push_back(
            moved(std::get<Points>(layer.data)[index], Cell{} - origin_));
      continue;
    }
    std::visit([&]<class Data>(Data& data) { copy_in(std::get<Data>(layer.data), data); },
               copy.data);
  }

  if (Mask* free = map_.mask(Role::free)) *free &= cells_;
  if (Mask* walkable = map_.mask(Role::walkable); walkable && !step.sees_outside)
    *walkable &= cells_;
}

void Window::close(MapContext& whole, const Step& step) {
  for (std::size_t slot = 0; slot < whole.layers().size(); ++slot) {
    Layer& layer = whole.layers()[slot];
    const LayerUse* use = use_of(step, slot);
    const bool is_kept_right = layer.role == Role::walkable || layer.role == Role::free ||
                               (layer.role == Role::ground && layer.kind() == Kind::tiles) ||
                               (layer.role == Role::thing && step.own_size);
    if (!is_kept_right && !(use && use->writes())) continue;
    if (is_indexed(layer)) {
      for (const std::size_t index : points_in(whole, slot)) indexes_.at(slot).drop(index);
      for (const Point& point : std::get<Points>(map_.layers()[slot].data)) {
        if (cells_.test(point.cell)) std::get<Points>(layer.data).push_back(moved(point, origin_));
      }
      continue;
    }
    // A spawn that is moved into the plot leaves its old place.
    const bool wholly = !alone_ && (layer.role == Role::spawn || layer.kind() == Kind::paths);
    std::visit(
        [&]<class Data>(Data& data) {
          copy_out(std::get<Data>(std::as_const(map_).layers()[slot].data), data, wholly);
        },
        layer.data);
  }
}

void Window::clear() {
  for (Layer& layer : map_.layers()) {
    if (layer.role == Role::walkable || layer.role == Role::free)
      std::get<Mask>(layer.data) |= cells_;
    if (layer.role != Role::ground && layer.role != Role::thing) continue;
    if (auto* tiles = std::get_if<Tiles>(&layer.data)) tiles->paint(cells_, no_tile);
    if (auto* points = std::get_if<Points>(&layer.data))
      std::erase_if(*points, [&](const Point& point) { return cells_.test(point.cell); });
  }
}

void Window::fit(const Step& step, Size from) {
  const Size to = map_.frame().size;
  const auto scaled = [&](Cell cell) {
    return Cell{cell.x * to.width / from.width, cell.y * to.height / from.height};
  };
  for (const LayerUse& use : step.layers) {
    if (!use.slot || use.access != Access::creates) continue;
    LayerData& data = map_.layers()[*use.slot].data;
    if (auto* points = std::get_if<Points>(&data)) {
      for (Point& point : *points) point.cell = scaled(point.cell);
    } else if (auto* regions = std::get_if<Regions>(&data)) {
      for (auto& [rect, properties] : *regions)
        rect =
            Rect::spanning(scaled({rect.x, rect.y}), scaled({rect.right() - 1, rect.bottom() - 1}));
    }
  }
}

Plot Window::outside(const Plot& inner) const {
  Plot plot{Mask(moved(inner.cells.bounds(), origin_)), alone_ || inner.alone};
  copy_cells(inner.cells, Cell{} - origin_, plot.cells);
  return plot;
}

}  // namespace mapstage
