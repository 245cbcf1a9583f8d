// Tiled's JSON and its XML differ in spelling alone; see
// doc.mapeditor.org/en/stable/reference/json-map-format.
#pragma once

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

/// `words` has a space before and after each.
inline bool among(std::string_view word, std::string_view words) {
  if (word.empty()) return false;
  for (std::size_t at = 0; (at = words.find(word, at + 1)) != std::string_view::npos;) {
    if (words[at - 1] == ' ' && words.substr(at + word.size()).starts_with(' ')) return true;
  }
  return false;
}

inline bool is_xml_name(std::string_view name) {
  return !name.empty() && name.find_first_not_of("abcdefghijklmnopqrstuvwxyz") == name.npos;
}

/// The shapes of an object that JSON gives as flags.
inline constexpr std::string_view flag_shapes = " point ellipse capsule ";

}  // namespace mapstage::tiled::tmj
