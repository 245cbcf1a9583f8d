// Tiled's JSON and its XML differ in spelling alone; see
// doc.mapeditor.org/en/stable/reference/json-map-format.
#pragma once

#include <algorithm>
#include <array>
#include <string_view>

namespace mapstage::tiled::tmj {

/// A JSON list, and the XML elements that its items are.
struct List {
  const char* name;
  const char* element;
  /// Whether they stand inside an element with the list's name.
  bool wrapped = false;
};
/// The properties come first.
inline constexpr std::array lists{List{"properties", "property", true},
                                  List{"tilesets", "tileset"},
                                  List{"tiles", "tile"},
                                  List{"terrains", "terrain"},
                                  List{"wangsets", "wangset", true},
                                  List{"colors", "wangcolor"},
                                  List{"wangtiles", "wangtile"},
                                  List{"animation", "frame", true},
                                  List{"objects", "object"},
                                  List{"chunks", "chunk"}};

/// The attributes of <image>, as XML and as JSON calls them.
inline constexpr std::array<std::array<const char*, 2>, 4> image_keys{
    {{"source", "image"},
     {"width", "imagewidth"},
     {"height", "imageheight"},
     {"trans", "transparentcolor"}}};

inline bool among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [&](std::string_view each) { return each == word; });
}

inline bool is_xml_name(std::string_view name) {
  return !name.empty() && std::ranges::all_of(name, [](char c) { return c >= 'a' && c <= 'z'; });
}

/// The shapes of an object that JSON gives as flags.
inline bool is_flag_shape(std::string_view name) {
  return among(name, {"point", "ellipse", "capsule"});
}

}  // namespace mapstage::tiled::tmj
