// The markers that a designer drags: the spawns, and the corners of the road's area.
#pragma once

#include "layout.hpp"
#include "mapstage/pipeline.hpp"

namespace mapstage::godot {

class KeyPoints {
 public:
  /// `places` maps settings of the `parameters` stage to pixels. A `spawns` stage then takes the
  /// ground that is nearest to a marker, in place of its own rule. Throws ConfigError.
  void apply(const Variant& places, const Layout& layout, Config& config);

  /// A sentence for each marker that a stage overruled on this map.
  std::vector<std::string> misses(const Pipeline& pipeline, const MapContext& map) const;

 private:
  struct Spawn {
    std::string layer;
    Cell cell;
  };

  void prefer_markers(StageConfig& spawns) const;

  std::vector<Spawn> spawns_;
};

}  // namespace mapstage::godot
