// From a config's settings to a model.
#include "wfc/support/model.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "mapstage/drawing.hpp"
#include "mapstage/footprints.hpp"
#include "mapstage/names.hpp"

namespace mapstage::stages::wfc {
namespace {

/// A tile as a config gives it, with its neighbours still by name.
struct TileSettings {
  std::optional<std::string> meaning;
  TileRule rule;
  std::array<std::vector<std::string>, 4> names;
};

TileSettings declare_tile(Settings& settings) {
  TileSettings tile;
  tile.meaning = settings.optional(
      "tile", Text{}, "Its meaning. Left out, it is what legend says of its name, or the name.");
  tile.rule.weight = settings.setting("weight", Number{0, 1e6}, 1, "How readily it is chosen.");
  const auto names = [&](std::string_view key, std::string_view help) {
    return settings.optional(key, ListOf{Text{}}, help).value_or(std::vector<std::string>{});
  };
  const auto everywhere = names("beside", "The tiles that may lie on any side of it.");
  for (std::size_t side = 0; side < 4; ++side) {
    tile.names[side] =
        names(side_names[side], fmt::format("The tiles that may lie {} of it.", side_names[side]));
    tile.names[side].insert(tile.names[side].end(), everywhere.begin(), everywhere.end());
  }
  // `place` is that of the first label, among the eight from the north edge on.
  const auto labels = [&](std::string_view key, std::size_t place, std::string_view order) {
    const auto given =
        names(key, fmt::format("Four labels: {}. Tiles fit where their labels agree.", order));
    if (given.size() == 4) {
      tile.rule.labels.resize(8);
      for (std::size_t i = 0; i < 4; ++i)
        tile.rule.labels[(place + 2 * i) % 8] = lower_case(given[i]);
    } else if (!given.empty()) {
      settings.reject(key, fmt::format("{} needs four labels: {}", key, order));
    }
  };
  labels("edges", 0, "north, east, south and west");
  labels("corners", 7, "north-west, north-east, south-east and south-west");
  tile.rule.numbered =
      settings.setting("numbered", Flag{}, false,
                       "Makes each copy that symmetry adds the next variant of the tile.");
  return tile;
}

std::vector<TileRule> rules_of(const std::vector<std::pair<std::string, TileSettings>>& tiles,
                               const Legend& legend, const Meanings& meanings) {
  std::map<std::string, std::size_t> places;
  std::vector<std::string> known;
  for (const auto& [name, tile] : tiles) {
    if (!places.try_emplace(lower_case(name), known.size()).second) {
      throw ConfigError(fmt::format("the tile {} is given twice: keep one", name));
    }
    known.push_back(name);
  }
  std::vector<TileRule> rules;
  for (const auto& [name, tile] : tiles) {
    TileRule& rule = rules.emplace_back(tile.rule);
    const std::string& meaning = tile.meaning ? *tile.meaning : name;
    const auto entry = std::find_if(legend.begin(), legend.end(), [&](const Symbol& symbol) {
      return same_name(symbol.key, meaning);
    });
    rule.symbol = entry != legend.end() ? *entry : symbol_for(meanings, meaning);
    rule.symbol.key = name;
    for (std::size_t side = 0; side < 4; ++side) {
      for (const std::string& other : tile.names[side]) {
        const auto place = places.find(lower_case(other));
        if (place == places.end()) {
          throw ConfigError(fmt::format("the tile {} lists {}, which is not among the tiles: {}",
                                        name, other, suggest(other, known)));
        }
        rule.lists[side].push_back(place->second);
      }
    }
  }
  return rules;
}

/// Cells of one meaning run into each other, so two such tiles cannot meet edge to edge.
void keep_edges_apart(const WangSet& set, std::vector<TileRule>& rules) {
  for (std::size_t one = 0; one < rules.size(); ++one) {
    const WangTile& tile = set.tiles[one];
    for (std::size_t side = 0; side < 4; ++side) {
      const auto shows_centre = [&](int place) {
        const int colour = tile.colours[(2 * side + std::size_t(place)) % 8];
        return colour == tile.centre;
      };
      const bool has_sides = tile.colours[2 * side] != 0;
      const bool runs_on = has_sides ? shows_centre(0) : shows_centre(7) || shows_centre(1);
      for (std::size_t other = 0; other < rules.size(); ++other) {
        if (runs_on || set.tiles[other].centre != tile.centre)
          rules[one].lists[side].push_back(other);
      }
    }
  }
}

/// By the format that reads such a tileset.
WangSet read_terrains(const Import& file) {
  const std::string extension = extension_of(file.path);
  const bool is_godots =
      extension == "tres" || extension == "res" || file.path.starts_with("uid://");
  const bool is_described = extension.empty() || extension == "yaml" || extension == "yml";
  const char* name = is_godots ? "tile_set" : is_described ? "terrains" : "tsx";
  if (const Format* format = find_named(file.files.formats, name))
    return std::get<WangSet>(format->read(file));
  throw ConfigError(is_godots ? "only the Godot add-on reads a TileSet: run this config in Godot, "
                                "or name a tileset description or a Tiled .tsx"
                              : "no format that reads such a tileset is registered",
                    Location::in(file.path));
}

std::vector<TileRule> rules_of(const WangSet& set) {
  std::vector<TileRule> rules;
  for (const WangTile& tile : set.tiles) {
    TileRule& rule = rules.emplace_back(TileRule{tile.symbol, tile.probability});
    for (const int colour : tile.colours) rule.labels.push_back(std::to_string(colour));
    // A tile of one colour goes by that colour's name.
    const int last = *std::max_element(tile.colours.begin(), tile.colours.end());
    const auto plain = [&](int colour) { return colour == 0 || colour == last; };
    if (last == 0) {
      rules.pop_back();
    } else if (std::all_of(tile.colours.begin(), tile.colours.end(), plain)) {
      rule.symbol.key = set.colours.at(std::size_t(last - 1));
    }
  }
  if (!set.tiles.empty() && set.tiles.front().centre != 0) keep_edges_apart(set, rules);
  return rules;
}

std::vector<Turn> turns_of(const std::string& symmetry) {
  if (symmetry == "none") return {{}};
  if (symmetry == "mirror") return {{}, {true, 0}};
  if (symmetry == "flip") return {{}, {true, 0}, {false, 2}, {true, 2}};
  std::vector<Turn> turns{{false, 0}, {false, 1}, {false, 2}, {false, 3}};
  if (symmetry == "all") turns.insert(turns.end(), {{true, 0}, {true, 1}, {true, 2}, {true, 3}});
  return turns;
}

using Weights = std::vector<std::pair<std::string, double>>;

Factors factors_of(const Legend& symbols, const Weights& weights) {
  Factors factors(symbols.size(), 1);
  for (const auto& [name, factor] : weights) {
    const std::vector<char> named = symbols_named(symbols, name);
    for (std::size_t i = 0; i < symbols.size(); ++i) factors[i] *= named[i] != 0 ? factor : 1;
  }
  return factors;
}

Model weighed(std::vector<TileRule> tiles, std::span<const Turn> turns, const Weights& weights) {
  Legend symbols;
  for (const TileRule& tile : tiles) symbols.push_back(tile.symbol);
  const Factors factors = factors_of(symbols, weights);
  for (std::size_t i = 0; i < tiles.size(); ++i) tiles[i].weight *= factors[i];
  return arrange(tiles, turns);
}

}  // namespace

std::vector<char> symbols_named(const Legend& symbols, const std::string& name) {
  std::vector<char> named;
  std::vector<std::string> known;
  for (const Symbol& symbol : symbols) {
    // Characters differ by case, and words do not.
    const bool by_key = name.size() == 1 ? symbol.key == name : same_name(symbol.key, name);
    named.push_back(char(by_key || same_name(symbol.tile.name, name)));
    known.push_back(label_of(symbol));
  }
  if (std::count(named.begin(), named.end(), 1) != 0) return named;
  std::sort(known.begin(), known.end());
  known.erase(std::unique(known.begin(), known.end()), known.end());
  throw ConfigError(fmt::format("there is no tile {}: {}", name, suggest(name, known)));
}

std::string label_of(const Symbol& symbol) {
  if (symbol.key.size() > 1 && !symbol.key.starts_with('#')) return symbol.key;
  return symbol.tile.name.empty() ? "\"" + symbol.key + "\"" : symbol.tile.name;
}

std::optional<Model> declare_model(Declaration& declare) {
  const std::size_t problems = declare.problems().size();
  const auto sample =
      declare_grid(declare, declare.files(), {.file = "sample", .layer = "sample_layer"});
  const int side = declare.setting(
      "window", Integer{2, 8, "cells"}, 3,
      "Every square of this side in the map occurs in the sample. A larger one copies more.");
  const bool wrap = declare.setting(
      "wrap", Flag{}, false, "Reads the sample as if it were repeated, so that its edges join.");
  const auto tiles = declare.optional(
      "tiles", MapOf{Group{declare_tile}},
      "In place of a sample: tiles by name, each with the tiles that may lie beside it or with "
      "labels on its edges or corners.");
  const auto wang = declare.optional("wang", FilePath{},
                                     "In place of a sample: a tileset with terrains. It is a Tiled "
                                     ".tsx, a tileset description or, in Godot, a TileSet.");
  const auto wang_set =
      declare.optional("wang_set", Text{},
                       "Which set: in a .tsx its name, and else that of any of its terrains. Left "
                       "out, the first in a .tsx, and else the largest.");
  const std::vector<Turn> turns = turns_of(declare.setting(
      "symmetry", Choice{{"none", "mirror", "flip", "rotate", "all"}}, "none",
      "Also uses the sample or the tiles mirrored left to right, flipped both ways, rotated, or "
      "all of these."));
  const auto given_weights = declare.optional(
      "weights", MapOf{Number{0, 100}},
      "Factors by tile, as in {water: 0.5}: above 1 it grows more common, and 0 bans it.");
  if (declare.problems().size() > problems) return std::nullopt;
  if (int(sample.has_value()) + int(tiles.has_value()) + int(wang.has_value()) != 1) {
    declare.reject("", "give exactly one of sample, rows, tiles and wang");
    return std::nullopt;
  }

  try {
    const Weights weights = given_weights.value_or(Weights{});
    if (sample) check_footprints(*sample, declare.meanings());
    if (sample) return learn(*sample, side, wrap, turns, factors_of(sample->symbols, weights));
    Value given_legend = declare.resolved()["legend"];
    const Legend legend =
        given_legend.is_null() ? Legend{} : LegendSetting{declare.meanings()}.read(given_legend);
    if (tiles) return weighed(rules_of(*tiles, legend, declare.meanings()), turns, weights);
    if (turns.size() > 1) throw ConfigError("symmetry does not turn a Wang set's art: remove it");
    const WangSet set = read_terrains({*wang, declare.files(), legend, wang_set.value_or("")});
    Model model = weighed(rules_of(set), turns, weights);
    model.drawn = set.drawn;
    return model;
  } catch (const ConfigError& error) {
    declare.reject("", error);
  }
  return std::nullopt;
}

}  // namespace mapstage::stages::wfc
