#include "mapstage/tileset.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <limits>
#include <optional>

#include "choosing.hpp"
#include "mapstage/errors.hpp"
#include "mapstage/names.hpp"

namespace mapstage {
namespace {

constexpr std::size_t max_atlases = 8192;
/// Bounds the time and memory of building the tables. Real art takes a few percent of it.
constexpr std::size_t max_effort = 20'000'000;

/// What the art of one layer is kept under.
std::string key_in(std::string_view layer, std::string_view meaning) {
  return fmt::format("{}/{}", layer, meaning);
}

/// Art that is `like` another starts with that one's tiles.
bool starts_with_tiles_of(const TileArt& art, const TileArt& model) {
  return art.choices.size() >= model.choices.size() &&
         std::equal(model.choices.begin(), model.choices.end(), art.choices.begin(),
                    [](const TileChoice& a, const TileChoice& b) { return a.tile == b.tile; });
}

/// How many sets of links a cell can have.
std::size_t cases_of(Autotile mode) { return mode == Autotile::none ? 1 : 256; }

Choices nearest(const Choices& choices, Autotile mode, Links wanted) {
  // Between corner tiles, a strip one cell wide has no corner of its own, and would vanish.
  if (mode == Autotile::corners && wanted == 0) wanted = links::corners;
  const Links told = told_links(mode);
  Choices exact;
  std::copy_if(choices.begin(), choices.end(), std::back_inserter(exact),
               [&](const TileChoice* choice) { return (choice->links & told) == wanted; });
  if (!exact.empty()) return exact;
  const auto rank = [&](const TileChoice* choice) {
    const auto has = Links(choice->links & told);
    return misfit(wanted, has) * 256 + has;
  };
  int best = std::numeric_limits<int>::max();
  for (const TileChoice* choice : choices) best = std::min(best, rank(choice));
  return preferring(choices, [&](const TileChoice* choice) { return rank(choice) == best; });
}

}  // namespace

std::string as_meaning(std::string_view name) {
  std::string meaning = lower_case(name);
  std::replace(meaning.begin(), meaning.end(), ' ', '_');
  return meaning;
}

void Atlas::fit_grid() {
  // As in Tiled and Godot, the margin is needed only at the top and left.
  columns = std::max(0, (image_size.width - margin + spacing) / (tile_size.width + spacing));
  rows = std::max(0, (image_size.height - margin + spacing) / (tile_size.height + spacing));
}

TileShape Atlas::shape(int column, int row) const {
  const auto found = shapes.find({column, row});
  return found == shapes.end() ? TileShape{} : found->second;
}

Rect Atlas::region(int column, int row) const {
  const Size span = shape(column, row).span;
  const Size step{tile_size.width + spacing, tile_size.height + spacing};
  return {margin + column * step.width, margin + row * step.height,
          span.width * step.width - spacing, span.height * step.height - spacing};
}

Links told_links(Autotile mode) {
  constexpr std::array<Links, 4> by_mode{0, links::sides, links::corners, links::all};
  return by_mode[std::size_t(mode)];
}

Links shown_links(Autotile mode, Links joined) {
  const int whole_corners = joined & std::rotl(joined, 1) & std::rotr(joined, 1) & links::corners;
  return Links(((joined & links::sides) | whole_corners) & told_links(mode));
}

std::vector<Links> sheet_links(Autotile mode) {
  std::vector<Links> sheet;
  for (int each = 0; each <= links::all; ++each) {
    const int sides_of_corners = mode == Autotile::corners ? links::sides : 0;
    if (shown_links(mode, Links(each | sides_of_corners)) == each) sheet.push_back(Links(each));
  }
  return sheet;
}

bool TileArt::ground() const {
  return std::any_of(choices.begin(), choices.end(),
                     [](const TileChoice& choice) { return choice.blocked; });
}

bool TileArt::runs_into(std::string_view other) const {
  const auto is_other = [&](const std::string& each) { return same_name(each, other); };
  return is_other(meaning) || std::any_of(joins.begin(), joins.end(), is_other) != joins_all_but;
}

Rect Tileset::drawn_rect(AtlasTile tile, Cell cell) const {
  const Rect box = projection().box(cell);
  const Atlas* home = atlas(tile.source);
  if (!home || home->tile_size == Size{}) return box;
  Rect rect = home->region(tile.x, tile.y);
  if ((tile.alternative & AtlasTile::transpose) != 0) std::swap(rect.width, rect.height);
  const Pixel own = home->shape(tile.x, tile.y).offset;
  return {box.x + home->offset.x + own.x, box.bottom() - rect.height + home->offset.y + own.y,
          rect.width, rect.height};
}

void Tileset::set_shape(AtlasTile tile, TileShape shape) {
  index_of(tile, "the tileset");
  Atlas& home = atlases_[std::size_t(atlas(tile.source) - atlases_.data())];
  if (home.columns > 0 &&
      (tile.x + shape.span.width > home.columns || tile.y + shape.span.height > home.rows)) {
    throw ConfigError(fmt::format(
        "the tile [{}, {}] spans {}x{} tiles, past its atlas's last tile [{}, {}]", tile.x, tile.y,
        shape.span.width, shape.span.height, home.columns - 1, home.rows - 1));
  }
  if (home.shapes.try_emplace({tile.x, tile.y}, shape).first->second != shape) {
    throw ConfigError(fmt::format(
        "the tile [{}, {}] is given two different spans or offsets: keep one", tile.x, tile.y));
  }
}

void Tileset::add(Atlas added) {
  if (added.source < 0 || added.source > max_source) {
    throw ConfigError(fmt::format("source id {} is out of range: keep it from 0 to {}",
                                  added.source, max_source));
  }
  if (atlases_.size() == max_atlases)
    throw ConfigError(fmt::format("there are more atlases than the limit of {}", max_atlases));
  if (atlas(added.source))
    throw ConfigError(
        fmt::format("two atlases have the source id {}: give each its own", added.source));
  if (!added.image.empty() && added.columns * added.rows == 0) {
    throw ConfigError(fmt::format("{} is {}x{} pixels, too small for one tile of {}x{}",
                                  added.image, added.image_size.width, added.image_size.height,
                                  added.tile_size.width, added.tile_size.height));
  }
  atlases_.push_back(std::move(added));
}

const Atlas* Tileset::atlas(int source) const {
  const auto found = std::find_if(atlases_.begin(), atlases_.end(),
                                  [&](const Atlas& each) { return each.source == source; });
  return found == atlases_.end() ? nullptr : &*found;
}

int Tileset::free_source() const {
  int source = 0;
  for (const Atlas& each : atlases_) source = std::max(source, each.source + 1);
  return source;
}

TileIndex Tileset::index_of(AtlasTile tile, std::string_view owner) {
  const auto key = std::bit_cast<std::uint64_t>(tile);
  if (const auto known = index_by_tile_.find(key); known != index_by_tile_.end())
    return known->second;
  const Atlas* home = atlas(tile.source);
  if (!home)
    throw ConfigError(
        fmt::format("a tile of {} is in source {}, but no atlas has that id", owner, tile.source));
  if (home->columns > 0 && (tile.x >= home->columns || tile.y >= home->rows)) {
    throw ConfigError(
        fmt::format("the tile [{}, {}] of {} is outside its atlas {}, whose last tile is [{}, {}]",
                    tile.x, tile.y, owner, home->image.empty() ? home->name : home->image,
                    home->columns - 1, home->rows - 1));
  }
  if (tiles_.size() > std::numeric_limits<TileIndex>::max())
    throw ConfigError("there are more different tiles than the limit of 65535");
  tiles_.push_back(tile);
  return index_by_tile_[key] = TileIndex(tiles_.size() - 1);
}

TileIndex Tileset::index(AtlasTile tile) const {
  return index_by_tile_.at(std::bit_cast<std::uint64_t>(tile));
}

Tileset::Draw Tileset::add_draw(const Choices& choices) {
  const std::size_t first = picks_.size();
  add_picks(choices, picks_, [this](AtlasTile tile) { return index(tile); });
  return {std::uint32_t(first), std::uint32_t(picks_.size() - first - 1)};
}

std::vector<Tileset::Draw> Tileset::draws_for(const TileArt& art, int variant) {
  // The first pick is no tile.
  if (art.blank) return std::vector<Draw>(2);
  Choices fitting;
  for (const TileChoice& choice : art.choices) fitting.push_back(&choice);
  fitting = preferring(fitting, [&](const TileChoice* choice) {
    return choice->variant < 0 || choice->variant == variant;
  });
  // A terrain that borders several others would otherwise show them all by turns.
  if (art.terrain != 0) {
    const std::uint8_t parent = groups_.at(art.group).parent.at(art.terrain);
    fitting = preferring(fitting, [&](const TileChoice* choice) {
      const Links told = told_links(groups_[art.group].mode);
      const Links known = choice->links | links_of(choice->terrains, parent);
      return choice->centre == 0 || (known & told) == told;
    });
  }

  const std::size_t cases = cases_of(art.autotile);
  std::vector<Draw> draws(2 * cases);
  for (const bool blocked : {false, true}) {
    const Choices choices =
        preferring(fitting, [&](const TileChoice* choice) { return choice->blocked == blocked; });
    std::array<std::optional<Draw>, 256> by_shown;
    for (std::size_t joined = 0; joined < cases; ++joined) {
      const Links shown = shown_links(art.autotile, Links(joined));
      std::optional<Draw>& draw = by_shown[shown];
      if (!draw) draw = add_draw(nearest(choices, art.autotile, shown));
      draws[2 * joined + (blocked ? 1 : 0)] = *draw;
    }
  }
  return draws;
}

void Tileset::add(TileArt added, const std::string& key) {
  if (added.choices.empty() && !added.blank)
    throw ConfigError(fmt::format("{} has no tile: give it at least one", added.meaning));
  int variants = 1;
  for (const TileChoice& choice : added.choices) {
    index_of(choice.tile, added.meaning);
    variants = std::max(variants, choice.variant + 1);
  }
  const std::size_t each = added.autotile == Autotile::none ? 16 : 47;
  effort_ += std::size_t(variants) * (each * added.choices.size() + 2 * cases_of(added.autotile));
  // `like` copies these, so a short description can ask for many.
  for (const std::string& other : added.joins) effort_ += 8 + other.size();
  for (const auto& [ground, look] : added.over) effort_ += 16 + ground.size() + look.size();
  if (effort_ + picks_.size() > max_effort) {
    throw ConfigError(
        fmt::format("with {}, the tileset is past the limit of {} combinations of tiles, variants "
                    "and neighbours",
                    added.meaning, max_effort));
  }
  Table table;
  for (int variant = 0; variant < variants; ++variant) table.push_back(draws_for(added, variant));
  added.order = ++added_;

  const std::string& own_key = key.empty() ? added.meaning : key;
  const std::size_t in_any_case =
      art_by_lower_key_.try_emplace(as_meaning(own_key), arts_.size()).first->second;
  const std::size_t index =
      art_by_key_.try_emplace(own_key, key.empty() ? arts_.size() : in_any_case).first->second;
  if (index == arts_.size()) {
    arts_.emplace_back();
    tables_.emplace_back();
  } else if (arts_[index].terrain != 0 && !starts_with_tiles_of(added, arts_[index])) {
    // Its tiles are still drawn between the other terrains of its set, so writers need them.
    arts_.push_back(TileArt(std::move(arts_[index])));
    tables_.emplace_back();
  }
  arts_[index] = std::move(added);
  tables_[index] = std::move(table);
}

void Tileset::set_fallback(TileArt fallback) {
  fallback.meaning.clear();
  add(std::move(fallback));
}

const TileArt* Tileset::art(std::string_view meaning) const {
  if (const auto exact = art_by_key_.find(meaning); exact != art_by_key_.end())
    return &arts_[exact->second];
  const auto found = art_by_lower_key_.find(as_meaning(meaning));
  return found == art_by_lower_key_.end() ? nullptr : &arts_[found->second];
}

void Tileset::add_for_layer(const std::string& layer, const Tileset& other) {
  has_layers_ = true;
  const int first_source = free_source();
  const auto moved = [&](std::vector<TileChoice>& choices) {
    for (TileChoice& choice : choices)
      choice.tile.source = std::uint16_t(choice.tile.source + first_source);
  };
  for (Atlas each : other.atlases_) {
    each.source += first_source;
    add(std::move(each));
  }
  const std::size_t first_group = groups_.size();
  for (const TerrainGroup& group : other.groups_) {
    moved(groups_.emplace_back(group).tiles);
    for (const TileChoice& choice : groups_.back().tiles) index_of(choice.tile, layer);
  }
  std::map<std::size_t, std::string> keys_in_order;
  for (const auto& [key, index] : other.art_by_key_) keys_in_order[other.arts_[index].order] = key;
  for (const auto& [order, key] : keys_in_order) {
    TileArt each = *other.art(key);
    moved(each.choices);
    each.group += first_group;
    if (!each.lies_on.empty()) each.lies_on = key_in(layer, each.lies_on);
    for (auto& [ground, look] : each.over) look = key_in(layer, look);
    add(std::move(each), key_in(layer, key));
  }
}

const TileArt* Tileset::art_or_fallback(std::string_view meaning, std::string_view layer) const {
  for (const std::string_view each : {meaning, std::string_view()}) {
    if (const TileArt* found = has_layers_ ? art(key_in(layer, each)) : nullptr) return found;
  }
  const TileArt* own = art(meaning);
  return own ? own : art("");
}

std::vector<std::string> Tileset::keys() const {
  std::vector<std::string> names;
  for (const auto& each : art_by_key_) {
    if (!each.first.empty()) names.push_back(each.first);
  }
  return names;
}

void Tileset::add_marker(const std::string& layer, AtlasTile tile) {
  markers_[lower_case(layer)] = index_of(tile, layer);
}

TileIndex Tileset::marker(std::string_view layer) const {
  if (const auto found = markers_.find(lower_case(layer)); found != markers_.end())
    return found->second;
  for (const std::string_view plural : {"", "s", "es"}) {
    if (layer.size() <= plural.size() || !layer.ends_with(plural)) continue;
    const TileArt* named = art(layer.substr(0, layer.size() - plural.size()));
    if (named && !named->blank) return index(named->choices.front().tile);
  }
  return 0;
}

}  // namespace mapstage
