// Cells that a config chooses, as in `where: "floor and near(wall, 1)"` or `on: [grass, rooms]`.
#pragma once

#include "mapstage/cell_expressions.hpp"

namespace mapstage {

class Selection {
 public:
  /// The cells of any of the names. A name stands for the cells where that meaning is seen or, if
  /// no earlier stage draws it, for those of the layer. `key` is the setting that holds the names.
  Selection(Declaration& declare, const std::string& key, const std::vector<std::string>& names);
  /// See `bind_to_cells`.
  Selection(Declaration& declare, const std::string& key, Expression test, std::size_t row = 0)
      : test_(bind_to_cells(declare, key, std::move(test), Sort::truth, row)) {}

  Mask cells(const Run& run) const { return cells_where(run, test_); }
  /// Clears those of `cells` that are not selected.
  void narrow(const Run& run, Mask& cells) const { keep_where(run, test_, cells); }

 private:
  Expression test_;
};

/// Declares a setting that holds a selection. Empty if it is left out. Call it before the stage
/// declares layers of its own, which the selection should not see.
std::optional<Selection> declare_selection(Declaration& declare, const std::string& key,
                                           std::string_view help);

/// The type of that setting, for use in a nested table: an expression, or a list of names and
/// expressions of which one must hold.
struct SelectionSetting {
  const Blueprint& so_far;

  static Value schema();
  Expression read(Value& value) const;
};

}  // namespace mapstage
