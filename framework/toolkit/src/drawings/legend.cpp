#include "mapstage/legend.hpp"

#include <fmt/format.h>

#include <set>

#include "mapstage/grid_file.hpp"
#include "mapstage/names.hpp"

namespace mapstage {
namespace {

Symbol declare_symbol(Settings& settings, const Meanings& meanings) {
  Symbol symbol =
      symbol_for(meanings, settings.optional("tile", Text{}, "The tile's meaning.").value_or(""));
  symbol.tile.variant = settings.setting("variant", Integer{0, 255}, 0, "Which look, from 0.");
  symbol.blocks =
      settings
          .optional("blocks", Flag{}, "Whether units cannot pass. Left out, the meaning decides.")
          .value_or(symbol.blocks);
  if (const auto layer = settings.optional("layer", Text{},
                                           "The tile layer of a thing that stands on the ground. "
                                           "Left out, it follows from the meaning.")) {
    symbol.layer = *layer;
    if (!meanings.find(symbol.tile.name)) symbol.role = Role::thing;
    if (const UsualLayer* usual = meanings.usual_layer(*layer, Kind::tiles))
      symbol.role = usual->spec.role;
  }
  symbol.point =
      settings.optional("point", Text{}, "A points layer that gets a point here.").value_or("");
  symbol.cost = settings.optional("cost", Integer{1, max_cell_cost}, "What road pays to enter.")
                    .value_or(symbol.cost);
  return symbol;
}

auto symbol_table(const Meanings& meanings) {
  return Group{[&](Settings& settings) { return declare_symbol(settings, meanings); }};
}

}  // namespace

Tile Symbol::stated_tile() const {
  const bool point_blocks = !point.empty() && role == Role::ground && !tile.blocks.value_or(false);
  return {tile.name, tile.variant, blocks && !point_blocks};
}

LayerSpec Symbol::points_layer() const {
  // A point on ground that blocks, such as a fish, is no buried thing.
  const bool in_ground = role == Role::ground && *stated_tile().blocks;
  return {point, Kind::points, in_ground ? Role::other : Role::thing, blocks};
}

Symbol symbol_for(const Meanings& meanings, std::string name) {
  const Meaning* meaning = meanings.find(name);
  Symbol symbol;
  if (!same_name(name, "none")) symbol.tile.name = std::move(name);
  if (!meaning) return symbol;
  // Open ground keeps the letter case that it is typed in, as undeclared meanings do.
  if (meaning->blocks || meaning->role != Role::ground) symbol.tile.name = meaning->name;
  symbol.tile.blocks = symbol.blocks = meaning->blocks;
  symbol.layer = meanings.layer_of(*meaning);
  symbol.cost = meaning->cost;
  symbol.role = meaning->role;
  return symbol;
}

Symbol stated_symbol(const Meanings& meanings, const std::string& name, bool blocks) {
  Symbol symbol = symbol_for(meanings, name);
  if (!symbol.tile.name.empty()) symbol.tile.name = name;
  symbol.blocks = blocks;
  return symbol;
}

Legend glyph_legend(const Meanings& meanings) {
  Legend legend;
  const auto add = [&](const Glyph& glyph, const Symbol& symbol) {
    for (const char key : glyph.plain) legend.emplace_back(symbol).key = key;
  };
  for (const Meaning& meaning : meanings.all())
    add(meaning.glyph, symbol_for(meanings, meaning.name));
  for (const auto& [layer, glyph] : meanings.usual_layers()) {
    Symbol symbol;
    symbol.blocks = layer.blocks;
    symbol.point = layer.name;
    if (layer.kind == Kind::points) add(glyph, symbol);
  }
  return legend;
}

Value LegendSetting::schema() const {
  const Value::List forms{Text::schema(), Value::Table{{"type", "null"}},
                          symbol_table(meanings).schema()};
  return Value::Table{{"type", "object"},
                      {"title", "characters, colours or tile names, each with its meaning"},
                      {"additionalProperties", Value::Table{{"anyOf", forms}}}};
}

Legend LegendSetting::read(Value& value) const {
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
      symbol = symbol_table(meanings).read(entry.value);
    } else if (!entry.value.is_null()) {
      symbol = symbol_for(meanings, Text::read(entry.value));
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
