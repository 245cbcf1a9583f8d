#include "mapstage/tileset_description.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "layer_art.hpp"
#include "mapstage/files.hpp"
#include "mapstage/names.hpp"
#include "mapstage/settings.hpp"

namespace mapstage {
namespace {

constexpr Integer source_id{0, max_source};
constexpr Integer alternative_id{0, AtlasTile::flip_h - 1};
constexpr Pair atlas_place{{0, 32767, "tiles"}};
constexpr Integer pixels{0, max_cell_size, "pixels"};
constexpr Pair pixel_offset{{-max_cell_size, max_cell_size, "pixels"}};
constexpr std::size_t most_variants = 256;
constexpr std::size_t most_choices = 65535;

/// `[width, height]`, or one number for both.
struct TileSize {
  static Value schema() { return Interval{pixels}.schema(); }
  static Size read(Value& value) {
    if (!value.get<Value::List>()) value.data = Value::List{value, value};
    const auto [width, height] = Pair{{1, max_cell_size, "pixels"}}.read(value);
    return {width, height};
  }
};

/// Left as it is, for reading once the rest is known.
struct Later {
  static Value schema() { return Value::Table{}; }
  static Value read(Value& value) { return value; }
};

/// A table's entries, whose names must differ.
struct Named {
  static Value schema() { return MapOf{Later{}}.schema(); }
  static Value::Table read(Value& value) {
    if (!value.get<Value::Table>()) throw_expected("names with values, as in grass: [0, 0]", value);
    std::set<std::string> seen;
    for (const Entry& entry : value.entries()) {
      if (!seen.insert(lower_case(entry.name)).second)
        throw ConfigError(fmt::format("{} is given twice: keep one", entry.name), entry.where);
    }
    return value.entries();
  }
};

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

  static Value schema() { return Later::schema(); }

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

  static Value schema() { return Later::schema(); }

