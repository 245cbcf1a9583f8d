#include "art_description.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "layer_art.hpp"
#include "mapstage/names.hpp"

namespace mapstage {
namespace {

constexpr Integer alternative_id{0, AtlasTile::flip_h - 1};
constexpr Pair atlas_place{{0, 32767, "tiles"}};
constexpr std::size_t most_variants = 256;
constexpr std::size_t most_choices = 65535;

Links read_links(Settings& settings) {
  const std::vector<std::string> compass{"n", "ne", "e", "se", "s", "sw", "w", "nw"};
  const auto words =
      settings.optional("links", ListOf{Choice{compass}},
                        "The neighbours that the tile's art runs on into; all if left out.");
  if (!words) return links::all;
  int found = 0;
  for (const std::string& word : *words)
    found |= 1 << (std::find(compass.begin(), compass.end(), word) - compass.begin());
  return Links(found);
}

/// `[x, y]`, or a table with `at` and more.
struct OneTile {
  int source = 0;
  /// Takes a tile's span and offset.
  Tileset* tileset = nullptr;

  static Value schema() { return Value::Table{}; }

  TileChoice read(Value& value) const {
    TileChoice choice;
    if (!value.get<Value::Table>()) {
      const auto [x, y] = atlas_place.read(value);
      choice.tile = {std::uint16_t(source), std::uint16_t(x), std::uint16_t(y), 0};
      return choice;
    }
    Settings settings(value);
    const auto at = settings.required("at", atlas_place, "The tile's column and row in its atlas.")
                        .value_or(std::array{0, 0});
    const int own_source = settings.setting("source", source_id, source, "The atlas.");
    int alternative = settings.setting("alternative", alternative_id, 0, "Godot's alternative id.");
    if (settings.setting("flip_h", Flag{}, false, "Mirrors left and right."))
      alternative |= AtlasTile::flip_h;
    if (settings.setting("flip_v", Flag{}, false, "Mirrors top and bottom."))
      alternative |= AtlasTile::flip_v;
    if (settings.setting("transpose", Flag{}, false, "Swaps x and y, before mirroring."))
      alternative |= AtlasTile::transpose;
    choice.tile = {std::uint16_t(own_source), std::uint16_t(at[0]), std::uint16_t(at[1]),
                   std::uint16_t(alternative)};
    choice.links = read_links(settings);
    choice.weight = settings.setting("weight", Number{0, 1e6}, 1,
                                     "How often it is picked among tiles that fit alike.");
    const auto span = settings.optional("span", Pair{{1, 256, "tiles"}},
                                        "The columns and rows of the atlas that it covers.");
    const auto offset =
        settings.optional("offset", pixel_offset, "How far right and down it is drawn.");
    settings.check();
    if (span || offset) {
      const auto [columns, rows] = span.value_or(std::array{1, 1});
      const auto [right, down] = offset.value_or(std::array{0, 0});
      tileset->set_shape(choice.tile, {{columns, rows}, {right, down}});
    }
    return choice;
  }
};

/// A list of tiles, or a single one.
struct SomeTiles {
  OneTile each;

  static Value schema() { return Value::Table{}; }

