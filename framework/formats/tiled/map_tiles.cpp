#include "tiled/map_tiles.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "mapstage/image.hpp"
#include "mapstage/names.hpp"

namespace mapstage::tiled {
namespace {

constexpr std::size_t max_tilesets = 256;
constexpr std::size_t max_template_bytes = 16 * mebibyte;

std::string plain_path(const std::string& origin, std::string_view name) {
  return utf8_path(native_path(path_from(origin, name)).lexically_normal());
}

}  // namespace

std::string unused_name(const std::string& name,
                        const std::function<bool(const std::string&)>& taken) {
  std::string candidate = name;
  for (int number = 2; taken(candidate); ++number) candidate = fmt::format("{} {}", name, number);
  return candidate;
}

MapTiles::MapTiles(Node map, const std::string& path, const FileReader& files)
    : path_(path), files_(files) {
  std::set<std::string> names;
  std::size_t bytes = 0;
  const FileReader counted = [&](const std::string& file, std::size_t limit) {
    std::string content = files(file, limit);
    bytes += content.size();
    if (bytes > max_image_bytes) {
      throw ConfigError(fmt::format("the tilesets and their images are past the limit of {} MiB",
                                    max_image_bytes / mebibyte));
    }
    return content;
  };
  for (const Node element : map.children("tileset")) {
    if (names.size() == max_tilesets)
      throw ConfigError(fmt::format("there are more tilesets than the limit of {}", max_tilesets));
    const std::string_view file = text(element, "source");
    Source source = file.empty()
                        ? Source{Tsx::in_file(element, path, counted), ""}
                        : Source{Tsx::read(path_from(path, file), counted), plain_path(path, file)};
    const std::string name = unused_name(
        source.tsx.name(), [&](const std::string& each) { return names.contains(each); });
    names.insert(name);
    set(source.tsx.element(), "name", name);
    sources_.try_emplace(Gid(whole(element, "firstgid", 1, int(gid_number))), std::move(source));
  }
}

std::pair<MapTiles::Source*, int> MapTiles::find(Gid gid) {
  const Gid number = gid & gid_number;
  auto found = sources_.upper_bound(number);
  if (found == sources_.begin())
    throw ConfigError(fmt::format("the tile {} is in no tileset of the map", number));
  --found;
  const int id = int(number - found->first);
  const Tsx& tsx = found->second.tsx;
  if (!tsx.place(id)) {
    throw ConfigError(fmt::format("the tile {} is outside the atlas of {}, which has {} tiles",
                                  number, tsx.name(), tsx.id_count()));
  }
  return {&found->second, id};
}

Symbol MapTiles::symbol(Gid gid, const Value& meanings, const Legend& legend) {
  const auto [source, id] = find(gid);
  const Tsx& tsx = source->tsx;
  if (!property(tsx.element(), own_tileset).is_null()) {
    const Value& stated = meanings[DrawnTile{tsx.name(), id}.meaning()];
    const std::string name = stated.is_null() ? std::string(class_of(tsx.tile(id))) : stated.text();
    for (Symbol listed : legend) {
      if (!same_name(listed.key, name)) continue;
      if (listed.tile.name.empty()) listed.tile.name = name;
      return listed;
    }
    const Value variant = property(tsx.tile(id), "variant");
    const auto* look = stated.is_null() ? variant.get<std::int64_t>() : nullptr;
    if (!name.empty()) {
      return {.tile = {name, look ? int(std::clamp<std::int64_t>(*look, 0, 255)) : 0},
              .blocks = symbol_for(name).blocks};
    }
  }
  Symbol symbol = tsx.symbol(id, gid & ~gid_number, legend);
  source->used = source->used || DrawnTile::parse(symbol.tile.name).has_value();
  return symbol;
}

std::string MapTiles::drawn_meaning(Gid gid) {
  const auto [source, id] = find(gid);
  source->used = true;
  return DrawnTile{source->tsx.name(), id, gid & ~gid_number}.meaning();
}

void MapTiles::apply_template(Node object) {
  if (object.attribute("template").empty()) return;
  const std::string path = path_from(path_, text(object, "template"));
  object.remove_attribute("template");
  const auto [entry, is_new] = templates_.try_emplace(path);
  if (is_new) {
    const std::string bytes = files_(path, mebibyte);
    entry->second = {parse_document(bytes, path, "template"), bytes.size()};
  }
  template_bytes_ += entry->second.second;
  if (template_bytes_ > max_template_bytes) {
    throw ConfigError(
        fmt::format("its templates, counted once for each object, are past the limit of {} MiB",
                    max_template_bytes / mebibyte));
  }
  const Node root = entry->second.first.document_element();
  const Node model = root.child("object");

  if (object.attribute("gid").empty() && !model.attribute("gid").empty()) {
    // The template counts tiles from its own tileset's first gid.
    const Node tileset = root.child("tileset");
    const std::string file = plain_path(path, text(tileset, "source"));
    const auto found = std::find_if(sources_.begin(), sources_.end(),
                                    [&](const auto& each) { return each.second.file == file; });
    if (found == sources_.end())
      throw ConfigError(fmt::format("the map lacks {}, the tileset of {}", file, path));
    set(object, "gid",
        model.attribute("gid").as_uint() - tileset.attribute("firstgid").as_uint() + found->first);
  }
  for (const pugi::xml_attribute each : model.attributes()) {
    if (object.attribute(each.name()).empty()) object.append_copy(each);
  }
  for (const Node child : model.children()) {
    Node own = object.child(child.name());
    if (own.empty()) {
      object.append_copy(child);
      continue;
    }
    for (const Node each : child.children("property")) {
      if (own.find_child_by_attribute("name", each.attribute("name").value()).empty())
        own.append_copy(each);
    }
  }
}

Records MapTiles::used() const {
  Records rows;
  for (const auto& [first, source] : sources_) {
    if (source.used) rows.push_back(source.tsx.to_record());
  }
  return rows;
}

}  // namespace mapstage::tiled
