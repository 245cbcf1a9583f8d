#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "art_sheet.hpp"
#include "common_options.hpp"
#include "console.hpp"
#include "mapstage/json.hpp"
#include "mapstage/names.hpp"
#include "mapstage/save.hpp"
#include "mapstage/tileset_files.hpp"

namespace mapstage::cli {
namespace {

namespace fs = std::filesystem;

/// What the maps of a config hold.
struct Needs {
  std::shared_ptr<const Meanings> meanings = std::make_shared<const Meanings>();
  /// Each meaning, bottom first, with a layer that has it.
  std::vector<std::pair<std::string, std::string>> used;
};

/// Stages do not declare their meanings, so it makes a few maps.
Needs needs_of(const Pipeline& pipeline) {
  constexpr int most_maps = 8;
  constexpr std::int64_t most_cells = 1 << 20;
  const std::int64_t maps =
      std::clamp<std::int64_t>(most_cells / pipeline.frame().bounds.area(), 1, most_maps);
  Needs needs;
  std::set<std::string> seen;
  for (std::int64_t seed = 1, made = 0; made < maps; ++seed) {
    MapContext map;
    try {
      map = pipeline.run(Seed(seed));
    } catch (const GenerationError&) {
      if (seed >= 4 * maps && made == 0) throw;
      if (seed >= 4 * maps) break;
      continue;
    }
    ++made;
    needs.meanings = map.shared_meanings();
    for (const Layer* layer : map.layers_bottom_up()) {
      const auto* tiles = std::get_if<Tiles>(&layer->data);
      for (std::size_t id = 1; tiles && id < tiles->legend().size(); ++id) {
        const std::string& name = tiles->legend()[id].name;
        // Colours and tiles that were drawn in Tiled bring their own art.
        if (name.find('#') == std::string::npos && seen.insert(lower_case(name)).second)
          needs.used.emplace_back(name, layer->name);
      }
    }
  }
  return needs;
}

/// As a YAML scalar, which JSON's strings are.
std::string word(const std::string& text) {
  const bool plain =
      !text.empty() && text.front() >= 'a' && text != "null" &&
      text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_./-") == std::string::npos;
  return plain ? text : to_json(text);
}

/// As a description has it, from "16" or "64x32".
std::optional<std::string> tile_size_from(const Arguments& arguments) {
  const std::optional<std::string> given = arguments.get("tile-size");
  if (!given) return std::nullopt;
  const auto side = [](const std::string& text) {
    Value value = text;
    try {
      return Integer{1, max_cell_size}.read(value);
    } catch (const ConfigError& error) {
      throw ConfigError(fmt::format("--tile-size is like 16 or 64x32: {}", error.what()));
    }
  };
  const std::size_t cross = given->find('x');
  if (cross == std::string::npos) return std::to_string(side(*given));
  return fmt::format("[{}, {}]", side(given->substr(0, cross)), side(given->substr(cross + 1)));
}

std::string_view example_for(const Meaning* meaning) {
  if (meaning && meaning->role == Role::way) return "{autotile: sides, sheet: [0, 0]}";
  return meaning && meaning->blocks ? "{tiles: [0, 0], solid: true}" : "[0, 0]";
}

/// `source` is an image or a Tiled tileset.
std::string first_description(const Arguments& arguments, const std::string& source,
                              const Needs& needs) {
  const std::string path = word(utf8_path(fs::proximate(native_path(source))));
  const std::optional<std::string> tile_size = tile_size_from(arguments);
  std::string text =
      "# Give each meaning its art, and run `mapstage art` on this file to see it.\n";
  Tileset known;
  if (extension_of(source) != "png") {
    known = load_tileset(source, read_input);
    text += fmt::format("tsx: {}\n", path);
    if (tile_size) text += fmt::format("tile_size: {}\n", *tile_size);
    for (const std::string& key : known.keys())
      text += fmt::format("# It has: {{like: {}}}\n", word(key));
  } else if (tile_size) {
    text += fmt::format("tile_size: {}\natlases:\n  - {{image: {}, margin: 0, spacing: 0}}\n",
                        *tile_size, path);
    read_input(source, max_image_bytes);
  } else {
    throw ConfigError(
        fmt::format("an image does not say how large its tiles are: add --tile-size, as in "
                    "`mapstage art {} --tile-size 16`",
                    source));
  }
  text += needs.used.empty() ? "fallback: nothing\n" : "tiles:\n";
  for (const auto& [name, layer] : needs.used) {
    if (known.art(name)) {
      text += fmt::format("  {0}: {{like: {0}}}\n", word(name));
    } else {
      text += fmt::format("  {}: nothing  # such as {}\n", word(name),
                          example_for(needs.meanings->find(name)));
    }
  }
  return text;
}

void report_gaps(const Tileset& tileset, const Needs& needs) {
  std::vector<std::string> missing;
  std::vector<std::string> blank;
  for (const auto& [name, layer] : needs.used) {
    const TileArt* art = tileset.art_or_fallback(name, layer);
    if (!art || art->blank) (art ? blank : missing).push_back(name);
  }
  if (!missing.empty()) print(fmt::format("No art: {}\n", fmt::join(missing, ", ")));
  if (!blank.empty()) print(fmt::format("Drawn as nothing: {}\n", fmt::join(blank, ", ")));
  for (const std::string& key : tileset.keys()) {
    const std::vector<std::string> lacking = lacking_cases(*tileset.art(key));
    if (!lacking.empty())
      print(fmt::format("{} has no tile with the links {}\n", key, fmt::join(lacking, " ")));
  }
}

int art(const Arguments& arguments) {
  std::string file = *arguments.get("FILE");
  const std::string stem = utf8_path(native_path(file).stem());
  const std::string extension = extension_of(file);
  const bool starts = extension == "png" || extension == "tsx" || extension == "tsj";
  if (!starts && arguments.has("tile-size"))
    throw ConfigError("--tile-size is for starting a description: set `tile_size` in this one");
  const std::string output = arguments.get("output").value_or(stem + "-sheet.png");
  if (extension_of(output) != "png")
    throw ConfigError(fmt::format("the sheet is a PNG file, so {} needs to end in .png", output));
  const Needs needs = needs_of(Pipeline(config_from(arguments), registry_from(arguments)));

  std::string description;
  if (starts) {
    description = first_description(arguments, file, needs);
    file = stem + ".yaml";
    std::error_code ignored;
    if (fs::exists(fs::symlink_status(native_path(file), ignored))) {
      throw ConfigError(fmt::format(
          "{0} exists already, so nothing was written: run `mapstage art {0}` to draw it", file));
    }
  }
  // Nothing is written until all of it is known to be right.
  const FileReader files = with_builtin_files([&](const std::string& path, std::size_t limit) {
    return starts && path == file ? description : read_input(path, limit);
  });
  const auto tileset = std::make_shared<const Tileset>(load_tileset(file, files));
  const Image sheet = art_sheet(tileset, files, needs.meanings);
  refuse_if_input(output);
  save_file(output, encode_png(sheet));
  if (starts) save_file(file, description);
  report_gaps(*tileset, needs);
  flush_output();
  tell(starts ? fmt::format("Wrote {} and {}", file, output) : fmt::format("Wrote {}", output));
  return 0;
}

}  // namespace

void add_art(std::vector<Command>& commands) {
  std::vector<Option> options = with_config_options(
      {{"output", "FILE", "The sheet. Default: FILE's name with -sheet.png.", false, 'o'},
       {"tile-size", "PIXELS", "The size of an image's tiles, as in 16 or 64x32."}});
  std::erase_if(options, [](const Option& option) {
    return option.name == "tileset" || option.name == "window";
  });
  commands.push_back(
      {"art",
       "Start a tileset description from a .tsx or an image, and draw its every joining case.",
       {{"FILE", true}, {"CONFIG"}},
       std::move(options),
       {{"mapstage art builtin", "Draw the built-in art into builtin-sheet.png"}},
       art});
}

}  // namespace mapstage::cli
