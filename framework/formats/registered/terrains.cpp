#include "mapstage/registry.hpp"
#include "mapstage/terrain_rules.hpp"
#include "mapstage/tileset_files.hpp"

namespace mapstage::formats {

void add_terrains(Registry& registry) {
  const auto read = [](const Import& file) -> Drawing {
    return terrain_rules(load_tileset(file.path, with_builtin_files(file.files)), file);
  };
  // It is no drawing, so a stage asks for it by name.
  registry.add(Format{
      .name = "terrains", .summary = "The terrains of a tileset description.", .read = read});
}

}  // namespace mapstage::formats
