// What the solver's patterns stand for, and the two ways to come by them.
#pragma once

#include <algorithm>

#include "mapstage/grid_file.hpp"
#include "wfc/support/rules.hpp"

namespace mapstage::stages::wfc {

inline constexpr std::array<std::string_view, 4> side_names{"north", "east", "south", "west"};

/// A square of indexes into a model's symbols, row by row.
using Window = std::u16string;

struct Model {
  Legend symbols;
  /// The side of a window: 1 in the tiled model.
  int side = 1;
  /// One for each pattern.
  std::vector<Window> windows;
  std::vector<double> weights;
  Rules rules;
  /// The art of symbols that were drawn in Tiled.
  Records drawn;
  /// For each symbol, how common it is in the sample or the tiles as they were given.
  std::vector<double> shares{};
  /// Those of a sample with layers.
  Stacks stacks{};
  /// Whether it holds every quarter turn of its patterns.
  bool is_rotated = false;
};

/// Quarter turns clockwise, after mirroring left to right or not.
struct Turn {
  bool mirrored = false;
  int quarters = 0;
};

inline bool rotates(std::span<const Turn> turns) {
  return std::ranges::count(turns, 1, &Turn::quarters) > 0;
}

/// A factor for each symbol's weight. 0 bans the symbol.
using Factors = std::vector<double>;

/// The overlapping model: every window of the sample, as often as it occurs. Throws ConfigError.
Model learn(const Grid& sample, int side, bool wrap, std::span<const Turn> turns,
            const Factors& factors);

/// Lets two of the model's windows be neighbours wherever they agree on the cells they share.
Rules overlap_rules(const Model& model);

/// A tile of the tiled model.
struct TileRule {
  Symbol symbol;
  double weight = 1;
  /// What its edges and corners show, clockwise from the north edge. Empty if it does not say.
  std::vector<std::string> labels{};
  /// For each side, the tiles (by their place in the list) that it says may lie there.
  std::array<std::vector<std::size_t>, 4> lists{};
  /// Whether each turned copy is the next variant of its meaning.
  bool numbered = false;
};

/// The tiled model. Two tiles fit if their labels agree, where both have labels, and if one lists
/// the other, where either has lists. Throws ConfigError.
Model arrange(const std::vector<TileRule>& tiles, std::span<const Turn> turns);

/// For each symbol, whether `name` is its key or its meaning. Throws ConfigError if it is none's.
std::vector<char> symbols_named(const Legend& symbols, const std::string& name);

/// What messages call a symbol.
std::string label_of(const Symbol& symbol);

/// Declares the settings of both models. Empty after a problem, which is recorded.
std::optional<Model> declare_model(Declaration& declare);

}  // namespace mapstage::stages::wfc
