#include "convert.hpp"

#include <fmt/format.h>

namespace mapstage::godot {
namespace {

/// It also ends the walk through an array that contains itself.
constexpr int deepest_value = 16;

Value value_at(const Variant& variant, const Location& where, int depth);

Value data_of(const Variant& variant, const Location& where, int depth) {
  const Type type = variant.type();
  if (type >= GDEXTENSION_VARIANT_TYPE_ARRAY) {
    Value::List list;
    variant.for_each(
        [&](const Variant& item) { list.push_back(value_at(item, where, depth + 1)); });
    return list;
  }
  switch (type) {
    case GDEXTENSION_VARIANT_TYPE_NIL:
      return {};
    case GDEXTENSION_VARIANT_TYPE_BOOL:
      return variant.as<bool>();
    case GDEXTENSION_VARIANT_TYPE_INT:
      return variant.as<std::int64_t>();
    case GDEXTENSION_VARIANT_TYPE_FLOAT:
      return variant.as<double>();
    case GDEXTENSION_VARIANT_TYPE_STRING:
    case GDEXTENSION_VARIANT_TYPE_STRING_NAME:
      return variant.text();
    case GDEXTENSION_VARIANT_TYPE_VECTOR2:
    case GDEXTENSION_VARIANT_TYPE_VECTOR2I:
      return Value::List{value_at(variant["x"], where, depth),
                         value_at(variant["y"], where, depth)};
    case GDEXTENSION_VARIANT_TYPE_DICTIONARY: {
      Value::Table table;
      variant.call("keys").for_each([&](const Variant& key) {
        table.push_back({key.text(), value_at(variant[key], where, depth + 1), where});
      });
      return table;
    }
    default:
      throw ConfigError(fmt::format("{} is not plain data: use a number, a bool, text, a Vector2i, "
                                    "an Array or a Dictionary",
                                    variant.text()),
                        where);
  }
}

Value value_at(const Variant& variant, const Location& where, int depth) {
  if (depth > deepest_value) {
    throw ConfigError(
        fmt::format("a value is nested deeper than the limit of {} levels", deepest_value), where);
  }
  Value value = data_of(variant, where, depth);
  value.where = where;
  return value;
}

template <class Items, class Convert>
Variant array_of(Type type, const Items& items, Convert convert) {
  Variant array = Variant::array(type);
  array.call("resize", items.size());
  for (std::size_t index = 0; index < items.size(); ++index)
    array.set(index, convert(items[index]));
  return array;
}

Variant dictionary_of(const Properties& properties) {
  Variant dictionary = Variant::dictionary();
  for (const Entry& entry : properties) dictionary.set(entry.name, to_variant(entry.value));
  return dictionary;
}

Variant with(Variant dictionary, const char* key, const Variant& value) {
  dictionary.set(key, value);
  return dictionary;
}

Variant cells_by_meaning(const Tiles& tiles) {
  Variant meanings = Variant::dictionary();
  for (const Tile& tile : std::span(tiles.legend()).subspan(1)) {
    if (meanings.call("has", tile.name)) continue;
    meanings.set(tile.name, to_variant(tiles.cells_of(tile.name).cells()));
  }
  return meanings;
}

}  // namespace

Value to_value(const Variant& variant, const Location& where) {
  return value_at(variant, where, 0);
}

Variant to_variant(const Value& value) {
  return std::visit(Overloaded{[](std::monostate) { return Variant(); },
                               [](const Value::List& list) {
                                 return array_of(
                                     GDEXTENSION_VARIANT_TYPE_NIL, list,
                                     [](const Value& item) { return to_variant(item); });
                               },
                               [](const Value::Table& table) { return dictionary_of(table); },
                               [](const auto& scalar) { return Variant(scalar); }},
                    value.data);
}

Variant to_variant(std::span<const Cell> cells) { return Variant::array(cells); }

Variant to_variant(const Region& region) {
  return with(dictionary_of(region.properties), "rect", region.rect);
}

Variant to_variant(const Layer& layer) {
  constexpr Type rows = GDEXTENSION_VARIANT_TYPE_DICTIONARY;
  return std::visit(
      Overloaded{[](const Tiles& tiles) { return cells_by_meaning(tiles); },
                 [](const Mask& mask) { return to_variant(mask.cells()); },
                 [](const Field& field) {
                   Variant values = Variant::make(GDEXTENSION_VARIANT_TYPE_PACKED_INT32_ARRAY);
                   std::copy(field.values().begin(), field.values().end(),
                             values.resize_ints(field.values().size()).begin());
                   return values;
                 },
                 [](const Points& points) {
                   return array_of(rows, points, [](const Point& point) {
                     return with(dictionary_of(point.properties), "cell", point.cell);
                   });
                 },
                 [](const Paths& paths) {
                   return array_of(GDEXTENSION_VARIANT_TYPE_ARRAY, paths,
                                   [](std::span<const Cell> path) { return to_variant(path); });
                 },
                 [](const Regions& regions) {
                   return array_of(rows, regions,
                                   [](const Region& region) { return to_variant(region); });
                 },
                 [](const Records& records) { return array_of(rows, records, dictionary_of); }},
      layer.data);
}

Variant cell_of(const Layer& layer, Cell cell) {
  if (const auto* tiles = std::get_if<Tiles>(&layer.data)) return tiles->tile_at(cell).name;
  if (const auto* mask = std::get_if<Mask>(&layer.data)) return mask->test(cell);
  if (const auto* field = std::get_if<Field>(&layer.data)) return field->get(cell);
  throw ConfigError(
      fmt::format("the layer {} holds {}, which are not kept by cell: use get_layer()", layer.name,
                  kind_name(layer.kind())));
}

}  // namespace mapstage::godot