  std::vector<TileChoice> read(Value& value) const {
    const bool single = !value.get<Value::List>() ||
                        (!value.items().empty() && value.items().front().get<std::string>());
    return single ? std::vector{each.read(value)} : ListOf{each}.read(value);
  }
};

int first_source(const Tileset& tileset) {
  return tileset.atlases().empty() ? 0 : tileset.atlases().front().source;
}

/// Adds a complete set that starts at `first` and runs on in reading order.
void add_sheet(TileChoice first, const Tileset& tileset, TileArt& art) {
  if (art.autotile == Autotile::none)
    throw ConfigError("a sheet needs `autotile`: sides, corners or blob");
  const Atlas* atlas = tileset.atlas(first.tile.source);
  if (art.choices.size() > most_choices)
    throw ConfigError(fmt::format("its sheets have more tiles than the limit of {}", most_choices));
  for (const Links shown : sheet_links(art.autotile)) {
    first.links = shown;
    art.choices.push_back(first);
    if (++first.tile.x == (atlas ? atlas->columns : 0)) {
      first.tile.x = 0;
      ++first.tile.y;
    }
  }
}

/// Adds the 16 corner tiles as dual-grid sets lay them out, in four rows from `first`.
void add_block(TileChoice first, TileArt& art) {
  using namespace links;
  constexpr std::array<Links, 16> layout{sw,      ne | se,      nw | sw | se, sw | se,       //
                                         nw | se, ne | sw | se, corners,      nw | ne | sw,  //
                                         ne,      nw | ne,      nw | ne | se, nw | sw,       //
                                         0,       se,           ne | sw,      nw};
  if (art.autotile != Autotile::corners) throw ConfigError("a block needs `autotile: corners`");
  if (art.choices.size() > most_choices)
    throw ConfigError(fmt::format("its blocks have more tiles than the limit of {}", most_choices));
  for (std::size_t place = 0; place < layout.size(); ++place) {
    TileChoice& choice = art.choices.emplace_back(first);
    choice.tile.x += std::uint16_t(place % 4);
    choice.tile.y += std::uint16_t(place / 4);
    choice.links = layout[place];
  }
}

void read_choices(Settings& settings, Tileset& tileset, TileArt& art) {
  const SomeTiles some{
      {settings.setting("source", source_id, first_source(tileset), "The atlas of its tiles."),
       &tileset}};
  const auto listed = [&](std::string_view key, std::string_view help) {
    return settings.optional(key, some, help).value_or(std::vector<TileChoice>{});
  };

  for (const TileChoice& first : listed("sheet", "The first tile of each complete autotile set.")) {
    if (settings.ok()) add_sheet(first, tileset, art);
  }
  for (const TileChoice& first : listed("block", "The top left of each 4 by 4 corner set.")) {
    if (settings.ok()) add_block(first, art);
  }
  for (const TileChoice& choice : listed("tiles", "Tiles, picked by links and then by weight."))
    art.choices.push_back(choice);
  std::size_t variant = 0;
  for (TileChoice choice : listed("variants", "One tile for each variant that the map holds.")) {
    if (variant == most_variants)
      throw ConfigError(fmt::format("there are more variants than the limit of {}", most_variants));
    choice.variant = int(variant++);
    art.choices.push_back(choice);
  }

  std::vector<TileChoice> blocked = listed("blocked", "The tiles for cells that are not walkable.");
  if (const auto twin = settings.optional("blocked_alternative", alternative_id,
                                          "Where blocked, each tile takes this alternative id.")) {
    for (TileChoice choice : art.choices) {
      choice.tile.alternative =
          std::uint16_t((choice.tile.alternative & ~alternative_id.max) | *twin);
      blocked.push_back(choice);
    }
  }
  for (TileChoice& choice : blocked) {
    choice.blocked = true;
    art.choices.push_back(choice);
  }
}

}  // namespace

AtlasTile read_tile(Value& value, Tileset& tileset) {
  return OneTile{first_source(tileset), &tileset}.read(value).tile;
}

TileArt read_art(const Entry& entry, Tileset& tileset) {
  if (const auto* word = entry.value.get<std::string>(); word && *word == "nothing")
    return {.meaning = entry.name, .blank = true};
  if (entry.value.get<std::string>())
    throw_expected("a tile such as [0, 0], the word nothing, or keys such as {like: grass}",
                   entry.value);
  Value value = entry.value;
  if (value.get<Value::List>() || value.find("at"))
    value.data = Value::Table{{"tiles", entry.value}};

  Settings settings(value);
  TileArt art;
  if (const auto other = settings.optional(
          "like", Text{},
          "Starts from the art of an earlier meaning, Wang colour or tile class.")) {
    const TileArt* model = tileset.art(*other);
    if (!model)
      throw ConfigError(
          fmt::format("there is no art called {}: {}", *other, suggest(*other, tileset.keys())),
          value["like"].where);
    art = *model;
  }
  art.meaning =
      settings.optional("shows", Text{}, "The meaning that written tilesets record for its tiles.")
          .value_or(entry.name);

  const std::vector<std::string> modes{"none", "sides", "corners", "blob"};
  art.dual_grid = settings.setting("dual_grid", Flag{}, art.dual_grid,
                                   "Its corner tiles are drawn half a cell off the grid.");
  const std::string mode =
      settings.setting("autotile", Choice{modes}, modes[std::size_t(art.autotile)],
                       "Which neighbours decide the tile.");
  if (mode == "none") {
    // Of borrowed autotiles, only those with no edge can stand anywhere.
    const Links full = told_links(art.autotile);
    std::erase_if(art.choices,
                  [&](const TileChoice& choice) { return (choice.links & full) != full; });
    for (TileChoice& choice : art.choices) choice.links = links::all;
    art.see_through = false;
    art.dual_grid = art.dual_grid && value.find("dual_grid");
  }
  art.autotile = Autotile(std::find(modes.begin(), modes.end(), mode) - modes.begin());
  if (art.dual_grid && art.autotile != Autotile::corners && settings.ok())
    settings.reject("dual_grid", "a dual grid needs `autotile: corners`");
  art.lies_on = settings.optional("lies_on", Text{}, "The art that is drawn beneath its edges.")
                    .value_or(art.lies_on);
  art.see_through = settings.setting("see_through", Flag{}, art.see_through || !art.lies_on.empty(),
                                     "The ground that it borders is drawn beneath its edges.");
  if (!art.see_through) art.lies_on.clear();
  art.solid = settings.setting("solid", Flag{}, art.solid, "Units cannot pass it.");
  art.one_look = settings.setting("one_look", Flag{}, art.one_look,
                                  "A whole rectangle of it shares one draw of the weights.");
  art.over = settings
                 .optional("over", MapOf{Text{}},
                           "Over each of these meanings, the art that it takes instead.")
                 .value_or(art.over);
  const auto joins =
      settings.optional("joins", ListOf{Text{}}, "Other meanings that it runs on into.");
  const auto apart = settings.optional("joins_all_but", ListOf{Text{}},
                                       "The only meanings that it has an edge against.");
  if (joins && apart) settings.reject("joins_all_but", "give `joins` or `joins_all_but`, not both");
  if (joins || apart) {
    art.joins = joins ? *joins : *apart;
    art.joins_all_but = !joins;
  }
  read_choices(settings, tileset, art);
  art.blank = art.blank && art.choices.empty();
  if (art.blank) art.autotile = Autotile::none;
  const auto linked = [](const TileChoice& choice) { return choice.links != links::all; };
  if (settings.ok() && !value.find("autotile") && art.autotile == Autotile::none &&
      std::any_of(art.choices.begin(), art.choices.end(), linked)) {
    settings.reject("tiles", "tiles with `links` need `autotile`: sides, corners or blob");
  }
  settings.check();
  return art;
}

void check_names(const TileArt& art, const Tileset& tileset) {
  const TileArt* base = &art;
  for (std::size_t depth = 0; !base->lies_on.empty(); ++depth) {
    const std::string& name = base->lies_on;
    base = tileset.art(name);
    if (!base) {
      throw ConfigError(fmt::format("there is no art called {} to lie on: {}", name,
                                    suggest(name, tileset.keys())));
    }
    if (depth == max_beneath) {
      throw ConfigError(fmt::format("through `lies_on`, {} lies on itself or on more than {} arts",
                                    art.meaning, max_beneath));
    }
  }
  for (const auto& [ground, name] : art.over) {
    const TileArt* other = tileset.art(name);
    if (other && other->autotile == art.autotile) continue;
    throw ConfigError(
        fmt::format("over {}, {} is to look like {}: give that art, with the same `autotile`",
                    ground, art.meaning, name));
  }
}

}  // namespace mapstage
