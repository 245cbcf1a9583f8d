// What tiles and layers are. Stages and formats ask this table, and never go by a name.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "mapstage/layers.hpp"

namespace mapstage {

/// How something shows as text.
struct Glyph {
  /// The first character is written. Any of them stands for it in a drawing.
  std::string plain{};
  /// What a terminal shows instead, if anything.
  std::string fancy{};
  /// Colours of the 256-colour palette. With 0, one is chosen by name, or what lies below shows.
  int foreground = 0;
  int background = 0;
};

struct Meaning {
  std::string name;
  /// Ground, way or thing.
  Role role = Role::ground;
  bool blocks = false;
  /// What a road pays to enter it; 0 if that is not stated.
  int cost = 0;
  /// The cells that a thing covers.
  Size size{1, 1};
  /// A door lies between two walls, and nothing is placed on it.
  bool door = false;
  /// The tile layer that it goes on, if that is not the first usual one of its role.
  std::string layer{};
  Glyph glyph{};
};

/// A layer that several stages know by name. It has this role and these sources whichever stage
/// makes it, and whatever the config renames it to.
struct UsualLayer {
  LayerSpec spec;
  /// For its points.
  Glyph glyph{};
};

/// The highest cost of a cell.
inline constexpr int max_cell_cost = 1000;

class Meanings {
 public:
  /// In any letter case. Null for a meaning that nobody declared.
  const Meaning* find(std::string_view name) const;
  /// Where two have the same glyph, it stands for the earlier one.
  const std::vector<Meaning>& all() const { return meanings_; }
  /// Takes the place of any meaning of that name.
  void add(Meaning meaning);

  bool has_costs() const;
  /// The longest side of any meaning's footprint.
  int largest_side() const;

  /// What the stage that put the tile said, or else what its meaning says.
  bool blocks(const Tile& tile) const;
  bool is_door(const Tile& tile) const;
  /// The role of the tile's meaning; `other` if nobody declared that.
  Role role_of(const Tile& tile) const;
  /// The tile layer that a way or a thing goes on. Empty for ground.
  std::string layer_of(const Meaning& meaning) const;

  const std::vector<UsualLayer>& usual_layers() const { return layers_; }
  /// Null if no layer of this name and kind is usual.
  const UsualLayer* usual_layer(std::string_view name, Kind kind) const;
  /// The usual layer, or else one with no role. A mask that is named after a role has that role.
  LayerSpec spec_of(std::string_view name, Kind kind) const;

  // Both read a table of names. A key that is left out keeps its value. They rewrite the table in
  // canonical form, or throw ConfigError.
  void read(Value& meanings);
  void read_usual_layers(Value& layers);

  /// The JSON Schema of what `read` takes.
  static Value schema();

 private:
  std::vector<Meaning> meanings_;
  std::vector<UsualLayer> layers_;
};

/// The keys that `Meanings::read` turns back into this meaning.
Value keys_of(const Meaning& meaning);

}  // namespace mapstage
