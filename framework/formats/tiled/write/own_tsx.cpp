#include "tiled/write/own_tsx.hpp"

#include <fmt/format.h>

#include <set>

#include "mapstage/random.hpp"
#include "tiled/conventions.hpp"

namespace mapstage::tiled {
namespace {

void add_wang_set(Node tileset, const TileArt& art, const Atlas& atlas) {
  constexpr std::array<const char*, 4> types{"", "edge", "corner", "mixed"};
  Node sets = tileset.child("wangsets");
  if (sets.empty()) sets = tileset.append_child("wangsets");
  Node wang = sets.append_child("wangset");
  set_all(wang, {{"name", art.meaning}, {"type", types[std::size_t(art.autotile)]}, {"tile", -1}});
  set_all(wang.append_child("wangcolor"), {{"name", art.meaning},
                                           {"color", colour_for(art.meaning)},
                                           {"tile", -1},
                                           {"probability", 1}});
  std::set<int> seen;
  for (const TileChoice& choice : art.choices) {
    const unsigned joined = choice.links & told_links(art.autotile);
    const int id = choice.tile.y * atlas.columns + choice.tile.x;
    if (choice.tile.source != atlas.source || choice.blocked ||
        choice.tile.alternative >= AtlasTile::flip_h || joined == 0 || !seen.insert(id).second) {
      continue;
    }
    std::string colours = "0,0,0,0,0,0,0,0";
    for (std::size_t bit = 0; bit < 8; ++bit) colours[2 * bit] = char('0' + (joined >> bit & 1));
    const Node tile = wang.append_child("wangtile");
    set(tile, "tileid", id);
    set(tile, "wangid", colours);
  }
}

}  // namespace

std::string colour_for(std::string_view name) {
  return fmt::format("#{:06x}", hash_text(name) >> 40);
}

Document own_tsx(const Atlas& atlas, const Projection& projection) {
  Document document;
  Node root = document.append_child("tileset");
  set_all(root, {{"name", atlas.name},
                 {"tilewidth", atlas.tile_size.width},
                 {"tileheight", atlas.tile_size.height},
                 {"spacing", atlas.spacing},
                 {"margin", atlas.margin},
                 {"tilecount", atlas.columns * atlas.rows},
                 {"columns", atlas.columns}});
  if (atlas.offset != Pixel{})
    set_all(root.append_child("tileoffset"), {{"x", atlas.offset.x}, {"y", atlas.offset.y}});
  if (projection.isometric()) {
    set_all(root.append_child("grid"), {{"orientation", "isometric"},
                                        {"width", projection.cell.width},
                                        {"height", projection.cell.height}});
  }
  set_all(root.append_child("image"),
          {{"source", ""}, {"width", atlas.image_size.width}, {"height", atlas.image_size.height}});
  return document;
}

void add_wang_sets(Node tsx, const Tileset& tileset, const Atlas& atlas) {
  for (const TileArt& art : tileset.arts()) {
    if (art.autotile != Autotile::none && !art.choices.empty() &&
        art.choices.front().tile.source == atlas.source)
      add_wang_set(tsx, art, atlas);
  }
}

std::map<int, std::string> add_meanings(Node tsx, const std::map<int, Owner>& owners) {
  set_property(tsx, own::tileset, true);
  std::map<int, Node> tiles;
  for (const Node tile : tsx.children("tile")) tiles[tile.attribute("id").as_int()] = tile;
  const Node wang_sets = tsx.child("wangsets");
  for (const auto& [id, owner] : owners) {
    Node& tile = tiles[id];
    if (tile.empty()) {
      tile =
          wang_sets.empty() ? tsx.append_child("tile") : tsx.insert_child_before("tile", wang_sets);
      set(tile, "id", id);
      if (owner.choice->weight != 1) set(tile, "probability", owner.choice->weight);
    }
    if (class_of(tile).empty()) set(tile, "type", owner.art->meaning);
    if (owner.art->solid && !stated_blocking(tile)) append_property(tile, "solid", true);
    if (owner.choice->variant > 0) set_property(tile, "variant", owner.choice->variant);
  }
  std::map<int, std::string> classes;
  for (const auto& [id, tile] : tiles) classes[id] = class_of(tile);
  return classes;
}

}  // namespace mapstage::tiled
