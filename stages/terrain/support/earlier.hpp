// For stages that work on whatever layers the stages before them made.
#pragma once

#include <vector>

#include "mapstage/stage.hpp"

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
