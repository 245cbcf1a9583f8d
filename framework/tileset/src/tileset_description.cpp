#include "mapstage/tileset_description.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "art_description.hpp"
#include "mapstage/files.hpp"
#include "mapstage/names.hpp"
#include "mapstage/settings.hpp"

namespace mapstage {
namespace {

constexpr Integer pixels{0, max_cell_size, "pixels"};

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
struct Unread {
  static Value schema() { return Value::Table{}; }
  static Value read(Value& value) { return value; }
};

/// A table's entries, whose names must differ.
struct UniqueNames {
  static Value schema() { return MapOf{Unread{}}.schema(); }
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
      settings.optional("atlases", ListOf{Unread{}}, "The images.").value_or(Value::List{});
  const auto tsx =
      settings.optional("tsx", FilePath{}, "A Tiled tileset to take tiles and Wang sets from.");
  const auto tiles = settings.optional("tiles", UniqueNames{}, "The art of each meaning.")
                         .value_or(Value::Table{});
  const auto markers =
      settings
          .optional("markers", UniqueNames{}, "The tile that pictures show for a layer of points.")
          .value_or(Value::Table{});
  const auto fallback = settings.optional("fallback", Unread{}, "The art of every other meaning.");
  const auto layers =
      settings.optional("layers", UniqueNames{}, "For some layers, a tileset of their own.")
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
    attempt(entry.where, [&] { tileset.add_marker(entry.name, read_tile(entry.value, tileset)); });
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
