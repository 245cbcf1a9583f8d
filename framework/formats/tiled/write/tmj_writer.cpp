// An XML tree as Tiled's JSON.
#include <fmt/format.h>

#include <algorithm>

#include "mapstage/decimal.hpp"
#include "mapstage/json.hpp"
#include "src/spelling.hpp"
#include "tiled/document.hpp"
#include "tiled/tmj.hpp"

namespace mapstage::tiled {
namespace {

using namespace tmj;

/// The element whose late children go into this list.
std::string_view late_parent(std::string_view list) {
  return list == "objects" ? "objectgroup" : list == "tilesets" ? "map" : "none";
}

bool is_flag(std::string_view attribute) {
  return among(attribute, {"visible", "locked", "infinite", "repeatx", "repeaty", "wrap", "bold",
                           "italic", "underline", "strikeout", "kerning", "hflip", "vflip",
                           "rotate", "preferuntransformed"});
}

class TmjWriter {
 public:
  TmjWriter(std::string& out, const LateChildren& late) : out_(out), late_(late) {}

  void object(Node node) {
    out_ += '{';
    const std::string_view name = node.name();
    const bool is_property = name == "property" || name == "item";
    const bool holds_layers = name == "map" || name == "group";
    for (const pugi::xml_attribute each : node.attributes()) {
      if (!is_property || each.name() != std::string_view("value"))
        attribute(each.name(), each.value());
    }
    if (is_property) property_value(node);
    if (name == "text") put("text", to_json(node.child_value()));
    implied(node);
    // Objects may be millions, and their properties are their only list.
    const std::size_t possible = is_property ? 0 : name == "object" ? 1 : lists.size();
    for (const List& list : std::span(lists).first(possible)) {
      const Node parent = list.wrapped ? node.child(list.name) : node;
      const bool always = name == late_parent(list.name);
      if (always || !parent.child(list.element).empty())
        items(list.name, parent, [&](Node each) { return is(each, list.element); });
    }
    if (holds_layers) {
      items("layers", node, is_layer);
    } else {
      for (const Node child : node.children()) part(child);
    }
    close('}');
  }

 private:
  void key(std::string_view name) { out_.append("\"").append(name).append("\":"); }
  void put(std::string_view name, std::string_view json) {
    key(name);
    out_.append(json) += ',';
  }
  void close(char bracket) { close_json(out_, bracket); }

  template <class Test>
  void items(std::string_view name, Node parent, Test test) {
    key(name);
    out_ += "[\n";
    const Printer print = [this](Node each, std::string& to) {
      TmjWriter(to, late_).object(each);
      to += ",\n";
    };
    for (const Node each : parent.children()) {
      if (test(each)) print(each, out_);
    }
    if (is(parent, late_parent(name))) late_(parent, print);
    if (out_.ends_with(",\n")) out_.pop_back();
    close(']');
    out_ += ',';
  }

  /// Spelt as JSON wants it, if the text is a number.
  static std::optional<std::string> number(std::string_view text) {
    // Most are plain whole numbers.
    const std::string_view digits = text.substr(text.starts_with('-') ? 1 : 0);
    if (!digits.empty() && (digits.front() != '0' || text == "0") &&
        std::ranges::all_of(digits, [](char c) { return c >= '0' && c <= '9'; }))
      return std::string(text);
    double parsed = 0;
    const char* end = text.data() + text.size();
    if (text.empty() || read_decimal(text.data(), end, parsed).ptr != end || parsed - parsed != 0)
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
    } else if (is_flag(name)) {
      put(name, value == "0" || value == "false" ? "false" : "true");
    } else {
      const bool is_text = among(name, {"name", "type", "class", "version", "tiledversion", "image",
                                        "propertytype", "fontfamily"});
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
    value(property);
  }

  /// The items of a list have their types, and the members of a class do not.
  void value(Node property, const std::string& name = "value") {
    out_ += to_json(name) + ':';
    if (text(property, "type") == "class") {
      out_ += '{';
      for (const Node each : property.child("properties").children("property"))
        value(each, std::string(text(each, "name")));
      close('}');
    } else if (text(property, "type") == "list") {
      out_ += '[';
      for (const Node each : property.children("item")) {
        object(each);
        out_ += ',';
      }
      close(']');
    } else {
      out_ += to_json(value_of(property));
    }
    out_ += ',';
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
    } else if (is_layer(node)) {
      put("type", to_json(name == "layer" ? "tilelayer" : name));
      if (name == "imagelayer" && text(node.child("image"), "source").empty()) put("image", "\"\"");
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
      out_.append(R"("data":")").append(child.child_value()) += "\",";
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
    } else if (is_flag_shape(name)) {
      put(name, "true");
    } else if (among(name, {"tileoffset", "grid", "transformations", "objectgroup", "text"})) {
      key(name);
      object(child);
      out_ += ',';
    }
  }

  std::string& out_;
  const LateChildren& late_;
};

}  // namespace

void append_tmj(std::string& out, Node root, const LateChildren& late) {
  TmjWriter(out, late).object(root);
  out += '\n';
}

}  // namespace mapstage::tiled
