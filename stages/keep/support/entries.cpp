#include "keep/support/entries.hpp"

#include <fmt/format.h>

#include <cmath>

#include "mapstage/names.hpp"

namespace mapstage::stages::keep {
namespace {

constexpr std::string_view a_place = "a cell as x,y or a rectangle as x,y,width,height";

/// Empty unless these are two or four whole numbers that make sense.
std::optional<Rect> rect_of(std::span<const std::string> texts) {
  if (texts.size() != 2 && texts.size() != 4) return std::nullopt;
  std::array<int, 4> numbers{0, 0, 1, 1};
  for (std::size_t i = 0; i < texts.size(); ++i) {
    const std::optional<double> number = parse_number(texts[i]);
    if (!number || *number != std::floor(*number) || std::abs(*number) > max_map_side)
      return std::nullopt;
    numbers[i] = int(*number);
  }
  const Rect rect{numbers[0], numbers[1], numbers[2], numbers[3]};
  return rect.empty() ? std::nullopt : std::optional(rect);
}

/// Blanks part the items, except beside a comma.
std::vector<Rect> rects_in(const Value& value) {
  constexpr std::string_view blanks = " \t\r\n";
  const std::string text = value.text();
  std::vector<Rect> rects;
  std::vector<std::string> numbers;
  for (std::size_t at = text.find_first_not_of(blanks), first = at; at < text.size();) {
    const std::size_t end = std::min(text.find_first_of(", \t\r\n", at), text.size());
    numbers.push_back(text.substr(at, end - at));
    at = text.find_first_not_of(blanks, end);
    const bool goes_on = at < text.size() && text[at] == ',';
    if (goes_on) at = text.find_first_not_of(blanks, at + 1);
    if (goes_on && at < text.size() && numbers.size() <= 4) continue;
    const std::optional<Rect> rect = rect_of(numbers);
    if (!rect) {
      Value item(text.substr(first, end - first));
      item.where = value.where;
      throw_expected(a_place, item);
    }
    rects.push_back(*rect);
    numbers.clear();
    first = at;
  }
  return rects;
}

struct CellsSetting {
  static Value schema() {
    const Value number = Integer{-max_map_side, max_map_side}.schema();
    const Value item = Value::Table{{"type", "array"}, {"items", number}};
    const Value list = Value::Table{{"type", "array"},
                                    {"items", Value::Table{{"anyOf", Value::List{item, number}}}}};
    return Value::Table{{"title", "list of [x, y] and [x, y, width, height]"},
                        {"anyOf", Value::List{list, Value::Table{{"type", "string"}}}}};
  }

  static std::vector<Rect> read(Value& value) {
    if (value.get<std::string>()) return rects_in(value);
    auto* list = value.get<Value::List>();
    if (!list) throw_expected("a list of cells, as in [[3, 4], [10, 2, 6, 3]]", value);
    if (!list->empty() && !list->front().get<Value::List>()) return {read_one(value)};
    std::vector<Rect> rects;
    rects.reserve(list->size());
    for (Value& item : *list) rects.push_back(read_one(item));
    return rects;
  }

  static Rect read_one(Value& item) {
    std::vector<std::string> numbers;
    for (const Value& number : item.items()) numbers.push_back(number.text());
    const std::optional<Rect> rect = rect_of(numbers);
    if (!rect) throw_expected("a cell as [x, y] or a rectangle as [x, y, width, height]", item);
    Value::List whole{rect->x, rect->y, rect->width, rect->height};
    whole.resize(numbers.size());
    item.data = std::move(whole);
    return *rect;
  }
};

/// A point that is locked may have come from a drawing, whose properties can be any data.
struct PropertySetting {
  static Value schema() { return Value::Table{{"title", "any value"}}; }
  static Value read(Value& value) {
    if (auto* list = value.get<Value::List>()) {
      for (Value& item : *list) read(item);
    } else if (auto* table = value.get<Value::Table>()) {
      for (Entry& entry : *table) read(entry.value);
    } else if (!value.is_null()) {
      Scalar::read(value);
    }
    return value;
  }
};

Item declare_item(Settings& settings) {
  const auto name = [&](std::string_view key, std::string_view help) {
    return settings.optional(key, Text{}, help).value_or("");
  };
  Item item;
  item.cells = settings
                   .required("cells", CellsSetting{},
                             "The cells. One text may stand for the list, as in \"3,4 10,2,6,3\".")
                   .value_or(std::vector<Rect>());
  item.tile = name("tile", "Their meaning. With none, stages put no way or thing there.");
  item.layer = name("layer", "The tile layer. Left out, it follows from the meaning.");
  item.variant = settings.optional("variant", Integer{0, 255}, "Which look, from 0.");
  item.blocks = settings.optional("blocks", Flag{},
                                  "Whether units cannot pass. Left out, the meaning decides.");
  item.point = name("point", "A layer of things that gets a point on each cell.");
  for (auto& [key, value] :
       settings.optional("properties", MapOf{PropertySetting{}}, "Those of each point.")
           .value_or(std::vector<std::pair<std::string, Value>>())) {
    item.properties.push_back({std::move(key), std::move(value)});
  }
  if (item.tile.empty() && item.point.empty() && settings.ok())
    settings.reject("", "say what the cells hold: add tile or point, as in tile: water");
  if (!item.properties.empty() && item.point.empty())
    settings.reject("properties", "only points have properties: add point, as in point: chests");
  return item;
}

struct ItemSetting {
  static Value schema() { return Group{declare_item}.schema(); }
  static Item read(Value& value) {
    const Location where = value.where;
    if (!value.get<Value::Table>())
      throw_expected("kept cells, as in {tile: water, cells: [[3, 4]]}", value);
    Item item = Group{declare_item}.read(value);
    item.where = where;
    return item;
  }
};

struct ItemsSetting {
  static Value schema() { return ListOf{ItemSetting{}}.schema(); }
  static std::vector<Item> read(Value& value) {
    if (!value.get<Value::List>())
      throw_expected("a list of entries, as in keep: [{tile: water, cells: [[3, 4]]}]", value);
    return ListOf{ItemSetting{}}.read(value);
  }
};

}  // namespace

std::vector<Item> declare_items(Declaration& declare) {
  return declare.setting("cells", ItemsSetting{}, Value::List{},
                         "Cells that stay as they are given, whatever the seed, as in [{tile: "
                         "water, cells: [[3, 4], [10, 2, 6, 3]]}].");
}

}  // namespace mapstage::stages::keep
