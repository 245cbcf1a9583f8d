// What a game asks about the ground of a finished map, while that changes.
#pragma once

#include <map>
#include <optional>

#include "mapstage/map_context.hpp"
#include "mapstage/path_finder.hpp"

namespace mapstage {

using CellPair = std::pair<Cell, Cell>;

/// The two ends of each route. A map with no routes has its first spawn or landmark paired with
/// each of the others.
std::vector<CellPair> route_ends(const MapContext& map);

class Detours;
class Outlines;

/// Units step to side neighbours on `walkable`. Each kind of question makes an index of the map
/// when it is first asked.
class Walking {
 public:
  /// The longest side of a unit, and of what `can_block` is asked about.
  static constexpr int max_size = 64;

  /// The map must outlive it. Throws ConfigError if it has no walkable mask.
  explicit Walking(const MapContext& map);
  Walking(const Walking&) = delete;
  Walking& operator=(const Walking&) = delete;
  ~Walking();

  /// Call it with the cells whose `walkable` or `cost` may have changed.
  void update(std::span<const Cell> cells);

  /// Says which cells `can_block` keeps joined, in place of `route_ends`. Throws ConfigError for
  /// one outside the map.
  void keep_joined(std::vector<CellPair> pairs);
  /// Whether the cells are all walkable, and each pair that is joined now would still be without
  /// them. It is exact, and takes time in proportion to the logarithm of the map's size.
  bool can_block(Rect cells);

  /// A shortest path with both ends, or with `by_cost` a cheapest. It is valid until the next, and
  /// empty if there is none. `from` itself need not be walkable.
  ///
  /// A unit is a square of `size` cells round its place; an even one has its further cells to the
  /// right and below. Where it does not fit an end, it takes the nearest place that covers that.
  std::span<const Cell> find_path(Cell from, Cell to, int size = 1, bool by_cost = false);

 private:
  const MapContext& map_;
  const Mask& walkable_;
  const Field* cost_;
  /// As of the last update.
  Mask known_;
  std::optional<std::vector<CellPair>> pairs_;
  std::vector<Outlines> outlines_;
  /// By a unit's size, the places where it fits.
  std::map<int, Mask> places_;
  std::optional<int> least_cost_;
  std::unique_ptr<Detours> detours_;
  PathFinder finder_;
};

/// The cells of a finished map on which a selection holds, such as "floor and near(wall, 1)".
/// `params` are the config's. Throws ConfigError.
Mask select_cells(const MapContext& map, const std::string& selection,
                  const Value& params = Value::Table{});

}  // namespace mapstage
