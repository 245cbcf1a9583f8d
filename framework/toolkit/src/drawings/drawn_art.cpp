// Carries the tilesets of a drawing into the map; tiled/drawn.hpp reads them back.
#include <fmt/format.h>

#include <algorithm>

#include "mapstage/grid_file.hpp"
#include "mapstage/names.hpp"

namespace mapstage {
namespace {

std::string text_of(const Properties& row, std::string_view key) {
  const Entry* entry = find_named(row, key);
  return entry ? entry->value.text() : "";
}

}  // namespace

void declare_drawn_art(Declaration& declare, const Records& drawn) {
  for (const Properties& row : drawn) {
    // The other rows tell of the drawing's own layers, which are not the map's.
    const std::string_view kind = find_named(row, "cells") ? "cells" : "tileset";
    if (!find_named(row, kind)) continue;
    const Writes<Records> layer = declare.adds_to<Records>(drawn_layer);
    if (declare.ok() && declare.layers()[layer.slot].name != drawn_layer)
      declare.reject("layers", "the art from Tiled is found by the name drawn: do not rename it");
    const std::string name = text_of(row, kind);
    Records& rows = declare.first_rows(layer);
    const auto same = std::ranges::find_if(rows, [&](const Properties& other) {
      return find_named(other, kind) && text_of(other, kind) == name;
    });
    if (same == rows.end()) {
      rows.push_back(row);
    } else if (text_of(*same, "images") != text_of(row, "images")) {
      declare.reject("",
                     fmt::format("two different Tiled tilesets are called {}: rename one", name));
    }
  }
}

}  // namespace mapstage
