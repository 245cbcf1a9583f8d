// The setting `table`: the kinds of things that a stage places, and how often each.
#pragma once

#include "mapstage/selection.hpp"

namespace mapstage {

struct TableRow {
  int weight = 1;
  /// Left out, it is the stage's.
  std::optional<std::string> tile{};
  /// For the thing's point.
  Properties properties{};
  std::optional<Selection> where{};
};

/// Leaves out the rows of weight 0. Without the setting there is one row, which changes nothing.
std::vector<TableRow> declare_table(Declaration& declare);

/// Draws, by weight, one of the rows whose mask in `places` has the cell. One must have it. Nothing
/// is drawn for a table of one row.
std::size_t draw_row(std::span<const TableRow> rows, std::span<const Mask> places, Cell cell,
                     Random& random);

}  // namespace mapstage
