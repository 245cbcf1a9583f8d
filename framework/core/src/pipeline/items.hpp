// Points, regions and paths as lists of items. An item belongs to the plot that holds its anchor.
#pragma once

#include <utility>

#include "mapstage/layers.hpp"

namespace mapstage {

template <class Data>
concept ItemList =
    std::same_as<Data, Points> || std::same_as<Data, Regions> || std::same_as<Data, Paths>;

inline Cell anchor(const Point& point) { return point.cell; }
inline Cell anchor(const Region& region) { return region.rect.middle(); }
inline Cell anchor(std::span<const Cell> path) { return path.empty() ? Cell{} : path.front(); }

/// A plot that holds none of these cells has nothing to do with the item.
template <class Item>
Rect extent(const Item& item) {
  const Rect cell = Rect::spanning(anchor(item), anchor(item));
  if constexpr (std::same_as<Item, Region>) return cell.joined(item.rect);
  return cell;
}

inline void add_moved(Points& to, const Point& point, Cell by) {
  to.push_back({point.cell + by, point.properties});
}
inline void add_moved(Regions& to, const Region& region, Cell by) {
  to.push_back({region.rect.moved(by), region.properties});
}
inline void add_moved(Paths& to, std::span<const Cell> path, Cell by) {
  std::vector<Cell> cells(path.begin(), path.end());
  for (Cell& cell : cells) cell = cell + by;
  to.add(cells);
}

/// Keeps the items whose places in the list pass `test`.
template <ItemList Items, class Test>
void keep_items(Items& items, Test test) {
  Items kept;
  for (std::size_t place = 0; place < items.size(); ++place) {
    if (!test(place)) continue;
    if constexpr (std::same_as<Items, Paths>) {
      kept.add(items[place]);
    } else {
      kept.push_back(std::move(items[place]));
    }
  }
  items = std::move(kept);
}

}  // namespace mapstage
