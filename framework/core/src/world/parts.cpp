#include "parts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <tuple>

#include "../layers/copy_tiles.hpp"
#include "mapstage/copy_cells.hpp"
#include "mapstage/names.hpp"
#include "mapstage/reach.hpp"

namespace mapstage {
namespace {

/// A guess, with its properties or cells.
constexpr std::size_t bytes_of_an_item = 256;

void add_part(const Mask& from, Rect part, Rect /*bounds*/, Mask& to) { add_cells(from, part, to); }

void add_part(const Field& from, Rect part, Rect bounds, Field& to) {
  for (int y = part.y; y < part.bottom(); ++y) {
    std::copy_n(from.row(y).begin() + (part.x - from.bounds().x), part.width,
                to.row(y).begin() + (part.x - bounds.x));
  }
}

/// `ids` has the new id for each old one.
void add_renumbered(const Tiles& from, std::span<const TileId> ids, Rect part, Tiles& to) {
  for_each_cell(part, [&](Cell cell) { to.set(cell, ids[from.get(cell)]); });
}

void add_part(const Tiles& from, Rect part, Rect /*bounds*/, Tiles& to) {
  copy_tiles(
      from, to, [&](const Mask& cells, Mask& mask) { add_cells(cells, part, mask); },
      [&](std::span<const TileId> ids) { add_renumbered(from, ids, part, to); });
}

void add_part(const Points& from, Rect part, Rect /*bounds*/, Points& to) {
  std::ranges::copy_if(from, std::back_inserter(to),
                       [&](const Point& point) { return part.contains(point.cell); });
}

void add_part(const Regions& from, Rect part, Rect bounds, Regions& to) {
  std::ranges::copy_if(from, std::back_inserter(to), [&](const Region& region) {
    const Rect seen = region.rect.clipped(bounds);
    return !seen.empty() && part.contains({seen.x, seen.y});
  });
}

void add_part(const Paths& from, Rect part, Rect bounds, Paths& to) {
  for (std::size_t i = 0; i < from.size(); ++i) {
    const std::span<const Cell> path = from[i];
    const auto seen = std::ranges::find_if(path, [&](Cell cell) { return bounds.contains(cell); });
    if (seen != path.end() && part.contains(*seen)) to.add(path);
  }
}

/// Records have no place, so a window has only those that were declared.
void add_part(const Records& /*from*/, Rect /*part*/, Rect /*bounds*/, Records& /*to*/) {}

Rect place_of(const Point& point) { return {point.cell.x, point.cell.y, 1, 1}; }
Rect place_of(const Region& region) { return region.rect; }

template <class Items>
void sort_items(Items& items) {
  const auto rank = [](const auto& item) {
    const Rect place = place_of(item);
    return std::array{place.y, place.x, place.height, place.width};
  };
  if (!std::ranges::is_sorted(items, {}, rank)) std::ranges::stable_sort(items, {}, rank);
}

void sort_paths(Paths& paths) {
  const auto before = [&](std::size_t a, std::size_t b) {
    const auto rank = [](Cell cell) { return std::pair(cell.y, cell.x); };
    return std::ranges::lexicographical_compare(paths[a], paths[b], {}, rank, rank);
  };
  std::vector<std::size_t> order(paths.size());
  std::iota(order.begin(), order.end(), 0);
  if (std::ranges::is_sorted(order, before)) return;
  std::ranges::sort(order, before);
  Paths sorted;
  for (const std::size_t index : order) sorted.add(paths[index]);
  paths = std::move(sorted);
}

/// An id is the layer and the place. Items that share both are numbered. Rooms and the like keep
/// the ids by which the rest of their site knows them.
template <class Items>
void give_ids(const std::string& layer, Items& items) {
  int twins = 0;
  for (std::size_t i = 0; i < items.size(); ++i) {
    const Rect place = place_of(items[i]);
    twins = i > 0 && place_of(items[i - 1]) == place ? twins + 1 : 0;
    if (find_named(items[i].properties, "id")) continue;
    std::string id = fmt::format("{}@{},{}", layer, place.x, place.y);
    if (place.area() > 1)
      fmt::format_to(std::back_inserter(id), ",{},{}", place.width, place.height);
    if (twins > 0) fmt::format_to(std::back_inserter(id), "#{}", twins + 1);
    items[i].properties.push_back({"id", std::move(id)});
  }
}

void settle_legend(Tiles& tiles, std::size_t declared) {
  const std::vector<Tile>& legend = tiles.legend();
  if (legend.size() == declared + 1) return;
  std::vector<TileId> order(legend.size() - 1);
  std::iota(order.begin(), order.end(), TileId{1});
  std::ranges::sort(std::span(order).subspan(declared), {}, [&](TileId id) {
    return std::tie(legend[id].name, legend[id].variant, legend[id].blocks);
  });
  const std::vector<std::int64_t> counts = tiles.tally(tiles.used());
  Tiles settled(tiles.bounds());
  std::vector<TileId> ids(legend.size());
  for (const TileId id : order) {
    if (id <= declared || counts[id] > 0) ids[id] = settled.add(legend[id]);
  }
  add_renumbered(tiles, ids, tiles.bounds(), settled);
  tiles = std::move(settled);
}

}  // namespace

void paste(const LayerData& from, Rect part, Rect bounds, LayerData& to) {
  part = part.clipped(bounds);
  if (part.empty()) return;
  std::visit([&]<class Data>(Data& data) { add_part(std::get<Data>(from), part, bounds, data); },
             to);
}

void put_in_order(LayerData& data) {
  std::visit(Overloaded{[](Points& points) { sort_items(points); },
                        [](Regions& regions) { sort_items(regions); },
                        [](Paths& paths) { sort_paths(paths); }, [](auto& /*cells*/) {}},
             data);
}

void finish(Layer& layer, std::size_t declared) {
  put_in_order(layer.data);
  std::visit(
      Overloaded{[&](Points& points) { give_ids(layer.name, points); },
                 [&](Regions& regions) { give_ids(layer.name, regions); },
                 [&](Tiles& tiles) { settle_legend(tiles, declared); }, [](auto& /*other*/) {}},
      layer.data);
}

std::size_t bytes_of(const LayerData& data) {
  const auto of_tiles = [](const Tiles& tiles) {
    return tiles.used().words().size_bytes() * (tiles.planes().size() + 1) +
           tiles.legend().size() * sizeof(Tile);
  };
  return sizeof(LayerData) +
         std::visit(Overloaded{of_tiles, [](const Mask& mask) { return mask.words().size_bytes(); },
                               [](const Field& field) { return field.values().size_bytes(); },
                               [](const auto& list) { return list.size() * bytes_of_an_item; }},
                    data);
}

}  // namespace mapstage
