#include "tiled/read/map_tiles.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "mapstage/image.hpp"
#include "mapstage/names.hpp"
#include "src/reading.hpp"
#include "src/spelling.hpp"
#include "tiled/conventions.hpp"
#include "tiled/cover.hpp"

namespace mapstage::tiled {
namespace {

std::string plain_path(const std::string& origin, std::string_view name) {
  return utf8_path(native_path(path_from(origin, name)).lexically_normal());
}

}  // namespace

Stated::Stated(const Value& table) {
  for (const Entry& entry : table.entries())
    values_.try_emplace(lower_case(entry.name), entry.value);
}

const Value* Stated::find(std::string_view name) const {
  const auto found = values_.find(lower_case(name));
  return found == values_.end() || found->second.is_null() ? nullptr : &found->second;
}

MapTiles::MapTiles(Node map, const std::string& path, const FileReader& files) {
  std::set<std::string> names;
  bool unreadable = false;
  const FileReader watched = [&](const std::string& file, std::size_t limit) {
    unreadable = true;
    std::string bytes = files(file, limit);
    unreadable = false;
    return bytes;
  };
  const FileReader counted = with_budget(watched, max_image_bytes, "the tilesets and their images");
  std::size_t count = 0;
  for (const Node element : map.children("tileset")) {
    check_count(++count, max_tilesets, "tilesets");
    const std::string_view file = text(element, "source");
    const auto first = Gid(whole(element, "firstgid", 1, int(gid_number)));
    try {
      Source source =
          file.empty() ? Source{Tsx::in_file(element, path, counted), ""}
                       : Source{Tsx::read(path_from(path, file), counted), plain_path(path, file)};
      const std::string name = unused_name(
          source.tsx.name(), [&](const std::string& each) { return names.contains(each); });
      names.insert(name);
      source.ours = !property(source.tsx.element(), own::tileset).is_null();
      set(source.tsx.element(), "name", name);
      sources_.try_emplace(first, std::move(source));
    } catch (const ConfigError& error) {
      if (!std::exchange(unreadable, false) || is_past_limit(error)) throw;
      missing_.try_emplace(first, error);
    }
  }
}

std::pair<MapTiles::Source*, int> MapTiles::find(Gid gid) {
  const Gid number = gid & gid_number;
  auto found = sources_.upper_bound(number);
  if (auto lost = missing_.upper_bound(number); lost != missing_.begin()) {
    --lost;
    if (found == sources_.begin() || std::prev(found)->first < lost->first)
      throw ConfigError(lost->second);
  }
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

Symbol MapTiles::symbol(Gid gid, const Stated& names, const Legend& legend,
                        const Meanings& meanings) {
  const auto [source, id] = find(gid);
  const Tsx& tsx = source->tsx;
  if (source->ours) {
    const Value* stated = names.find(DrawnTile{tsx.name(), id}.meaning());
    const std::string name = stated ? stated->text() : std::string(class_of(tsx.tile(id).element));
    check_count(name.size(), max_name_bytes, "bytes in a meaning");
    for (const Symbol& each : legend) {
      if (!same_name(each.key, name)) continue;
      Symbol listed = each;
      if (listed.tile.name.empty()) listed.tile.name = name;
      return listed;
    }
    Symbol symbol = symbol_for(meanings, name);
    symbol.tile = {name, stated ? 0 : tsx.tile(id).variant};
    if (!name.empty()) return symbol;
  }
  Symbol symbol = tsx.symbol(id, gid & ~gid_number, legend, meanings);
  source->used = source->used || DrawnTile::parse(symbol.tile.name).has_value();
  return symbol;
}

Object MapTiles::object(Node element) {
  const Gid gid = gid_of(element);
  if (gid == 0) return {element};
  const auto [source, id] = find(gid);
  source->used = true;
  return {element, &source->tsx, {source->tsx.name(), id, gid & ~gid_number}};
}

Size MapTiles::size_of(Gid gid) {
  const auto [source, id] = find(gid);
  return source->tsx.size_of(id);
}

const std::vector<Cell>& MapTiles::colliding_cells(Gid gid, const PixelGrid& grid) {
  const auto [source, id] = find(gid);
  const auto [entry, is_new] = colliding_.try_emplace(gid);
  // What our tiles block is told by their meanings.
  if (is_new && !source->ours && source->tsx.size_of(id) != grid.tile) {
    constexpr std::size_t max_colliding_cells = 4'000'000;
    entry->second = tiled::colliding_cells(source->tsx, {"", id, gid & ~gid_number}, grid);
    check_count(colliding_count_ += entry->second.size(), max_colliding_cells,
                "cells under the collision shapes of different tiles");
  }
  return entry->second;
}

Gid MapTiles::first_gid(const std::string& origin, std::string_view name) const {
  const std::string file = plain_path(origin, name);
  for (const auto& [first, source] : sources_) {
    if (source.file == file) return first;
  }
  if (!missing_.empty()) throw ConfigError(missing_.begin()->second);
  throw ConfigError(fmt::format("the map lacks {}, the tileset of {}", file, origin));
}

Records MapTiles::used() const {
  Records rows;
  for (const auto& [first, source] : sources_) {
    if (source.used) rows.push_back(source.tsx.to_record());
  }
  return rows;
}

}  // namespace mapstage::tiled
