// A stage in another language: a declaration as plain data, and a callback. Stages in C, Python,
// JavaScript and GDScript are all made of this. docs/c.md lists the declaration's keys.
#pragma once

#include <functional>
#include <map>

#include "mapstage/placing.hpp"
#include "mapstage/registry.hpp"

namespace mapstage {

class Road;
class Router;
struct Claims;

/// What a callback can do in its turn. A call that is wrong throws ConfigError.
class Turn {
 public:
  Turn(Run& run, const Claims& claims);

  Run& run() const { return run_; }
  /// With the defaults.
  const Value& settings() const;

  /// The layers that the stage declared, by its own names, then its selections.
  std::span<const std::pair<std::string, const Layer*>> layers() const { return layers_; }
  const Layer& layer(std::string_view name) const;
  Layer& writable(std::string_view name) const;
  template <class T>
  T& writable(std::string_view name) const {
    Layer& found = writable(name);
    if (T* data = std::get_if<T>(&found.data)) return *data;
    refuse_kind(name, found.kind(), kind_of<T>());
  }
  const Mask& selected(std::string_view key) const;
  /// Throws outside the bounds.
  Cell within_bounds(Cell cell) const;

  /// Draws from the stream of this cell from now on.
  void draw_at(Cell cell) { at_cell_ = run_.random_at(cell); }
  double random_float() { return random().fraction(); }
  std::int64_t random_int(std::int64_t low, std::int64_t high);

  /// Puts the tile of a setting where the rules allow it, and returns on how many of the cells.
  std::size_t put(std::string_view setting, std::span<const Cell> cells);
  /// See `Ground::place`.
  bool place(Cell cell, bool blocks);
  /// The id of a meaning in a tile layer. The empty name is no tile.
  TileId tile_id(std::string_view layer, std::string_view meaning, int variant) const;

  struct Leg {
    Cell from;
    Cell to;
    bool is_laid = false;
  };
  /// For a road generator, the leg to lay. The callback has one call for each.
  const Leg& leg() const { return leg_; }
  void start_leg(const Road& road, Router& router, Cell to);
  /// Lays the leg by straight lines through the cells, going round whatever is in the way.
  bool follow(std::span<const Cell> cells);

 private:
  [[noreturn]] static void refuse_kind(std::string_view name, Kind is, Kind wanted);
  Random& random();
  Mask& add_mask(const std::string& name);

  Run& run_;
  const Claims& claims_;
  std::vector<std::pair<std::string, const Layer*>> layers_;
  /// The selections, and a road's open cells.
  std::map<std::string, Layer, std::less<>> masks_;
  std::optional<Ground> ground_;
  std::optional<Random> at_cell_;
  Leg leg_;
  Router* router_ = nullptr;
};

/// Throws ConfigError if the declaration is wrong. `callback` fails a seed through `Turn::run`.
StageType scripted_stage(const Value& declaration, std::function<void(Turn&)> callback);

/// The same for a metric.
Metric scripted_metric(const Value& declaration, std::function<double(const MapContext&)> measure);

}  // namespace mapstage
