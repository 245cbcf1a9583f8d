#include "tiled/write/written_art.hpp"

#include <fmt/format.h>

#include <set>

#include "src/spelling.hpp"
#include "tiled/conventions.hpp"

namespace mapstage::tiled {
namespace {

/// A name that every file system takes, and that no other content has.
Sidecar named_by_content(std::string stem, std::string_view extension, std::string bytes) {
  const auto is_odd = [](char c) {
    return (c < '0' || c > '9') && ((c | 0x20) < 'a' || (c | 0x20) > 'z') && c != '-';
  };
  std::replace_if(stem.begin(), stem.end(), is_odd, '_');
  const std::string mark = fmt::format("-{:08x}", hash_text(bytes) >> 32);
  if (stem.ends_with(mark)) stem.resize(stem.size() - mark.size());
  return {fmt::format("{:.60}{}.{}", stem, mark, extension), std::move(bytes)};
}

int id_in(const Atlas& atlas, AtlasTile tile) { return tile.y * atlas.columns + tile.x; }

bool is_flipped(AtlasTile tile) { return tile.alternative >= AtlasTile::flip_h; }

/// Lets Tiled's terrain brush paint the meaning.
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
    const int id = id_in(atlas, choice.tile);
    if (choice.tile.source != atlas.source || choice.blocked || is_flipped(choice.tile) ||
        joined == 0 || !seen.insert(id).second) {
      continue;
    }
    std::string colours = "0,0,0,0,0,0,0,0";
    for (std::size_t bit = 0; bit < 8; ++bit) colours[2 * bit] = char('0' + (joined >> bit & 1));
    const Node tile = wang.append_child("wangtile");
    set(tile, "tileid", id);
    set(tile, "wangid", colours);
  }
}

struct Owner {
  const TileArt* art;
  const TileChoice* choice;
};

/// By id, the first art that has each tile of an atlas.
using Owners = std::map<int, Owner>;

std::map<int, Owners> owners_by_source(const Tileset& tileset) {
  std::map<int, Owners> owners;
  for (const TileArt& art : tileset.arts()) {
    if (art.meaning.empty()) continue;
    for (const TileChoice& choice : art.choices) {
      const int id = id_in(*tileset.atlas(choice.tile.source), choice.tile);
      owners[choice.tile.source].try_emplace(id, Owner{&art, &choice});
    }
  }
  return owners;
}

Document own_tsx(const Tileset& tileset, const Atlas& atlas, const Owners& owners,
                 const std::string& name, const std::string& image_file) {
  Document document;
  Node root = document.append_child("tileset");
  set_all(root, {{"name", name},
                 {"tilewidth", atlas.tile_size.width},
                 {"tileheight", atlas.tile_size.height},
                 {"spacing", atlas.spacing},
                 {"margin", atlas.margin},
                 {"tilecount", atlas.columns * atlas.rows},
                 {"columns", atlas.columns}});
  append_property(root, own::tileset, true);
  set_all(root.append_child("image"), {{"source", image_file},
                                       {"width", atlas.image_size.width},
                                       {"height", atlas.image_size.height}});
  for (const auto& [id, owner] : owners) {
    const Node tile = root.append_child("tile");
    set_all(tile, {{"id", id}, {"type", owner.art->meaning}});
    if (owner.choice->weight != 1) set(tile, "probability", owner.choice->weight);
    if (owner.art->solid) append_property(tile, "solid", true);
    if (owner.choice->variant > 0) append_property(tile, "variant", owner.choice->variant);
  }
  for (const TileArt& art : tileset.arts()) {
    if (art.autotile != Autotile::none && art.choices.front().tile.source == atlas.source)
      add_wang_set(root, art, atlas);
  }
  return document;
}

}  // namespace

std::string colour_for(std::string_view name) {
  return fmt::format("#{:06x}", hash_text(name) >> 40);
}

