#include "tiled/read/tmj_reader.hpp"

#include <map>

#include "mapstage/names.hpp"
#include "mapstage/setting_types.hpp"
#include "src/reading.hpp"
#include "tiled/tmj.hpp"

namespace mapstage::tiled {
namespace {

using namespace tmj;

Node child_of(Node node, const char* name) {
  const Node known = node.child(name);
  return known.empty() ? node.append_child(name) : known;
}

void set_data(const JsonDocument& document, const Value& value, Node to) {
  const auto numbers = document.grid(value);
  to.text().set((numbers ? std::string(*numbers) : value.text()).c_str());
}

void add_layer(const JsonDocument& document, const Value& item, Node to) {
  static const Choice types{{"tilelayer", "objectgroup", "imagelayer", "group"}};
  Value stated = item["type"];
  const std::string type =
      naming([&] { return types.read(stated); }, "layer {:.40}: type", item["name"].text());
  const Node layer = to.append_child(type == "tilelayer" ? "layer" : type.c_str());
  if (type == "tilelayer") set(child_of(layer, "data"), "encoding", "csv");
  from_tmj(document, item, layer);
}

void list_from_tmj(const JsonDocument& document, const std::string& key, const Value& value,
                   Node to) {
  const Value::List& items = value.items();
  std::string joined;
  if (key == "layers") {
    for (const Value& item : items) add_layer(document, item, to);
  } else if (key == "polygon" || key == "polyline") {
    for (const Value& item : items) joined += item["x"].text() + ',' + item["y"].text() + ' ';
    set(to.append_child(key.c_str()), "points", joined.substr(0, joined.size() - 1));
  } else if (key == "value") {
    for (const Value& item : items) from_tmj(document, item, to.append_child("item"));
  } else if (key == "wangid" || key == "terrain") {
    for (const Value& item : items) joined += item.text() + ',';
    set(to, key.c_str(), joined.substr(0, joined.size() - 1));
  } else if (const List* list = find_named(lists, key)) {
    if (list->wrapped) to = to.append_child(key.c_str());
    if (key == "terrains") to = to.append_child("terraintypes");
    if (key == "chunks") to = child_of(to, "data");
    for (const Value& item : items) from_tmj(document, item, to.append_child(list->element));
  }
}

/// A member of a class, whose type JSON does not state.
void add_member(const JsonDocument& document, const Entry& member, Node to) {
  const bool is_list = member.value.get<Value::List>() != nullptr;
  if (!is_list && !member.value.get<Value::Table>())
    return append_property(to, member.name, member.value);
  from_tmj(
      document,
      Value::Table{
          {"name", member.name}, {"type", is_list ? "list" : "class"}, {"value", member.value}},
      child_of(to, "properties").append_child("property"));
}

void scalar_from_tmj(const std::string& name, const Value& value, Node to) {
  const std::string_view key = name;
  const auto* flag = value.get<bool>();
  for (const auto& [xml, json] : image_keys) {
    if (key == json) return set(child_of(to, "image"), xml, value);
  }
  if (key == "encoding" || key == "compression") {
    set(child_of(to, "data"), name.c_str(), value);
  } else if (is_flag_shape(key)) {
    if (same_name(value.text(), "true")) to.append_child(name.c_str());
  } else if (key == "text") {
    to.text().set(value.text().c_str());
  } else if (key != "type" || among(to.name(), {"object", "tile", "property", "item", "wangset"})) {
    set(to, name.c_str(), flag && key != "value" ? Value(int{*flag}) : value);
  }
}

}  // namespace

void from_tmj(const JsonDocument& document, const Value& object, Node to) {
  check_count(object.entries().size(), max_attributes, "attributes in one element");
  // The order of keys means nothing in JSON, so it must not show in the map.
  std::map<std::string, const Value*> sorted;
  for (const Entry& each : object.entries()) sorted[lower_case(each.name)] = &each.value;
  for (const auto& [key, found] : sorted) {
    const Value& value = *found;
    if (!is_xml_name(key) || value.is_null()) continue;
    if (std::string_view(key) == "data") {
      set_data(document, value, is(to, "chunk") ? to : child_of(to, "data"));
    } else if (value.get<Value::List>()) {
      list_from_tmj(document, key, value, to);
    } else if (!value.get<Value::Table>()) {
      scalar_from_tmj(key, value, to);
    } else if (key == "value" || key == "properties") {
      for (const Entry& member : value.entries()) add_member(document, member, to);
    } else {
      from_tmj(document, value, to.append_child(key.c_str()));
    }
  }
}

}  // namespace mapstage::tiled
