#include "tiled/read/old_terrains.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <charconv>

namespace mapstage::tiled {
namespace {

/// Clockwise from the top side.
using WangId = std::array<int, 8>;

void set_wang_id(Node tile, const WangId& id) {
  set(tile, "wangid", fmt::format("{}", fmt::join(id, ",")));
}

/// From "0,0,,1": the terrains at the top left, top right, bottom left and bottom right.
WangId corners_of(std::string_view list) {
  WangId id{};
  for (const std::size_t place : {7U, 1U, 5U, 3U}) {
    const std::string_view word = list.substr(0, list.find(','));
    list.remove_prefix(std::min(list.size(), word.size() + 1));
    int terrain = -1;
    std::from_chars(word.data(), word.data() + word.size(), terrain);
    id[place] = std::clamp(terrain, -1, 255) + 1;
  }
  return id;
}

void upgrade_terrain_types(Node tileset) {
  const Node types = tileset.child("terraintypes");
  if (types.empty()) return;
  Node sets = tileset.child("wangsets");
  if (sets.empty()) sets = tileset.append_child("wangsets");
  Node wang = sets.append_child("wangset");
  set_all(wang, {{"name", "Terrains"}, {"type", "corner"}, {"tile", -1}});
  for (const Node terrain : types.children("terrain")) {
    Node colour = wang.append_copy(terrain);
    colour.set_name("wangcolor");
    set_all(colour, {{"color", "#ff0000"}, {"probability", 1}});
  }
  for (Node tile : tileset.children("tile")) {
    if (tile.attribute("terrain").empty()) continue;
    const Node added = wang.append_child("wangtile");
    set(added, "tileid", text(tile, "id"));
    set_wang_id(added, corners_of(text(tile, "terrain")));
    tile.remove_attribute("terrain");
  }
  tileset.remove_child(types);
}

/// Sides and corners had colours of their own, and an id had a hexadecimal digit for each place.
void upgrade_wang_set(Node wang) {
  std::array<std::vector<int>, 2> numbers{{{0}, {0}}};
  int count = 0;
  for (Node colour : wang.children()) {
    const bool is_corner = is(colour, "wangcornercolor");
    if (!is_corner && !is(colour, "wangedgecolor")) continue;
    numbers[is_corner ? 1 : 0].push_back(++count);
    colour.set_name("wangcolor");
  }
  for (const Node tile : wang.children("wangtile")) {
    if (!text(tile, "wangid").starts_with("0x")) continue;
    const unsigned digits = tile.attribute("wangid").as_uint();
    WangId id{};
    for (std::size_t place = 0; place < id.size(); ++place) {
      const std::size_t old = digits >> 4 * place & 15;
      id[place] = old < numbers[place % 2].size() ? numbers[place % 2][old] : 0;
    }
    set_wang_id(tile, id);
  }
}

}  // namespace

void upgrade_terrains(Node tileset) {
  for (const Node wang : tileset.child("wangsets").children("wangset")) upgrade_wang_set(wang);
  upgrade_terrain_types(tileset);
}

}  // namespace mapstage::tiled
