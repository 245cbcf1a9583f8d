#include "tiled/write/written_art.hpp"

#include <fmt/format.h>

#include <deque>

#include "art/atlases.hpp"
#include "src/spelling.hpp"
#include "tiled/drawn_art.hpp"
#include "tiled/file_properties.hpp"
#include "tiled/write/own_tsx.hpp"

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

Gid flips_of(AtlasTile tile) {
  Gid flips = 0;
  for (std::size_t i = 0; i < gid_flips.size(); ++i) {
    if ((tile.alternative & atlas_flips[i]) != 0) flips |= gid_flips[i];
  }
  return flips;
}

using Place = std::array<int, 3>;
Place place_of(AtlasTile tile) { return {tile.source, tile.x, tile.y}; }

std::map<Place, Owner> owners_of(const Tileset& tileset) {
  std::map<Place, Owner> owners;
  for (const TileArt& art : tileset.arts()) {
    if (art.meaning.empty()) continue;
    for (const TileChoice& choice : art.choices)
      owners.try_emplace(place_of(choice.tile), Owner{&art, &choice});
  }
  return owners;
}

/// All the tiles of a Tiled tileset have one size and offset, so any other needs its own.
Atlas atlas_of_shape(const Atlas& atlas, AtlasTile tile) {
  const Rect part = atlas.region(tile.x, tile.y);
  const Pixel own = atlas.shape(tile.x, tile.y).offset;
  ImagePath path = ImagePath::parse(atlas.image);
  const Rect within = path.part.value_or(Rect{});
  path.part = {within.x + part.x, within.y + part.y, part.width, part.height};
  const Size size{part.width, part.height};
  return {atlas.source,
          fmt::format("{} {} {}", atlas.name, tile.x, tile.y),
          path.text(),
          size,
          size,
          0,
          0,
          1,
          1,
          {atlas.offset.x + own.x, atlas.offset.y + own.y}};
}

}  // namespace

WrittenArt::WrittenArt(const MapContext& map, const GivenArt& given, const Projection& cells,
                       std::string path)
    : drawn(map), path_(std::move(path)) {
  const MapArt base = undrawn_art(map, given.art, cells);
  art = with_drawn(drawn, map, base, false);
  const std::vector<AtlasTile>& tiles = art.tileset->tiles();
  gids.resize(tiles.size());
  labels.resize(tiles.size());
  std::map<int, GivenArt::Origin> origins;
  std::map<const Tsx*, Gid> first_gids;
  int source = base.tileset->free_source();
  for (const Tsx& tsx : drawn.tilesets()) {
    for (std::size_t i = 0; i < tsx.sheets().size(); ++i)
      origins[source++] = {&tsx, std::uint16_t(i)};
    first_gids[&tsx] = next_gid_;
    names_.insert(tsx.name());
    add_set(copy_of(tsx).tsx, tsx.id_count());
  }
  for (std::size_t index = base.tileset->tiles().size(); index < tiles.size(); ++index) {
    const GivenArt::Origin origin = origins.at(tiles[index].source);
    gids[index] = first_gids[origin.tsx] + Gid(origin.id_of(tiles[index]));
  }
  add_given(given, *base.tileset);
  for (std::size_t index = 1; index < tiles.size(); ++index) gids[index] |= flips_of(tiles[index]);
  for (const Drawn::Item& item : drawn.stack(map)) {
    if (const std::string* bytes = drawn.image(item.element))
      layer_images[item.element] =
          add_image(std::string(text(item.element.child("image"), "source")), *bytes);
  }
}