WrittenArt::WrittenArt(const MapContext& map, const MapArt& base, Size undrawn_grid)
    : drawn(map), grid(drawn.grid().value_or(undrawn_grid)), art(drawn.art(map, base)) {
  /// What the ids of an atlas count from.
  struct Start {
    Gid gid = 0;
    std::string name{};
  };
  std::map<int, Start> starts;
  std::map<int, Owners> owners = owners_by_source(*base.tileset);
  std::set<std::string> names;
  int source = base.tileset->free_source();
  for (const Tsx& tsx : drawn.tilesets()) {
    Document copy;
    const Node root = copy.append_copy(tsx.element());
    for (std::size_t i = 0; i < tsx.sheets().size(); ++i) {
      starts[source++].gid = next_gid_ + Gid(tsx.id_of({std::uint16_t(i), 0, 0}));
      const Node holder = tsx.images()[i].parent();
      const Node same = holder == tsx.element() ? root
                                                : root.find_child_by_attribute(
                                                      "tile", "id", holder.attribute("id").value());
      set(same.child("image"), "source", add_image(tsx.sheets()[i]));
    }
    names.insert(tsx.name());
    add_set(std::move(copy), tsx.id_count());
  }
  for (const Atlas& atlas : base.tileset->atlases()) {
    const Sheet sheet = sheet_of(*base.tileset, atlas, base.files, grid);
    const std::string name =
        unused_name(fmt::format("{} {}", base.tileset->name, atlas.name),
                    [&](const std::string& each) { return names.contains(each); });
    names.insert(name);
    starts[atlas.source] = {next_gid_, name};
    add_set(own_tsx(*base.tileset, sheet.atlas, owners[atlas.source], name, add_image(sheet)),
            atlas.columns * atlas.rows);
  }

  gids.resize(art.tileset->tiles().size());
  labels.resize(gids.size());
  for (std::size_t index = 1; index < gids.size(); ++index) {
    const AtlasTile tile = art.tileset->tiles()[index];
    const Start& start = starts[tile.source];
    const int id = id_in(*art.tileset->atlas(tile.source), tile);
    gids[index] = start.gid + Gid(id);
    for (std::size_t i = 0; i < gid_flips.size(); ++i) {
      if ((tile.alternative & atlas_flips[i]) != 0) gids[index] |= gid_flips[i];
    }
    if (start.name.empty()) continue;
    const auto owner = owners[tile.source].find(id);
    labels[index] = {DrawnTile{start.name, id}.meaning(),
                     owner == owners[tile.source].end() ? "" : owner->second.art->meaning};
  }
}

Gid WrittenArt::drawn_gid(std::string_view meaning) const {
  const std::optional<Drawn::Found> found = drawn.find(meaning);
  return found ? (sets[found->tileset].first_gid + Gid(found->tile.id)) | found->tile.flips : 0;
}

void WrittenArt::add_set(Document tsx, int tiles) {
  Node root = tsx.document_element();
  root.prepend_attribute("version").set_value(format_version);
  std::string xml;
  append_xml(xml, root);
  root.remove_attribute("version");
  Sidecar file = named_by_content(std::string(text(root, "name")), "tsx", std::move(xml));
  root.prepend_attribute("firstgid").set_value(next_gid_);
  Document reference;
  set_all(reference.append_child("tileset"), {{"firstgid", next_gid_}, {"source", file.name}});
  sets.push_back({std::move(tsx), std::move(reference), next_gid_, std::move(file)});
  next_gid_ += Gid(tiles);
  if (next_gid_ > gid_number)
    throw ConfigError(
        fmt::format("the tilesets have more tiles than Tiled's limit of {}", gid_number));
}

std::string WrittenArt::add_image(const Sheet& sheet) {
  const std::string extension =
      sheet.image.starts_with("\x89PNG") ? "png" : extension_of(sheet.atlas.image);
  const std::string stem = utf8_path(native_path(path_from("", sheet.atlas.image)).stem());
  return images.emplace_back(named_by_content(stem, extension, sheet.image)).name;
}

}  // namespace mapstage::tiled
