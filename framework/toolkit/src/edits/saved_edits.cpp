// The saved form of a list of edits:
//
//   {mapstage_changes: 1, map: FINGERPRINT, check: DIGEST, changes: [
//     {tiles: [[LAYER, MEANING, VARIANT, BLOCKS], ...], removed: [[LAYER, NTH], ...],
//      destroyed: [[LAYER, NTH], ...], walkable: FLAG, free: FLAG, cost: NUMBER,
//      cells: "X,Y DX,DY DX,DY ..."}, ...]}
//
// Cells that changed alike share an entry, in which each is given as a step from the one before.
// Digests are text, since JSON's numbers hold only 53 bits. Nothing depends on the order of keys.
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <set>

#include "mapstage/edits.hpp"

namespace mapstage {
namespace {

constexpr int version = 1;
/// That change on one cell.
constexpr std::size_t most_layers = 256;
/// Beyond any world, and near enough to 0 that rectangles round a cell fit an int.
constexpr std::int64_t farthest = 2'000'000'000;

constexpr std::array point_lists{std::pair{"removed", &CellEdit::removed},
                                 std::pair{"destroyed", &CellEdit::destroyed}};

std::string hex(std::uint64_t digest) { return fmt::format("{:016x}", digest); }

Value keys_of(const CellEdit& edit) {
  Value keys = Value::Table{};
  Value::List tiles;
  for (const auto& [layer, tile] : edit.tiles) {
    Value::List parts{layer, tile.name, tile.variant};
    if (tile.blocks) parts.emplace_back(*tile.blocks);
    tiles.emplace_back(std::move(parts));
  }
  if (!tiles.empty()) keys.at("tiles") = std::move(tiles);
  for (const auto& [key, member] : point_lists) {
    Value::List points;
    for (const auto& [layer, nth] : edit.*member) points.emplace_back(Value::List{layer, nth});
    if (!points.empty()) keys.at(key) = std::move(points);
  }
  if (edit.walkable) keys.at("walkable") = *edit.walkable;
  if (edit.free) keys.at("free") = *edit.free;
  if (edit.cost) keys.at("cost") = *edit.cost;
  return keys;
}

[[noreturn]] void throw_damaged(std::string_view what) {
  throw ConfigError(fmt::format("the saved changes are damaged: {}", what));
}

template <class T>
const T& expect(const Value& value, std::string_view what) {
  const T* content = value.get<T>();
  if (!content) throw_damaged(fmt::format("{} is missing or of the wrong type", what));
  return *content;
}

/// JSON gives every number back as a fraction.
int whole(const Value& value, std::string_view what) {
  const auto* exact = value.get<std::int64_t>();
  const double number = exact ? double(*exact) : expect<double>(value, what);
  if (std::abs(number) > std::numeric_limits<int>::max() || number != std::floor(number))
    throw_damaged(fmt::format("{} is not a whole number", what));
  return int(number);
}

template <class Items>
bool has_twins(Items items) {
  std::ranges::sort(items);
  return std::ranges::adjacent_find(items) != items.end();
}

CellEdit edit_of(const Value& keys) {
  CellEdit edit;
  for (const Value& each : keys["tiles"].items()) {
    const Value::List& parts = each.items();
    if (parts.size() < 3) throw_damaged("a tile is cut short");
    Tile tile{expect<std::string>(parts[1], "a meaning"), whole(parts[2], "a variant")};
    if (tile.variant < 0 || (tile.name.empty() && tile.variant > 0))
      throw_damaged("a variant is out of range");
    if (parts.size() > 3) tile.blocks = expect<bool>(parts[3], "blocks");
    edit.tiles.emplace_back(expect<std::string>(parts[0], "a layer"), std::move(tile));
  }
  for (const auto& [key, member] : point_lists) {
    for (const Value& each : keys[key].items()) {
      const Value::List& parts = each.items();
      if (parts.size() < 2) throw_damaged("a point is cut short");
      (edit.*member)
          .emplace_back(expect<std::string>(parts[0], "a layer"), whole(parts[1], "a point"));
    }
  }
  // Many cells share an entry, so one that was longer than any map needs would multiply the work.
  if (edit.tiles.size() > most_layers || has_twins(edit.removed) || has_twins(edit.destroyed))
    throw_damaged("a cell has too many changes");
  if (const Value* flag = keys.find("walkable")) edit.walkable = expect<bool>(*flag, "walkable");
  if (const Value* flag = keys.find("free")) edit.free = expect<bool>(*flag, "free");
  if (const Value* cost = keys.find("cost")) edit.cost = whole(*cost, "cost");
  return edit;
}

std::vector<Cell> cells_of(std::string_view text) {
  const char* at = text.data();
  const char* const end = at + text.size();
  const auto moved = [&](int from, char separator) {
    std::int64_t step = 0;
    const auto [after, error] = std::from_chars(at, end, step);
    if (error != std::errc() || (after != end && *after != separator) || step < -farthest - from ||
        step > farthest - from)
      throw_damaged("a list of cells cannot be read");
    at = after == end ? end : after + 1;
    return int(from + step);
  };
  std::vector<Cell> cells;
  Cell cell;
  while (at != end) {
    cell.x = moved(cell.x, ',');
    cell.y = moved(cell.y, ' ');
    cells.push_back(cell);
  }
  return cells;
}

}  // namespace

Value Edits::save() const {
  struct Alike {
    Value keys;
    std::string cells{};
    Cell last{};
  };
  std::map<std::string, Alike> by_text;
  Alike* alike = nullptr;
  const CellEdit* previous = nullptr;
  // Spelling an edit out is slow, and a loaded one serves many cells.
  std::map<const CellEdit*, Alike*> shared;
  for (const auto& [place, edit] : cells_) {
    if (const auto known = shared.find(edit.get()); known != shared.end()) {
      alike = known->second;
    } else if (!previous || *previous != *edit) {
      Value keys = keys_of(*edit);
      std::string text = keys.text();
      alike = &by_text.try_emplace(std::move(text), Alike{std::move(keys)}).first->second;
      if (edit.use_count() > 1) shared.emplace(edit.get(), alike);
    }
    previous = edit.get();
    const auto [y, x] = place;
    fmt::format_to(std::back_inserter(alike->cells), "{}{},{}", alike->cells.empty() ? "" : " ",
                   std::int64_t{x} - alike->last.x, std::int64_t{y} - alike->last.y);
    alike->last = {x, y};
  }
  Value::List changes;
  std::uint64_t check = fingerprint_;
  for (auto& [text, each] : by_text) {
    check = mix(mix(check ^ hash_text(text)) ^ hash_text(each.cells));
    each.keys.at("cells") = std::move(each.cells);
    changes.push_back(std::move(each.keys));
  }
  return Value::Table{{"mapstage_changes", version},
                      {"map", hex(fingerprint_)},
                      {"check", hex(check)},
                      {"changes", std::move(changes)}};
}

Edits Edits::load(const Value& saved, std::uint64_t fingerprint) {
  const Value* format = saved.find("mapstage_changes");
  if (!format)
    throw ConfigError("this is not a value of saved changes: it has no mapstage_changes");
  if (const int found = whole(*format, "the version"); found != version) {
    throw ConfigError(fmt::format("the changes were saved in format {}, but this Mapstage reads {}",
                                  found, version));
  }
  if (expect<std::string>(saved["map"], "map") != hex(fingerprint)) {
    throw ConfigError(
        "the changes were saved for another map: use the config and the seed that they were made "
        "with");
  }
  Edits edits(fingerprint);
  std::set<std::tuple<std::string, int, std::optional<bool>>> tiles;
  for (const Value& keys : expect<Value::List>(saved["changes"], "changes")) {
    const auto edit = std::make_shared<const CellEdit>(edit_of(keys));
    for (const auto& [layer, tile] : edit->tiles)
      tiles.emplace(tile.name, tile.variant, tile.blocks);
    if (tiles.size() > max_tiles)
      throw_damaged(fmt::format("they have more different tiles than the limit of {}", max_tiles));
    for (const Cell cell : cells_of(expect<std::string>(keys["cells"], "cells")))
      edits.cells_[{cell.y, cell.x}] = edit;
  }
  if (expect<std::string>(saved["check"], "check") != edits.save()["check"].text())
    throw_damaged("they do not match their check");
  return edits;
}

}  // namespace mapstage
