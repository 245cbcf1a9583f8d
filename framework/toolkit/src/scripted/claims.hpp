// What a scripted stage has claimed of the map.
#pragma once

#include "mapstage/road.hpp"
#include "mapstage/scripted.hpp"
#include "mapstage/terrain.hpp"

namespace mapstage {

struct Claims {
  Value settings;
  std::vector<LayerUse> layers;
  std::optional<Ground::Layers> ground;
  std::optional<TerrainLayers> terrain;
  std::optional<RoadSetup> road;
  // By the name of the setting.
  std::map<std::string, Selection> selections;
  std::map<std::string, Brush, std::less<>> brushes;
};

}  // namespace mapstage
