#include "mapstage/map_file.hpp"

#include "mapstage/json.hpp"

namespace mapstage {

bool has_layers(std::string_view path) {
  const std::string extension = extension_of(path);
  return extension == "json" || extension == "jsonl";
}

MapFile read_map_file(const std::string& path, const FileReader& files, const Legend& /*legend*/) {
  return {read_json_map(files(path, max_map_bytes), path).map, true};
}

}  // namespace mapstage