WrittenArt::Draft WrittenArt::copy_of(const Tsx& tsx) {
  Draft draft{{}, tsx.id_count()};
  const Node root = draft.tsx.append_copy(tsx.element());
  std::map<std::string_view, Node> tiles;
  for (const Node tile : root.children("tile")) tiles[text(tile, "id")] = tile;
  std::vector<std::string> files;
  for (std::size_t i = 0; i < tsx.sheets().size(); ++i) {
    const Sheet& sheet = tsx.sheets()[i];
    const Node image = tsx.images()[i];
    files.push_back(tsx.holder(i) == i ? add_image(std::string(text(image, "source")), sheet.image)
                                       : files[tsx.holder(i)]);
    const Node same = image.parent() == tsx.element() ? root : tiles[text(image.parent(), "id")];
    set(same.child("image"), "source", files.back());
  }
  // Old tilesets leave these out, and readers other than Tiled need them.
  const bool is_sheet = !root.child("image").empty();
  if (root.attribute("tilecount").empty())
    set(root, "tilecount", is_sheet ? tsx.id_count() : int(tsx.sheets().size()));
  if (root.attribute("columns").empty())
    set(root, "columns", is_sheet ? tsx.sheets().front().atlas.columns : 0);
  move_files(root, tsx.origin(), path_);
  return draft;
}

void WrittenArt::add_given(const GivenArt& given, const Tileset& tileset) {
  std::deque<Draft> drafts;
  const auto add_own = [&](Atlas atlas) -> Draft& {
    atlas.name = fmt::format("{} {}", tileset.name, atlas.name);
    Draft& draft = drafts.emplace_back(
        Draft{own_tsx(atlas, tileset.projection()), atlas.columns * atlas.rows});
    set(draft.tsx.document_element().child("image"), "source",
        add_image(ImagePath::parse(atlas.image).name(), atlas_file(tileset, atlas, art.files)));
    return draft;
  };
  // An atlas that came from a Tiled tileset goes back into that, with all that it had.
  std::map<const Tsx*, Draft*> by_tsx;
  std::map<int, std::pair<Draft*, GivenArt::Origin>> by_source;
  for (const Atlas& atlas : tileset.atlases()) {
    const GivenArt::Origin origin = given.origin_of(atlas);
    Draft*& known = by_tsx[origin.tsx];
    if (!origin.tsx) {
      known = &add_own(atlas);
      add_wang_sets(known->tsx.document_element(), tileset, atlas);
    } else if (!known) {
      known = &drafts.emplace_back(copy_of(*origin.tsx));
    }
    by_source[atlas.source] = {known, origin};
  }
  std::map<Place, Draft*> by_shape;
  for (std::size_t index = 1; index < tileset.tiles().size(); ++index) {
    const AtlasTile tile = tileset.tiles()[index];
    const Atlas& atlas = *tileset.atlas(tile.source);
    if (atlas.shape(tile.x, tile.y) != TileShape{}) {
      Draft*& known = by_shape[place_of(tile)];
      if (!known) known = &add_own(atlas_of_shape(atlas, tile));
      known->ids[index] = 0;
      continue;
    }
    const auto [draft, origin] = by_source[tile.source];
    draft->ids[index] = origin.tsx ? origin.id_of(tile) : tile.y * atlas.columns + tile.x;
  }

  const std::map<Place, Owner> all_owners = owners_of(tileset);
  for (Draft& draft : drafts) {
    const Node root = draft.tsx.document_element();
    const std::string name =
        unused_name(std::string(text(root, "name")),
                    [&](const std::string& each) { return names_.contains(each); });
    names_.insert(name);
    set(root, "name", name);
    std::map<int, Owner> owners;
    for (const auto& [index, id] : draft.ids) {
      const auto owner = all_owners.find(place_of(tileset.tiles()[index]));
      if (owner != all_owners.end()) owners[id] = owner->second;
    }
    std::map<int, std::string> classes = add_meanings(root, owners);
    for (const auto& [index, id] : draft.ids) {
      gids[index] = next_gid_ + Gid(id);
      labels[index] = {DrawnTile{name, id}.meaning(), classes[id]};
    }
    add_set(std::move(draft.tsx), draft.size);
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

std::string WrittenArt::add_image(const std::string& path, const std::string& bytes) {
  const std::string extension = bytes.starts_with("\x89PNG") ? "png" : extension_of(path);
  const std::string stem = utf8_path(native_path(path_from("", path)).stem());
  return images.emplace_back(named_by_content(stem, extension, bytes)).name;
}

}  // namespace mapstage::tiled
