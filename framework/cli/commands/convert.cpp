#include "common_options.hpp"
#include "mapstage/json.hpp"
#include "outputs.hpp"

namespace mapstage::cli {
namespace {

int convert(const Arguments& arguments) {
  const std::string path = *arguments.get("MAP");
  const StoredMap stored = read_json_map(read_disk_file(path, max_map_bytes), path);
  Outputs outputs(arguments,
                  {.config = stored.config, .tileset = arguments.get("tileset").value_or("")});
  Outputs::Pending pending;
  outputs.encode({.map = stored.map, .metrics = stored.metrics}, pending);
  outputs.deliver(pending);
  outputs.finish();
  return 0;
}

}  // namespace

void add_convert(std::vector<Command>& commands) {
  commands.push_back({"convert",
                      "Write a stored JSON map in another format.",
                      {{"MAP", true}},
                      {output_option(), format_option(), tileset_option()},
                      {{"mapstage convert level.json -o level.png", "Draw a stored map"}},
                      convert});
}

}  // namespace mapstage::cli
