// Tiled's JSON to and from its XML. The two differ in spelling alone; see
// doc.mapeditor.org/en/stable/reference/json-map-format.
#include <fmt/format.h>

#include <charconv>
#include <map>

#include "mapstage/json.hpp"
#include "mapstage/names.hpp"
#include "tiled/document.hpp"

namespace mapstage::tiled {
namespace {

/// A JSON list, and the XML elements that its items are.
struct List {
  std::string_view name;
  const char* element;
  /// Whether they stand inside an element with the list's name.
  bool wrapped = false;
};
constexpr std::array lists{List{"properties", "property", true},
                           List{"tilesets", "tileset"},
                           List{"tiles", "tile"},
                           List{"wangsets", "wangset", true},
                           List{"colors", "wangcolor"},
                           List{"wangtiles", "wangtile"},
                           List{"animation", "frame", true},
                           List{"objects", "object"},
                           List{"chunks", "chunk"}};

/// The attributes of <image>, as XML and as JSON calls them.
constexpr std::array<std::array<const char*, 2>, 4> image_keys{{{"source", "image"},
                                                                {"width", "imagewidth"},
                                                                {"height", "imageheight"},
                                                                {"trans", "transparentcolor"}}};

/// `words` has a space before and after each.
bool among(std::string_view word, std::string_view words) {
  if (word.empty()) return false;
  for (std::size_t at = 0; (at = words.find(word, at + 1)) != std::string_view::npos;) {
    if (words[at - 1] == ' ' && words.substr(at + word.size()).starts_with(' ')) return true;
  }
  return false;
}

bool is_xml_name(std::string_view name) {
  return !name.empty() && name.find_first_not_of("abcdefghijklmnopqrstuvwxyz") == name.npos;
}

Node child_of(Node node, const char* name) {
  const Node known = node.child(name);
  return known.empty() ? node.append_child(name) : known;
}

void set_data(const JsonDocument& document, const Value& value, Node to) {
  std::string content;
  if (const auto* numbers = document.grid(value)) {
    for (const std::int64_t number : *numbers) (content += std::to_string(number)) += ',';
  } else {
    content = value.text();
  }
  to.text().set(content.c_str());
}

void list_from_tmj(const JsonDocument& document, const Entry& entry, Node to) {
  const Value::List& items = entry.value.items();
  std::string joined;
  if (entry.name == "layers") {
    for (const Value& item : items) {
      const std::string type = item["type"].text();
      const Node layer = to.append_child(type == "tilelayer" ? "layer" : type.c_str());
      if (type == "tilelayer") set(child_of(layer, "data"), "encoding", "csv");
      from_tmj(document, item, layer);
    }
  } else if (entry.name == "polygon" || entry.name == "polyline") {
    for (const Value& item : items) joined += item["x"].text() + ',' + item["y"].text() + ' ';
    set(to.append_child(entry.name.c_str()), "points", joined.substr(0, joined.size() - 1));
  } else if (entry.name == "wangid") {
    for (const Value& item : items) joined += item.text() + ',';
    set(to, "wangid", joined.substr(0, joined.size() - 1));
  } else if (const List* list = find_named(lists, entry.name)) {
    if (list->wrapped) to = to.append_child(entry.name.c_str());
    if (entry.name == "chunks") to = child_of(to, "data");
    for (const Value& item : items) from_tmj(document, item, to.append_child(list->element));
  }
}

void scalar_from_tmj(const Entry& entry, Node to) {
  const std::string& key = entry.name;
  const auto* flag = entry.value.get<bool>();
  for (const auto& [xml, json] : image_keys) {
    if (key == json) return set(child_of(to, "image"), xml, entry.value);
  }
  if (key == "encoding" || key == "compression") {
    set(child_of(to, "data"), key.c_str(), entry.value);
  } else if (among(key, " point ellipse capsule ")) {
    if (flag && *flag) to.append_child(key.c_str());
  } else if (key == "text") {
    to.text().set(entry.value.text().c_str());
  } else if (key != "type" || among(to.name(), " object tile property wangset ")) {
    set(to, key.c_str(), flag && key != "value" ? Value(int{*flag}) : entry.value);
  }
}

class TmjWriter {
 public:
  TmjWriter(std::string& out, const LateObjects& late) : out_(out), late_(late) {}

  void object(Node node) {
    out_ += '{';
    const std::string_view name = node.name();
    for (const pugi::xml_attribute each : node.attributes()) {
      if (name != "property" || each.name() != std::string_view("value"))
        attribute(each.name(), each.value());
    }
    if (name == "property") property_value(node);
    if (name == "text") put("text", to_json(node.child_value()));
    implied(node);
    for (const List& list : lists) {
      const Node parent = list.wrapped ? node.child(std::string(list.name).c_str()) : node;
      const bool always = name == (list.name == "objects" ? "objectgroup" : "");
      if (name != "property" && (always || !parent.child(list.element).empty()))
        items(list.name, parent, [&](Node each) { return is(each, list.element); });
    }
    if (name == "map")
      items("layers", node, [](Node each) { return among(each.name(), " layer objectgroup "); });
    for (const Node child : node.children()) {
      if (name != "map") part(child);
    }
    close('}');
  }

 private:
  void key(std::string_view name) { out_.append("\"").append(name).append("\":"); }
  void put(std::string_view name, std::string_view json) {
    key(name);
    out_.append(json) += ',';
  }
  void close(char bracket) {
    out_.back() == ',' ? void(out_.back() = bracket) : out_.push_back(bracket);
  }

