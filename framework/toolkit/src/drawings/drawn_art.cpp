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
    if (!find_named(row, "tileset")) continue;
    const std::string name = text_of(row, "tileset");
    Records& rows = declare.first_rows(declare.adds_to<Records>(drawn_layer));
    const auto same = std::ranges::find_if(
        rows, [&](const Properties& other) { return text_of(other, "tileset") == name; });
    if (same == rows.end()) {
      rows.push_back(row);
    } else if (text_of(*same, "images") != text_of(row, "images")) {
      declare.reject("",
                     fmt::format("two different Tiled tilesets are called {}: rename one", name));
    }
  }
}

}  // namespace mapstage
