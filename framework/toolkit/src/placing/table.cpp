#include "mapstage/table.hpp"

namespace mapstage {
namespace {

constexpr std::size_t max_rows = 256;

/// A row whose selection is not yet bound.
struct Written {
  TableRow row;
  std::optional<Expression> where;
};

Written read_row(Settings& settings, const Blueprint& so_far) {
  TableRow row{
      settings.setting("weight", Integer{0, 1'000'000}, 1,
                       "How often it is drawn, against the other rows that may go on the cell."),
      settings.optional("tile", Text{}, "Its meaning. Left out, it is the stage's tile.")};
  for (auto& [name, value] :
       settings.setting("properties", MapOf{Scalar{}}, Value::Table{},
                        "Values for its point, as in {kind: bat, health: 3}.")) {
    value.where = {};
    row.properties.push_back({name, value});
  }
  return {row, settings.optional("where", SelectionSetting{so_far},
                                 "The cells that it may cover, of those that the stage allows.")};
}

}  // namespace

std::vector<TableRow> declare_table(Declaration& declare) {
  const Group row{[&](Settings& settings) { return read_row(settings, declare.blueprint()); }};
  auto written = declare.optional(
      "table", ListOf{row},
      "Kinds of things, one of which is drawn for each place. A cell that suits none stays empty.");
  if (!written) return {TableRow{}};
  std::vector<TableRow> rows;
  for (std::size_t i = 0; i < written->size() && i < max_rows; ++i) {
    auto& [each, where] = (*written)[i];
    if (where) each.where.emplace(declare, "table", *std::move(where), i);
    if (each.weight > 0) rows.push_back(std::move(each));
  }
  if (rows.empty() || written->size() > max_rows) {
    declare.reject("table",
                   "table: list at least one row with a weight above 0, and no more than the limit "
                   "of 256");
  }
  return rows;
}

std::size_t draw_row(std::span<const TableRow> rows, std::span<const Mask> places, Cell cell,
                     Random& random) {
  if (rows.size() == 1) return 0;
  const auto weight = [&](std::size_t i) { return places[i].test(cell) ? rows[i].weight : 0; };
  return random.weighted(rows.size(), weight);
}

}  // namespace mapstage