  template <class Test>
  void items(std::string_view name, Node parent, Test test) {
    key(name);
    out_ += "[\n";
    const auto item = [&](Node each) {
      if (out_.back() == ',') out_ += '\n';
      object(each);
      out_ += ',';
    };
    for (const Node each : parent.children()) {
      if (test(each)) item(each);
    }
    if (name == "objects") late_(parent, item);
    close(']');
    out_ += ',';
  }

  /// Spelt as JSON wants it, if the text is a number.
  static std::optional<std::string> number(std::string_view text) {
    // Most are plain whole numbers.
    if (!text.empty() && text.front() != '0' &&
        text.find_first_not_of("0123456789") == std::string_view::npos)
      return std::string(text);
    double parsed = 0;
    const char* end = text.data() + text.size();
    if (text.empty() || std::from_chars(text.data(), end, parsed).ptr != end ||
        parsed - parsed != 0)
      return std::nullopt;
    return fmt::format("{}", parsed);
  }

  void attribute(std::string_view name, std::string_view value) {
    if (!is_xml_name(name)) return;
    if (name == "wangid") {
      out_ += "\"wangid\":[";
      numbers(value, [&](std::size_t, const std::string& each) { (out_ += each) += ','; });
      close(']');
      out_ += ',';
    } else if (among(name,
                     " visible locked infinite wrap bold italic underline strikeout kerning hflip "
                     "vflip rotate preferuntransformed ")) {
      put(name, value == "0" ? "false" : "true");
    } else {
      const bool is_text = among(name, " name type class version tiledversion image ");
      const auto digits = is_text ? std::nullopt : number(value);
      put(name, digits ? *digits : to_json(value));
    }
  }

  /// Calls `take(index, number)` for a list that commas or spaces divide.
  template <class Take>
  static void numbers(std::string_view list, Take take) {
    for (std::size_t index = 0; !list.empty();) {
      const std::string_view word = list.substr(0, list.find_first_of(", "));
      list.remove_prefix(std::min(list.size(), word.size() + 1));
      if (!word.empty()) take(index++, number(word).value_or("0"));
    }
  }

  void property_value(Node property) {
    if (property.attribute("type").empty()) put("type", "\"string\"");
    put("value", to_json(value_of(property)));
  }

  /// What XML leaves out, and JSON readers expect.
  void implied(Node node) {
    const auto otherwise = [&](const char* name, std::string_view json) {
      if (node.attribute(name).empty()) put(name, json);
    };
    const std::string_view name = node.name();
    if (name == "map") put("type", "\"map\"");
    if (name == "tileset") {
      for (const char* each : {"margin", "spacing"}) otherwise(each, "0");
    } else if (name == "layer" || name == "objectgroup") {
      put("type", name == "layer" ? "\"tilelayer\"" : "\"objectgroup\"");
      if (name == "objectgroup") otherwise("draworder", "\"topdown\"");
      for (const char* each : {"x", "y"}) otherwise(each, "0");
      otherwise("opacity", "1");
      otherwise("visible", "true");
    } else if (name == "object") {
      for (const char* each : {"name", "type"}) otherwise(each, "\"\"");
      for (const char* each : {"width", "height", "rotation"}) otherwise(each, "0");
      otherwise("visible", "true");
    }
  }

  /// A child that is no item of a list.
  void part(Node child) {
    const std::string_view name = child.name();
    if (name == "image") {
      for (const auto& [xml, json] : image_keys) {
        const std::string value(text(child, xml));
        const bool bare_colour = xml == std::string_view("trans") && !value.starts_with('#');
        if (!value.empty()) attribute(json, bare_colour ? '#' + value : value);
      }
    } else if (name == "data") {
      for (const pugi::xml_attribute each : child.attributes())
        attribute(each.name(), each.value());
      out_ += R"("data":")";
      for (const Node piece : child.children()) out_ += piece.value();
      out_ += "\",";
    } else if (name == "polygon" || name == "polyline") {
      key(name);
      out_ += '[';
      std::string x;
      numbers(text(child, "points"), [&](std::size_t index, const std::string& each) {
        if (index % 2 == 1)
          out_.append(R"({"x":)").append(x).append(R"(,"y":)").append(each) += "},";
        x = each;
      });
      close(']');
      out_ += ',';
    } else if (among(name, " point ellipse capsule ")) {
      put(name, "true");
    } else if (among(name, " tileoffset grid transformations objectgroup text ")) {
      key(name);
      object(child);
      out_ += ',';
    }
  }

  std::string& out_;
  const LateObjects& late_;
};

}  // namespace

void from_tmj(const JsonDocument& document, const Value& object, Node to) {
  check_attribute_count(object.entries().size());
  // The order of keys means nothing in JSON, so it must not show in the map.
  std::map<std::string_view, const Entry*> sorted;
  for (const Entry& entry : object.entries()) sorted[entry.name] = &entry;
  for (const auto& each : sorted) {
    const Entry& entry = *each.second;
    if (!is_xml_name(entry.name) || entry.value.is_null()) continue;
    if (entry.name == "data") {
      set_data(document, entry.value, is(to, "chunk") ? to : child_of(to, "data"));
    } else if (entry.value.get<Value::List>()) {
      list_from_tmj(document, entry, to);
    } else if (!entry.value.get<Value::Table>()) {
      scalar_from_tmj(entry, to);
    } else if (entry.name == "value" || entry.name == "properties") {
      for (const Entry& member : entry.value.entries())
        append_property(to, member.name, member.value);
    } else {
      from_tmj(document, entry.value, to.append_child(entry.name.c_str()));
    }
  }
}

void append_tmj(std::string& out, Node root, const LateObjects& late) {
  TmjWriter(out, late).object(root);
  out += '\n';
}

}  // namespace mapstage::tiled
