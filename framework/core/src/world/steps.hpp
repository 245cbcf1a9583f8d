// The steps of an endless world, run on one rectangle of it.
#pragma once

#include "mapstage/pipeline.hpp"

namespace mapstage {

/// Steps that run one after another on the same rectangle. What a pass makes is cached, so that the
/// wide margins of later steps do not make it run again and again on the same cells.
struct Pass {
  std::size_t first = 0;
  std::size_t end = 0;
  /// Those that the map has when it starts.
  std::vector<LayerSpec> layers{};
  // By slot. Fields are large, so a pass has only those that its steps declare.
  std::vector<bool> reads{};
  std::vector<bool> writes{};
};

class Steps {
 public:
  Steps(Pipeline pipeline, Seed seed) : pipeline_(std::move(pipeline)), seed_(std::move(seed)) {}

  const Pipeline& pipeline() const { return pipeline_; }
  const Seed& seed() const { return seed_; }

  /// All the steps, in passes whose reaches add up to no more than `margin` where that is possible.
  /// Below 0, they are as short as can be.
  std::vector<Pass> passes(int margin) const;
  Pass pass_of(std::size_t first, std::size_t end) const;
  /// What the steps from `first` to `end` must be given to get `wanted` right.
  Rect needs(std::size_t first, std::size_t end, Rect wanted) const;

  /// Makes `map` an empty rectangle of the world.
  void restart(Rect rect, MapContext& map) const;
  /// Appends an empty layer that has the declared legend of `slot`.
  void add_layer(const LayerSpec& spec, std::size_t slot, MapContext& map) const;
  /// How long that legend is.
  std::size_t declared_tiles(std::size_t slot) const;

  /// Runs a step, and for a group of sites also its members. Returns the next step.
  std::size_t run(std::size_t index, const Run::InWorld& world, MapContext& map,
                  const Hooks& hooks) const;
  /// The same for a step's `seek`.
  std::optional<Cell> seek(std::size_t index, Rect wanted, MapContext& map,
                           const Hooks& hooks) const;

 private:
  void build_sites(std::size_t group, Rect wanted, MapContext& map, const Hooks& hooks) const;
  void add_layers(const Step& step, MapContext& map) const;

  Pipeline pipeline_;
  Seed seed_;
};

}  // namespace mapstage
