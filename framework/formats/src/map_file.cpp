#include "mapstage/map_file.hpp"

#include "tiled/tiled_map.hpp"

namespace mapstage {

bool has_layers(std::string_view path) {
  const std::string extension = extension_of(path);
  return extension == "json" || extension == "jsonl" || extension == "tmx" || extension == "tmj";
}

MapFile read_map_file(const std::string& path, const FileReader& files, const Legend& legend) {
  tiled::Document document;
  if (extension_of(path).starts_with("tm")) {
    document = tiled::parse_document(files(path, tiled::max_tiled_map_bytes), path, "map");
  } else {
    // Tiled saves its JSON maps as .json too.
    std::string text = decode_text(files(path, max_map_bytes), path);
    const JsonDocument json = parse_json_document(std::move(text), path);
    if (!json.root.find("tilewidth")) return {read_json_map(json, path).map, true};
    document = tiled::document_of(json, path, "map");
  }
  return tiled::read_map(document.document_element(), path, files, legend);
}

}  // namespace mapstage
