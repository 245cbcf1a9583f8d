#include <fmt/format.h>

#include <set>

#include "mapstage/grid_file.hpp"
#include "mapstage/names.hpp"
#include "mapstage/path_finder.hpp"

namespace mapstage {
namespace {

struct Habit {
  std::string_view name;
  std::string_view layer;
  bool blocks = false;
};

constexpr std::array habits{Habit{"wall", "", true},
                            Habit{"cave_wall", "", true},
                            Habit{"water", "", true},
                            Habit{"deep_water", "", true},
                            Habit{"pool", "", true},
                            Habit{"mountain", "", true},
                            Habit{"road", "road"},
                            Habit{"bridge", "road"},
                            Habit{"tree", "tree"},
                            Habit{"bush", "tree"},
                            Habit{"flower", "tree"},
                            Habit{"mushroom", "tree"},
                            Habit{"stone", "items", true},
                            Habit{"fence", "items", true},
                            Habit{"border_tree", "items", true},
                            Habit{"house", "items", true},
                            Habit{"pillar", "items", true},
                            Habit{"well", "items", true},
                            Habit{"tower", "items", true},
                            Habit{"crystal", "items"},
                            Habit{"chest", "items"},
                            Habit{"barrel", "items"},
                            Habit{"torch", "items"}};

constexpr Group symbol_table{[](Settings& settings) {
  Symbol symbol = symbol_for(settings.optional("tile", Text{}, "The tile's meaning.").value_or(""));
  symbol.tile.variant = settings.setting("variant", Integer{0, 255}, 0, "Which look, from 0.");
  symbol.blocks = settings
                      .optional("blocks", Flag{},
                                "Whether units cannot pass. Left out, walls, water, stones and "
                                "the like block.")
                      .value_or(symbol.blocks);
  symbol.layer = settings
                     .optional("layer", Text{},
                               "The tile layer of a thing that stands on the ground. Left out, "
                               "it follows from the meaning.")
                     .value_or(symbol.layer);
  symbol.point =
      settings.optional("point", Text{}, "A points layer that gets a point here.").value_or("");
  symbol.cost =
      settings.optional("cost", Integer{1, max_cell_cost}, "What road pays to enter.").value_or(0);
  return symbol;
}};

}  // namespace

Symbol symbol_for(std::string meaning) {
  const Habit* habit = find_named(habits, meaning);
  if (!habit) return {.tile = {std::move(meaning)}};
  return {.tile = {std::string(habit->name)},
          .blocks = habit->blocks,
          .layer = std::string(habit->layer)};
}

Value LegendSetting::schema() {
  const Value::List forms{Text::schema(), Value::Table{{"type", "null"}}, symbol_table.schema()};
  return Value::Table{{"type", "object"},
                      {"title", "characters, colours or tile names, each with its meaning"},
                      {"additionalProperties", Value::Table{{"anyOf", forms}}}};
}

Legend LegendSetting::read(Value& value) {
  auto* table = value.get<Value::Table>();
  if (!table) throw_expected(R"(keys with meanings, as in {"#": wall, ".": grass})", value);
  if (table->size() > 4096)
    throw ConfigError("the legend has more keys than the limit of 4096", value.where);
  Legend legend;
  std::set<std::string_view> keys;
  for (Entry& entry : *table) {
    if (!keys.insert(entry.name).second)
      throw ConfigError(fmt::format("the key {} is given twice: keep one", entry.name),
                        entry.where);
    Symbol& symbol = legend.emplace_back();
    if (entry.value.get<Value::Table>()) {
      symbol = symbol_table.read(entry.value);
    } else if (!entry.value.is_null()) {
      symbol = symbol_for(Text::read(entry.value));
    }
    symbol.key = entry.name;
  }
  return legend;
}

Value RowsSetting::schema() {
  return Value::Table{{"title", "rows of characters"},
                      {"anyOf", Value::List{ListOf{Text{}}.schema(), Text::schema()}}};
}

std::string RowsSetting::read(Value& value) {
  auto* rows = value.get<Value::List>();
  if (!rows) return Text::read(value);
  std::string text;
  for (Value& row : *rows) {
    if (row.is_null()) throw_expected("a row in quotes, since # starts a comment", row);
    text += Text::read(row) + '\n';
  }
  return text;
}

}  // namespace mapstage
