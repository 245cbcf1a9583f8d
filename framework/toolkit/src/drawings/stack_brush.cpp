#include "mapstage/stack_brush.hpp"

namespace mapstage {

void declare_layers(Declaration& declare, const Stacks& stacks, std::string_view ground) {
  if (stacks.layers.empty()) return;
  declare.draws(declare.adds_to<Tiles>(ground, Role::ground).slot, "");
  for (const LayerSpec& layer : stacks.layers)
    declare.draws(declare.adds_to<Tiles>(layer.name, layer.role).slot, "");
}

StackBrush::StackBrush(Declaration& declare, const Symbol& symbol, const Stacks& stacks,
                       std::size_t index, std::string_view ground)
    : is_amended(stacks.is_amended) {
  if (stacks.tiles.empty() || stacks.tiles[index].empty()) {
    top = Brush(declare, symbol, ground, 1, /*keeps_whole=*/true);
    return;
  }
  for (const Symbol& tile : stacks.tiles[index]) {
    Brush& brush = beneath.emplace_back(declare, tile, ground, 1, /*keeps_whole=*/true);
    // Water under a bridge is still water, but the cell is open.
    brush.blocks = brush.blocks && symbol.blocks;
  }
  top = beneath.back();
  beneath.pop_back();
  is_lifted = !stacks.layers.empty() &&
              symbol.layer != symbol_for(declare.meanings(), symbol.tile.name).layer;
}

StackPainter::StackPainter(const Run& run, const StackBrush& brush)
    : run_(run),
      is_lifted_(brush.is_lifted),
      is_amended_(brush.is_amended),
      is_stack_(is_lifted_ || is_amended_ || !brush.beneath.empty()),
      top_(run, brush.top) {
  beneath_.reserve(brush.beneath.size());
  for (const Brush& lower : brush.beneath) beneath_.emplace_back(run, lower);
}

void StackPainter::put_beneath(Cell cell) const {
  bool differs = is_lifted_;
  for (const Painter& painter : beneath_) {
    const Brush& brush = painter.brush();
    if (run_.is_pinned() && brush.tiles) differs |= run_[*brush.tiles].tile_at(cell) != brush.tile;
    painter.put(cell);
  }
  if (differs) run_.corrects("only the top tile of a drawing's cell was drawn");
  if (is_amended_) run_.corrects("a drawing's hidden layers showed, or its collision was lost");
}

}  // namespace mapstage
