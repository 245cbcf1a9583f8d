// The hand-made rooms of a config.
#pragma once

#include "mapstage/stack_brush.hpp"
#include "mapstage/terrain.hpp"
#include "rooms/support/casting.hpp"
#include "rooms/support/shape.hpp"

namespace mapstage::stages::rooms {

/// A point of a drawing that no brush puts: a spawn, or an object with properties.
struct DrawnPoint {
  LayerSpec spec;
  Properties properties{};
  Writes<Points> layer{};
};

struct Template {
  /// Its symbol 0 is nothing.
  Grid grid;
  std::vector<Shape> shapes{};
  /// These have an item for each symbol.
  std::vector<std::vector<DrawnPoint>> points{};
  std::vector<Matter> matters{};
  std::vector<StackBrush> brushes{};
  /// Whether it is the wall that lies all round the rooms anyway, or nothing.
  std::vector<bool> is_rock{};
};

struct Templates {
  /// Declares the settings `templates` and `legend`, and the layers that the drawings need.
  Templates(Declaration& declare, const FloorPlan& ground, int corridor_width);

  /// These two are in step.
  std::vector<Template> drawings;
  std::vector<TemplateSpec> specs;
};

}  // namespace mapstage::stages::rooms
