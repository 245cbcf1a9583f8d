// For stages that work on whatever layers the stages before them made.
#pragma once

#include <vector>

#include "mapstage/things.hpp"

namespace mapstage::stages {

/// Declares every layer of one kind that exists so far. `Handle` is Reads or Writes.
template <template <class> class Handle, class T>
std::vector<Handle<T>> every_layer(Declaration& declare) {
  constexpr Access access = std::is_same_v<Handle<T>, Reads<T>> ? Access::reads : Access::changes;
  std::vector<Handle<T>> handles;
  for (const LayerSpec& layer : declare.layers()) {
    if (layer.kind != kind_of<T>()) continue;
    if (const auto slot = declare.use(layer.name, layer.kind, access)) handles.push_back({*slot});
  }
  return handles;
}

/// The names of the points layers so far, but for the spawns.
inline std::vector<std::string> points_but_spawns(const Declaration& declare) {
  std::vector<std::string> names;
  for (const LayerSpec& layer : declare.layers()) {
    if (layer.kind == Kind::points && !layer.name.ends_with("_start")) names.push_back(layer.name);
  }
  return names;
}

/// The things that `load` or `wfc` put on walkable ground. Those that other stages place have exact
/// counts and may not be buried, so a stage that declares this cannot come after them.
class EarlierThings {
 public:
  explicit EarlierThings(Declaration& declare) : free_(declare.changes_if_present<Mask>("free")) {
    constexpr std::string_view otherwise = "it could bury things that are already placed";
    declare.is_offered("free") ? declare.must_precede_placing(otherwise)
                               : declare.must_precede("free", otherwise);
    if (free_) things_.emplace(declare, points_but_spawns(declare));
  }

  /// Removes those on cells that are about to be blocked.
  void bury(const Run& run, const Mask& blocked) const {
    if (Mask* free = run[free_]) *free -= blocked;
    if (things_) things_->remove(run, blocked);
  }

 private:
  std::optional<Writes<Mask>> free_;
  std::optional<Things> things_;
};

/// The road and the safe areas, on which no wall may come.
class KeptOpen {
 public:
  explicit KeptOpen(Declaration& declare)
      : road_(declare.reads_if_present<Tiles>("road")),
        safe_(declare.reads_if_present<Mask>("safe")) {}

  Mask cells(const Run& run) const {
    Mask cells(run.frame().bounds);
    if (const Tiles* road = run[road_]) cells |= road->used();
    if (const Mask* safe = run[safe_]) cells |= *safe;
    return cells;
  }

  /// The road, if tiles on `layer` would hide it.
  const Tiles* road_under(const Run& run, Writes<Tiles> layer) const {
    return road_ && road_->slot <= layer.slot ? &run[*road_] : nullptr;
  }

 private:
  std::optional<Reads<Tiles>> road_;
  std::optional<Reads<Mask>> safe_;
};

}  // namespace mapstage::stages
