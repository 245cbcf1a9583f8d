#include "window.hpp"

#include <algorithm>
#include <utility>

#include "../layers/copy_tiles.hpp"
#include "mapstage/copy_cells.hpp"

namespace mapstage {
namespace {

/// Whether a plot that is `alone` is shown an item. `box` is its rectangle on the whole map.
bool touches(const Region& region, const Mask& /*cells*/, Rect box) {
  return !region.rect.clipped(box).empty();
}
template <class Item>
bool touches(const Item& item, const Mask& cells, Rect box) {
  return cells.test(anchor(item) - Cell{box.x, box.y});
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

template <ItemList Items>
ItemIndex* Window::index_of(const Items& items, std::size_t slot) {
  constexpr std::size_t few = 32;
  if (!alone_ || items.size() <= few) return nullptr;
  return &indexes_.try_emplace(slot, whole_bounds_).first->second;
}

template <class Data>
void Window::copy_in(const Data& from, Data& to, std::size_t slot) {
  if constexpr (std::is_same_v<Data, Mask> || std::is_same_v<Data, Field>) {
    copy_cells(from, origin_, to);
  } else if constexpr (std::is_same_v<Data, Tiles>) {
    // The copy starts with no legend, so its ids are the same.
    copy_tiles(
        from, to, [&](const Mask& mask, Mask& copy) { copy_cells(mask, origin_, copy); },
        [](std::span<const TileId> /*ids*/) {});
  } else if constexpr (std::is_same_v<Data, Records>) {
    if (!alone_) to = from;
  } else {
    const auto show = [&](std::size_t place) {
      if (!alone_ || touches(from[place], cells_, box()))
        add_moved(to, from[place], Cell{} - origin_);
    };
    if (ItemIndex* index = index_of(from, slot)) {
      std::ranges::for_each(index->around(from, box()), show);
    } else {
      for (std::size_t place = 0; place < from.size(); ++place) show(place);
    }
  }
}

template <ItemList Items>
void Window::copy_items_out(const Items& from, Items& to, std::size_t slot, bool wholly) {
  const auto stays = [&](std::size_t place) {
    return !wholly && !cells_.test(anchor(to[place]) - origin_);
  };
  if (ItemIndex* index = index_of(to, slot)) {
    for (const std::size_t place : index->around(to, box())) {
      if (!stays(place)) index->drop(place);
    }
  } else {
    keep_items(to, stays);
  }
  for (std::size_t place = 0; place < from.size(); ++place) {
    if (wholly || cells_.test(anchor(from[place]))) add_moved(to, from[place], origin_);
  }
}

void Window::copy_out(const Records& from, Records& to) const {
  if (!alone_) to.clear();
  to.insert(to.end(), from.begin(), from.end());
}

void Window::copy_out(const Mask& from, Mask& to) const {
  copy_chosen(from, cells_, Cell{} - origin_, box(), to);
}

void Window::copy_out(const Tiles& from, Tiles& to) const {
  copy_tiles(
      from, to, [&](const Mask& copy, Mask& mask) { copy_out(copy, mask); },
      [&](std::span<const TileId> ids) {
        cells_.for_each([&](Cell cell) { to.set(cell + origin_, ids[from.get(cell)]); });
      });
}

void Window::copy_out(const Field& from, Field& to) const {
  cells_.for_each([&](Cell cell) { to.set(cell + origin_, from.get(cell)); });
}

void Window::end(MapContext& whole) const {
  for (const auto& entry : indexes_) {
    std::visit(
        [&]<class Data>(Data& data) {
          if constexpr (ItemList<Data>) entry.second.sweep(data);
        },
        whole.layers()[entry.first].data);
  }
}

void Window::open(const MapContext& whole, const Plot& plot, const Step& step) {
  const Rect own = plot.cells.bounds();
  const Frame& frame = whole.frame();
  alone_ = plot.alone;
  whole_bounds_ = frame.bounds;
  // A selection of an endless world has no rectangle round it to count from.
  const bool stays = frame.endless && !alone_;
  origin_ = stays ? Cell{} : Cell{own.x, own.y};
  const Rect seen = alone_ ? own.grown(1).clipped(frame.bounds) : frame.bounds;
  map_.restart(
      stays ? frame : Frame{{own.width, own.height}, frame.cell_size, seen.moved(Cell{} - origin_)},
      whole.seed(), whole.shared_meanings());
  cells_.reset(map_.frame().bounds);
  copy_cells(plot.cells, origin_, cells_);

  for (const Layer& layer : whole.layers()) {
    const std::size_t slot = map_.layers().size();
    const bool is_used = use_of(step, slot) != nullptr;
    Layer& copy = map_.add(layer.spec());
    // A stage may meet a layer through its role, without naming it.
    if (!is_used && (layer.role == Role::other || layer.role == Role::helper)) continue;
    if (!is_used && layer.kind() == Kind::regions && layer.role != Role::thing) continue;
    std::visit([&]<class Data>(Data& data) { copy_in(std::get<Data>(layer.data), data, slot); },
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
    // A spawn that is moved into the plot leaves its old place.
    const bool wholly = !alone_ && (layer.role == Role::spawn || layer.kind() == Kind::paths);
    std::visit(
        [&]<class Data>(Data& data) {
          const Data& from = std::get<Data>(std::as_const(map_).layers()[slot].data);
          if constexpr (ItemList<Data>) {
            copy_items_out(from, data, slot, wholly);
          } else {
            copy_out(from, data);
          }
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
  Plot plot{Mask(inner.cells.bounds().moved(origin_)), alone_ || inner.alone};
  copy_cells(inner.cells, Cell{} - origin_, plot.cells);
  return plot;
}

}  // namespace mapstage
