// From the list of `keep:` to a KeptMap.
#include <fmt/format.h>

#include <algorithm>

#include "keep/support/kept_map.hpp"
#include "mapstage/footprints.hpp"
#include "mapstage/names.hpp"
#include "mapstage/roles.hpp"
#include "mapstage/shapes.hpp"

namespace mapstage::stages::keep {
namespace {

constexpr std::size_t max_looks = 1024;
constexpr std::size_t max_layers = 256;
constexpr std::int64_t max_points = 1'000'000;
/// Over all rectangles, however they overlap.
constexpr std::int64_t max_cells = std::int64_t{4} * max_map_side * max_map_side;

/// An item, and the slots that it goes on.
struct Bound {
  const Item* item;
  Tile tile{};
  std::optional<std::size_t> tiles{};
  std::optional<std::size_t> points{};
};

[[noreturn]] void refuse(const Item& item, std::string message) {
  throw ConfigError(std::move(message), item.where);
}

/// Declared by its slot if it exists, so that the order of the stages is not in question.
std::size_t slot_for(Declaration& declare, const Item& item, const LayerSpec& spec) {
  const auto found = std::ranges::find(declare.layers(), spec.name, &LayerSpec::name);
  if (found == declare.layers().end()) {
    if (const LayerSpec* alike = find_named(declare.layers(), spec.name))
      refuse(item,
             fmt::format("the map has no layer {}: did you mean {}?", spec.name, alike->name));
    if (std::ranges::count(declare.uses(), Access::adds_to, &LayerUse::access) >= int{max_layers})
      refuse(item, fmt::format("it adds more layers than the limit of {}", max_layers));
    return declare.use(spec, Access::adds_to).value();
  }
  if (found->kind != spec.kind || is_helper(found->role) ||
      (spec.kind == Kind::points && found->role != Role::thing)) {
    refuse(item, fmt::format("the layer {} cannot be kept: name a layer of {}", spec.name,
                             spec.kind == Kind::tiles ? "tiles" : "points that are things"));
  }
  const auto slot = std::size_t(found - declare.layers().begin());
  declare.use_slot(slot, Access::changes_if_present);
  return slot;
}

/// The meaning's own layer. For ground, and where a config has renamed that of ways or given it
/// another role, it is the top layer of the meaning's role.
std::string usual_layer(const Declaration& declare, const Symbol& symbol) {
  std::string name = symbol.layer.empty() ? "ground" : symbol.layer;
  const auto fits = [&](const LayerSpec& layer) {
    return layer.kind == Kind::tiles && layer.role == symbol.role;
  };
  const LayerSpec* own = find_named(declare.layers(), name);
  if (symbol.role != Role::ground && (own ? fits(*own) : symbol.role == Role::thing))
    return own ? own->name : name;
  if (own) name = "kept_" + name;
  for (const LayerSpec& layer : declare.layers()) {
    if (fits(layer)) name = layer.name;
  }
  return name;
}

Bound bind(Declaration& declare, const Item& item) {
  const Meanings& meanings = declare.meanings();
  Bound bound{&item};
  const Symbol symbol = symbol_for(meanings, item.tile);
  if (!symbol.tile.name.empty()) {
    const std::string name = item.layer.empty() ? usual_layer(declare, symbol) : item.layer;
    LayerSpec spec = meanings.spec_of(name, Kind::tiles);
    if (spec.role == Role::other) spec.role = symbol.role;
    bound.tiles = slot_for(declare, item, {name, Kind::tiles, spec.role});
    bound.tile = {symbol.tile.name, item.variant.value_or(any_variant), item.blocks};
    declare.draws(*bound.tiles, bound.tile.name);
    if (declare.layers()[*bound.tiles].role != Role::thing &&
        footprint_of(meanings, item.tile) != Size{1, 1})
      refuse(item, item.tile + " covers several cells, so it needs a layer of things");
  } else if (!item.tile.empty() && !item.layer.empty()) {
    LayerSpec spec = meanings.spec_of(item.layer, Kind::tiles);
    if (spec.role == Role::other) spec.role = Role::thing;
    bound.tiles = slot_for(declare, item, {item.layer, Kind::tiles, spec.role});
    if (const Role role = declare.layers()[*bound.tiles].role;
        role != Role::way && role != Role::thing) {
      refuse(item, fmt::format("none keeps ways and things off, and {} holds neither: name the "
                               "ground that should lie there",
                               item.layer));
    }
  }
  if (!item.point.empty()) {
    const LayerSpec usual = meanings.spec_of(item.point, Kind::points);
    if (usual.role == Role::spawn)
      refuse(item, item.point + " is a spawn: set its place in the stage parameters");
    const bool blocks = item.blocks.value_or(usual.blocks) && !bound.tiles;
    bound.points = slot_for(declare, item, {item.point, Kind::points, Role::thing, blocks});
  }
  return bound;
}

/// Of several points on one cell, the last stays.
void drop_replaced(Points& points, Rect bounds) {
  Mask taken(bounds);
  Points last;
  std::ranges::reverse(points);
  for (Point& point : points) {
    if (taken.test(point.cell)) continue;
    taken.set(point.cell);
    last.push_back(std::move(point));
  }
  std::ranges::reverse(last);
  points = std::move(last);
}

class Drawer {
 public:
  Drawer(const Declaration& declare, std::span<const Bound> items) : area_(declare.frame().area()) {
    kept_.map.restart(declare.frame(), {}, std::make_shared<const Meanings>(declare.meanings()));
    std::vector<LayerSpec> specs = declare.layers();
    for (LayerSpec& spec : specs) spec.kind = Kind::records;
    for (const Bound& bound : items) {
      if (!bound.tile.name.empty()) specs[bound.tiles.value()].kind = Kind::tiles;
      if (bound.points) specs[*bound.points].kind = Kind::points;
    }
    for (const LayerSpec& spec : specs) kept_.map.add(spec);
    kept_.no_way.reset(declare.frame().bounds);
    kept_.no_thing = kept_.no_way;
  }

