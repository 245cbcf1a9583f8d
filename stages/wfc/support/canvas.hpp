// The map's side of Wave Function Collapse: which cells are kept, and how the rest are drawn.
#pragma once

#include "mapstage/selection.hpp"
#include "mapstage/stack_brush.hpp"
#include "wfc/support/puzzle.hpp"

namespace mapstage::stages::wfc {

class Canvas {
 public:
  /// `model` is null if there is none, and then only the settings matter.
  Canvas(Declaration& declare, const Model* model);

  /// For each symbol, whether a cell may get it of which nothing else is asked.
  std::vector<char> ordinary() const;
  /// The cells whose tiles must stay, or which must be open ground if they have none. Fails the
  /// run if that leaves nothing to draw.
  Mask kept(const Run& run) const;
  /// Fills in the puzzle's surface, demands and cells.
  Puzzle puzzle(const Run& run, const Mask& kept) const;
  void draw(Run& run, Mask kept, const std::vector<char16_t>& cells) const;

 private:
  void declare_outputs(Declaration& declare, const Stacks& stacks);
  void choose_ground(const Model& model);
  void ask_for_edges(Puzzle& puzzle) const;
  /// The cells of the solution that would be only a part of a large thing, once it is drawn.
  Mask broken_things(const Run& run, const Mask& drawn, const std::vector<char16_t>& cells) const;
  Demand demand(std::vector<char> symbols, std::string reason) const;

  Legend symbols_;
  bool has_walkable_;
  /// Whether an earlier stage laid the road, so that the model adds none.
  bool has_road_;
  std::optional<Selection> keep_;
  bool keeps_spawns_;
  /// By side.
  std::array<std::optional<Demand>, 4> edges_;
  /// Which symbols are open ground, and the commonest of those.
  Demand open_;

  Writes<Tiles> ground_;
  Writes<Mask> walkable_;
  std::optional<Writes<Mask>> free_;
  /// Set if this stage starts `free`, to tell `free_cells` where things stand that do not block.
  /// It says whether such a stage follows.
  std::shared_ptr<const bool> free_is_remade_;
  /// One for each symbol.
  std::vector<StackBrush> brushes_;
};

}  // namespace mapstage::stages::wfc
