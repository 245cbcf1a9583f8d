#include "mapstage/registry.hpp"
#include "tiled/tiled_map.hpp"
#include "tiled/wang_set.hpp"

namespace mapstage::formats {

void add_tiled(Registry& registry) {
  const auto in = [](tiled::Syntax syntax) {
    return [syntax](const WriteOptions& options) { return tiled::prepare_writer(options, syntax); };
  };
  const auto read = [](const Import& file) -> Drawing {
    const tiled::Document document =
        tiled::parse_document(file.files(file.path, tiled::max_tiled_map_bytes), file.path, "map");
    return tiled::read_map(document.document_element(), file);
  };
  registry.add(Format{"tmx",
                      "A Tiled map, with its tilesets beside it.",
                      {"tmx"},
                      false,
                      in(tiled::Syntax::xml),
                      read});
  registry.add(Format{"tmj",
                      "A Tiled map in JSON, with its images beside it.",
                      {"tmj"},
                      false,
                      in(tiled::Syntax::json),
                      read});
  const auto read_world = [](const Import& file) -> Drawing {
    throw ConfigError("a .world only lists maps: name one of those", Location::in(file.path));
  };
  registry.add(Format{.name = "world",
                      .summary = "A list of Tiled maps; see mapstage/tiled_world.hpp.",
                      .extensions = {"world"},
                      .read = read_world});
  // It has no extension, since it is no drawing: a stage that takes one asks for it by name.
  registry.add(Format{.name = "tsx",
                      .summary = "The terrain sets of a Tiled tileset.",
                      .read = [](const Import& file) -> Drawing { return read_wang_set(file); }});
}

}  // namespace mapstage::formats
