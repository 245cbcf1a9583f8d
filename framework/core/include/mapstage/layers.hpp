// The closed set of layer kinds. Every writer and the hash handle all seven, and so any plugin.
#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

#include "mapstage/mask.hpp"
#include "mapstage/tiles.hpp"
#include "mapstage/value.hpp"

namespace mapstage {

/// An integer a cell, such as height or cost.
class Field {
 public:
  Field() = default;
  explicit Field(Rect bounds) { reset(bounds); }

  /// Takes new bounds and sets every cell to 0, keeping the memory.
  void reset(Rect bounds) {
    bounds_ = bounds;
    values_.assign(std::size_t(bounds.area()), 0);
  }
  Rect bounds() const { return bounds_; }

  /// 0 outside the bounds.
  std::int32_t get(Cell cell) const { return bounds_.contains(cell) ? values_[index(cell)] : 0; }

  /// Throws std::out_of_range outside the bounds.
  void set(Cell cell, std::int32_t value) {
    if (!bounds_.contains(cell)) throw_outside(cell, bounds_);
    values_[index(cell)] = value;
  }

  /// Item i is the cell at x = bounds().x + i.
  std::span<std::int32_t> row(int y) {
    return {&values_[index({bounds_.x, y})], std::size_t(bounds_.width)};
  }
  std::span<const std::int32_t> row(int y) const {
    return {&values_[index({bounds_.x, y})], std::size_t(bounds_.width)};
  }
  std::span<const std::int32_t> values() const { return values_; }

 private:
  std::size_t index(Cell cell) const {
    return std::size_t(cell.y - bounds_.y) * std::size_t(bounds_.width) +
           std::size_t(cell.x - bounds_.x);
  }

  Rect bounds_;
  std::vector<std::int32_t> values_;
};

/// Named values.
using Properties = Value::Table;

struct Point {
  Cell cell;
  Properties properties{};
};
using Points = std::vector<Point>;

/// Lists of cells: a road cell by cell, or the stops of a patrol.
class Paths {
 public:
  void add(std::span<const Cell> path) {
    cells_.insert(cells_.end(), path.begin(), path.end());
    ends_.push_back(cells_.size());
  }
  void clear() {
    cells_.clear();
    ends_.clear();
  }

  std::size_t size() const { return ends_.size(); }
  bool empty() const { return ends_.empty(); }
  std::span<const Cell> operator[](std::size_t index) const {
    const std::size_t begin = index == 0 ? 0 : ends_[index - 1];
    return std::span(cells_).subspan(begin, ends_[index] - begin);
  }

 private:
  std::vector<Cell> cells_;
  std::vector<std::size_t> ends_;
};

/// A rectangle of cells, such as a room.
struct Region {
  Rect rect;
  Properties properties{};
};
using Regions = std::vector<Region>;

/// Rows of named values, such as the enemies of each wave.
using Records = std::vector<Properties>;

enum class Kind { tiles, mask, field, points, paths, regions, records };
inline constexpr std::array<std::string_view, 7> kind_names{"tiles", "mask",    "field",  "points",
                                                            "paths", "regions", "records"};
constexpr std::string_view kind_name(Kind kind) { return kind_names[std::size_t(kind)]; }

/// In the order of `Kind`.
using LayerData = std::variant<Tiles, Mask, Field, Points, Paths, Regions, Records>;

template <class T, std::size_t Index = 0>
constexpr Kind kind_of() {
  if constexpr (std::is_same_v<T, std::variant_alternative_t<Index, LayerData>>) {
    return Kind(Index);
  } else {
    return kind_of<T, Index + 1>();
  }
}

/// What a layer is for. Roles decide the drawing order, what is shown, what a wall removes, and
/// which rules a layer obeys.
enum class Role {
  /// Tiles that lie below ways and things.
  ground,
  /// Tiles that can be walked on whatever ground is below them, and the routes along them.
  way,
  /// Tiles or points that stand on the ground, and regions that are things as a whole.
  thing,
  /// Points where units enter.
  spawn,
  /// Points that a designer drew, which stay open and within reach.
  landmark,
  /// Anything else. It is shown, and keeps its place in the drawing order.
  other,
  /// For stages and not for show, as are the three below.
  helper,
  /// The one mask that says where units can go.
  walkable,
  /// The one mask that says which cells are not yet taken.
  free,
  /// A mask on which no wall or thing may come.
  safe
};
inline constexpr std::array<std::string_view, 10> role_names{
    "ground", "way", "thing", "spawn", "landmark", "other", "helper", "walkable", "free", "safe"};
constexpr std::string_view role_name(Role role) { return role_names[std::size_t(role)]; }
constexpr bool is_helper(Role role) { return role >= Role::helper; }

/// What is known of a layer before any map exists.
struct LayerSpec {
  std::string name;
  Kind kind = Kind::tiles;
  Role role = Role::other;
  /// Whether each of its points blocks its cell.
  bool blocks = false;
  /// The layers that it was derived from. To change one is an error, unless this is made again.
  std::vector<std::string> sources{};
};

class Settings;
/// Reads the keys `kind`, `role`, `blocks` and `sources`.
LayerSpec declare_layer_spec(Settings& settings, std::string name);

/// The members other than `data` are those of its LayerSpec.
struct Layer {
  std::string name;
  LayerData data;
  Role role = Role::other;
  bool blocks = false;
  std::vector<std::string> sources{};

  Kind kind() const { return Kind(data.index()); }
  LayerSpec spec() const { return {name, kind(), role, blocks, sources}; }
};

/// Calls `visit` for Layers or LayerSpecs in drawing order, bottom first. That is their own order,
/// except that ground goes below ways and things.
template <class Layers, class Visit>
void for_each_bottom_up(Layers&& layers, Visit&& visit) {
  const auto is = [](const auto& layer, Role role) {
    if constexpr (requires { layer.kind(); }) {
      return layer.role == role && layer.kind() == Kind::tiles;
    } else {
      return layer.role == role && layer.kind == Kind::tiles;
    }
  };
  auto raised = layers.begin();
  for (; raised != layers.end() && !is(*raised, Role::way) && !is(*raised, Role::thing); ++raised)
    visit(*raised);
  for (const bool ground : {true, false}) {
    for (auto layer = raised; layer != layers.end(); ++layer) {
      if (is(*layer, Role::ground) == ground) visit(*layer);
    }
  }
}

/// One lambda a kind, for std::visit.
template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

}  // namespace mapstage
