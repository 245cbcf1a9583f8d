// Carries the tilesets of a drawing into the map; tiled/drawn.hpp reads them back.
#include <fmt/format.h>

#include <algorithm>

#include "mapstage/grid_file.hpp"
#include "mapstage/names.hpp"

namespace mapstage {

DrawnArt::DrawnArt(Declaration& declare, Records drawn) {
  // The other rows tell of the drawing's own layers, which are not the map's.
  std::erase_if(drawn, [](const Properties& row) { return !find_named(row, "tileset"); });
  rows_ = std::move(drawn);
  if (!rows_.empty()) layer_ = declare.adds_to<Records>(drawn_layer);
}

void DrawnArt::add_to(Run& run) const {
  for (const Properties& row : rows_) {
    Records& rows = run[*layer_];
    const auto text_of = [](const Properties& of, std::string_view key) {
      const Entry* entry = find_named(of, key);
      return entry ? entry->value.text() : "";
    };
    const auto same = std::find_if(rows.begin(), rows.end(), [&](const Properties& other) {
      return text_of(other, "tileset") == text_of(row, "tileset");
    });
    if (same == rows.end()) {
      rows.push_back(row);
    } else if (text_of(*same, "images") != text_of(row, "images")) {
      run.fail(fmt::format("two different Tiled tilesets are called {}: rename one",
                           text_of(row, "tileset")));
    }
  }
}

}  // namespace mapstage