  std::vector<TileChoice> read(Value& value) const {
    const bool single = !value.get<Value::List>() ||
                        (!value.items().empty() && value.items().front().get<std::string>());
    return single ? std::vector{each.read(value)} : ListOf{each}.read(value);
  }
};

int first_source(const Tileset& tileset) {
  return tileset.atlases().empty() ? 0 : tileset.atlases().front().source;
}

void add_atlas(const Value& value, const ArtFiles& files, Tileset& tileset) {
  Settings settings(value);
  Atlas atlas;
  atlas.source = settings.setting("source", source_id, tileset.free_source(),
                                  "The id by which tiles name this atlas, as in Godot.");
  atlas.image = settings.optional("image", FilePath{}, "A PNG file.").value_or("");
  atlas.tile_size = settings.optional("tile_size", TileSize{}, "The size of its tiles.")
                        .value_or(tileset.tile_size);
  atlas.margin = settings.setting("margin", pixels, 0, "The gap above and left of the first tile.");
  atlas.spacing = settings.setting("spacing", pixels, 0, "The gap between tiles.");
  const auto [right, down] =
      settings.optional("offset", pixel_offset, "How far right and down its tiles are drawn.")
          .value_or(std::array{0, 0});
  atlas.offset = {right, down};
  const auto grid = settings.optional("grid", Pair{{1, 32768, "tiles"}},
                                      "The columns and rows of an atlas with no image.");
  if (atlas.image.empty() && tileset.godot_resource.empty() && settings.ok()) {
    settings.reject("", "this atlas needs an `image`, unless `godot` names a TileSet that has it");
  }
  if (!atlas.image.empty() && grid)
    settings.reject("grid", "an atlas with an image takes its grid from that: remove `grid`");
  settings.check();

  atlas.name = atlas.image.empty() ? fmt::format("source {}", atlas.source)
                                   : utf8_path(native_path(atlas.image).stem());
  if (!atlas.image.empty()) {
    atlas.image_size = files.image_size(atlas.image);
    atlas.fit_grid();
  } else if (grid) {
    atlas.columns = (*grid)[0];
    atlas.rows = (*grid)[1];
  }
  tileset.add(std::move(atlas));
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
  constexpr std::array<Links, 16> layout{
      sw,      ne | se,      nw | sw | se, sw | se,       //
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

TileArt read_art(const Entry& entry, Tileset& tileset) {
  if (const auto* word = entry.value.get<std::string>(); word && *word == "nothing")
    return {.meaning = entry.name, .blank = true};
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

/// Checks the names of other art, which may come later in the description.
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

}  // namespace

Tileset read_tileset(const Value& description, const ArtFiles& files) {
  Settings settings(description);
  Tileset tileset;
  const std::string stem =
      description.where.file ? utf8_path(native_path(*description.where.file).stem()) : "tileset";
  tileset.name =
      settings.optional("name", Text{}, "What messages and written files call it.").value_or(stem);
  tileset.godot_resource =
      settings
          .optional("godot", Text{}, "The res:// path of the Godot TileSet that scenes refer to.")
          .value_or("");
  const auto tile_size = settings.optional("tile_size", TileSize{}, "The size of a tile.");
  tileset.tile_size = tile_size.value_or(tileset.tile_size);
  const auto orientation = settings.optional("orientation", Choice{{"orthogonal", "isometric"}},
                                             "Whether cells are rectangles or diamonds.");
  const auto atlases =
      settings.optional("atlases", ListOf{Later{}}, "The images.").value_or(Value::List{});
  const auto tsx =
      settings.optional("tsx", FilePath{}, "A Tiled tileset to take tiles and Wang sets from.");
  const auto tiles =
      settings.optional("tiles", Named{}, "The art of each meaning.").value_or(Value::Table{});
  const auto markers =
      settings.optional("markers", Named{}, "The tile that pictures show for a layer of points.")
          .value_or(Value::Table{});
  const auto fallback = settings.optional("fallback", Later{}, "The art of every other meaning.");
  const auto layers =
      settings.optional("layers", Named{}, "For some layers, a tileset of their own.")
          .value_or(Value::Table{});
  if (settings.ok() && tiles.empty() && !tsx && !fallback && layers.empty())
    settings.reject("", "this tileset description has no art: give `tiles` or `tsx`");
  settings.check();

  std::vector<Problem> problems;
  const auto attempt = [&](const Location& where, const std::function<void()>& step) {
    constexpr std::size_t enough = 20;
    if (problems.size() >= enough) return;
    try {
      step();
    } catch (const ConfigError& error) {
      for (const Problem& problem : error.problems())
        problems.push_back({problem.where.file ? problem.where : where, "", problem.message});
    }
  };
  for (const Value& atlas : atlases)
    attempt(atlas.where, [&] { add_atlas(atlas, files, tileset); });
  if (tsx) attempt(description["tsx"].where, [&] { files.read_tsx(*tsx, tileset); });
  // Every tile of a missing atlas would be one more problem, to no purpose.
  if (!problems.empty()) throw ConfigError(problems);
  // An isometric Tiled tileset has given its own grid.
  if (!tileset.projection().isometric() && !tileset.atlases().empty())
    tileset.tile_size = tileset.atlases().front().tile_size;
  tileset.tile_size = tile_size.value_or(tileset.tile_size);
  if (orientation)
    tileset.orientation = *orientation == "isometric" ? Orientation::isometric : Orientation{};

  for (const Entry& entry : tiles)
    attempt(entry.where, [&] { tileset.add(read_art(entry, tileset), entry.name); });
  for (const Entry& entry : tiles) {
    if (problems.empty())
      attempt(entry.where, [&] { check_names(*tileset.art(entry.name), tileset); });
  }
  for (Entry entry : markers) {
    attempt(entry.where, [&] {
      tileset.add_marker(entry.name,
                         OneTile{first_source(tileset), &tileset}.read(entry.value).tile);
    });
  }
  if (fallback)
    attempt(fallback->where, [&] {
      tileset.set_fallback(read_art({"fallback", *fallback}, tileset));
    });
  for (Entry entry : layers) {
    attempt(entry.where, [&] {
      const Value own = entry.value.get<Value::Table>()
                            ? entry.value
                            : files.description(FilePath{}.read(entry.value));
      if (own.find("layers")) throw ConfigError("a layer's tileset cannot have `layers` itself");
      const Tileset other = read_tileset(own, files);
      if (other.godot_resource != tileset.godot_resource || !other.godot_resource.empty())
        throw ConfigError("`layers` cannot be used with `godot`: give each meaning its `source`");
      if (tileset.atlases().empty()) {
        tileset.tile_size = tile_size.value_or(other.tile_size);
        if (!orientation) tileset.orientation = other.orientation;
      }
      tileset.add_for_layer(entry.name, other);
    });
  }
  if (!problems.empty()) throw ConfigError(problems);
  return tileset;
}

}  // namespace mapstage
