// Puts the symbols of a drawing on a map, each with all the tiles of its stack.
#pragma once

#include "mapstage/brush.hpp"
#include "mapstage/grid_file.hpp"

namespace mapstage {

/// Declares the layers of `stacks` above the layer `ground`. Call it before making their brushes.
void declare_layers(Declaration& declare, const Stacks& stacks, std::string_view ground);

/// It puts one cell at a time, so the stage must see to it that footprints are whole.
struct StackBrush {
  StackBrush() = default;
  /// For `symbol`, which has the index `index` in the drawing of `stacks`.
  StackBrush(Declaration& declare, const Symbol& symbol, const Stacks& stacks, std::size_t index,
             std::string_view ground);

  /// From the bottom up.
  std::vector<Brush> beneath;
  Brush top;
  /// Whether the top tile goes on a layer of the drawing's, which its meaning does not name.
  bool is_lifted = false;
  /// That of the drawing's `Stacks`.
  bool is_amended = false;
};

class StackPainter {
 public:
  StackPainter(const Run& run, const StackBrush& brush);

  void put(Cell cell) const {
    if (is_stack_) put_beneath(cell);
    top_.put(cell);
  }

 private:
  void put_beneath(Cell cell) const;

  const Run& run_;
  bool is_lifted_;
  bool is_amended_;
  bool is_stack_;
  std::vector<Painter> beneath_;
  Painter top_;
};

}  // namespace mapstage