  void add(const Bound& bound) {
    const Item& item = *bound.item;
    const Size size = footprint_of(kept_.map.meanings(), item.tile);
    Layer* layer = bound.tiles ? &kept_.map.layers()[*bound.tiles] : nullptr;
    const TileId id = bound.tile.name.empty() ? no_tile : id_of(bound);
    const bool is_none = same_name(item.tile, "none");
    for (const Rect rect : size == Size{1, 1} ? inside(item, item.cells) : footprints(item, size)) {
      if (id != no_tile) std::get<Tiles>(layer->data).fill(rect, id);
      if (is_none && (!layer || layer->role == Role::way)) kept_.no_way.fill(rect);
      if (is_none && (!layer || layer->role == Role::thing)) kept_.no_thing.fill(rect);
      if (bound.points) add_points(bound, size == Size{1, 1} ? rect : Rect{rect.x, rect.y, 1, 1});
    }
  }

  KeptMap finish(bool& outside) && {
    const MapContext& map = kept_.map;
    outside = outside_;
    for (Layer& layer : kept_.map.layers()) {
      if (auto* points = std::get_if<Points>(&layer.data)) drop_replaced(*points, area_);
    }
    forbid(Footprints(map).strays, "another entry covers a part of a large thing");
    forbid(door_cells(map) &= kept_.things(), "a thing is kept on a door");
    const Mask walls = visible_cells(map, [&](const Layer& layer, const Tile& tile) {
      return layer.role != Role::thing && map.meanings().blocks(tile);
    });
    for (const Layer& layer : map.layers()) {
      if (layer.kind() != Kind::points) continue;
      forbid((cells_of(map, layer) &= walls) -= cells_of(map, Role::way),
             "a point is kept in ground that blocks");
    }
    Mask taken = kept_.things();
    taken |= walls;
    mark(taken, map, Role::way);
    kept_.no_way |= taken;
    kept_.no_thing |= taken;
    return std::move(kept_);
  }

 private:
  static void forbid(const Mask& cells, std::string_view what) {
    if (const std::optional<Cell> cell = first_cell(cells))
      throw ConfigError(Violation{*cell, fmt::format("{}: drop one of the two", what)}.text());
  }

  TileId id_of(const Bound& bound) {
    auto& tiles = std::get<Tiles>(kept_.map.layers()[bound.tiles.value()].data);
    const auto found = std::ranges::find(tiles.legend(), bound.tile);
    if (found != tiles.legend().end()) return TileId(found - tiles.legend().begin());
    if (++looks_ > max_looks)
      refuse(*bound.item,
             fmt::format("it has more different tiles than the limit of {}", max_looks));
    return tiles.add(bound.tile);
  }

  std::vector<Rect> inside(const Item& item, std::vector<Rect> rects) {
    for (Rect& rect : rects) {
      outside_ = outside_ || rect.clipped(area_) != rect;
      rect = rect.clipped(area_);
      cells_ += rect.area();
    }
    if (cells_ > max_cells)
      refuse(item, fmt::format("it lists more cells than the limit of {}", max_cells));
    return rects;
  }

  /// A listed cell that no earlier thing covers is the top left one of the next.
  std::vector<Rect> footprints(const Item& item, Size size) {
    const std::vector<Rect> listed = inside(item, item.cells);
    Rect box;
    for (const Rect rect : listed) box = box.joined(rect);
    if (box.empty()) return {};
    Mask left(box);
    for (const Rect rect : listed) left.fill(rect);
    std::vector<Rect> rects;
    Mask(left).for_each([&](Cell cell) {
      if (!left.test(cell)) return;
      const Rect rect{cell.x, cell.y, size.width, size.height};
      left.fill(rect, false);
      if (rect.clipped(area_) == rect) return rects.push_back(rect);
      outside_ = true;
    });
    return rects;
  }

  void add_points(const Bound& bound, Rect rect) {
    points_ += rect.area() * std::int64_t(1 + bound.item->properties.size());
    if (points_ > max_points) {
      refuse(*bound.item,
             fmt::format("it has more points and properties than the limit of {}", max_points));
    }
    auto& points = std::get<Points>(kept_.map.layers()[bound.points.value()].data);
    for (int y = rect.y; y < rect.bottom(); ++y) {
      for (int x = rect.x; x < rect.right(); ++x)
        points.push_back({{x, y}, bound.item->properties});
    }
  }

  const Rect area_;
  KeptMap kept_;
  bool outside_ = false;
  std::size_t looks_ = 0;
  std::int64_t cells_ = 0;
  std::int64_t points_ = 0;
};

}  // namespace

KeptMap draw(Declaration& declare, std::span<const Item> items, bool& outside) {
  std::vector<Bound> bound;
  bound.reserve(items.size());
  for (const Item& item : items) bound.push_back(bind(declare, item));
  Drawer drawer(declare, bound);
  for (const Bound& each : bound) drawer.add(each);
  return std::move(drawer).finish(outside);
}

}  // namespace mapstage::stages::keep
