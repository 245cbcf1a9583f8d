// Tiled's files as XML trees. Its JSON files are turned into the same trees and back, so that
// everything else knows one form. See doc.mapeditor.org/en/stable/reference/tmx-map-format.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "json/json_document.hpp"
#include "tiled/element.hpp"

namespace mapstage::tiled {

inline constexpr std::size_t max_tileset_bytes = 64 * mebibyte;
/// The tiles and objects of the built-in configs take up to 0.7 GiB at the largest size.
inline constexpr std::size_t max_tiled_map_bytes = 2048 * mebibyte;
/// Of the files that are written.
inline constexpr const char* format_version = "1.8";

/// Takes XML or JSON, whose outermost element must be `root`. Throws ConfigError, naming `path`.
Document parse_document(std::string_view bytes, const std::string& path, const char* root);

/// The same for JSON that is already parsed.
Document document_of(const JsonDocument& json, const std::string& path, const char* root);

/// Throws ConfigError if the parser would refuse a map's `text`, which was written from `root`.
void check_map_text(Node root, std::string_view text);

/// Appends an element's text. It may be called on several threads at once.
using Printer = std::function<void(Node element, std::string& text)>;

/// Prints to the file the children that an element gets only while it is written: a map's tilesets,
/// or a layer's further objects. As elements, all at once would take four times the memory of their
/// text.
using LateChildren = std::function<void(Node parent, const Printer& print)>;

/// Both write a whole file.
void append_tmj(std::string& out, Node root, const LateChildren& late);
void append_xml(std::string& out, Node root, const LateChildren& late = {});
/// On one line.
std::string xml_text(Node node);

}  // namespace mapstage::tiled
