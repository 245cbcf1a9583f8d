// MapstageGenerator: a checked pipeline and its art, which make any number of maps.
#pragma once

#include <optional>
#include <set>
#include <utility>

#include "art.hpp"
#include "binding/classes.hpp"
#include "key_points.hpp"
#include "mapstage/mapstage.hpp"

namespace mapstage::godot {

/// For one thread at a time. Add stages and plugins, and then configure it, once.
class Generator final : public Instance {
 public:
  Generator();

  void add_stage(const std::string& name, const Variant& declared, const Variant& run);
  void load_plugin(const std::string& path);

  /// It loads no resource itself. It looks in this Dictionary by path, and otherwise fails with the
  /// path left for `take_wanted_resource`, to be tried again.
  void use_resources(const Variant& resources) { resources_ = resources; }
  std::string take_wanted_resource() { return std::exchange(wanted_, {}); }

  /// Entries for the `tiles` of the tileset description. Give them before `configure`.
  void pick_tiles(const Variant& picks);

  /// Adds to the config's `keep`: see kept_cells.hpp. Give them before `configure`.
  void keep(const Variant& kept, const Variant& painted);

  /// Spares `configure` reading the art, if an earlier generator had the same description. It must
  /// have had the same TileSet and picks, and they and their files must be unchanged.
  void take_art_of(const Variant& earlier) { read_art_ = of<Generator>(earlier).read_art_; }

  /// `overrides` maps "ID.KEY" to values, and `places` maps the key points of the `parameters`
  /// stage to pixels. `description` replaces the config's `tileset:` unless it is empty.
  /// `layer_tile_sets` maps the names of layers to TileSets of their own.
  void configure(const std::string& config, const Variant& overrides, const Variant& places,
                 const Variant& tile_set, const std::string& description,
                 const Variant& layer_tile_sets);
  bool has_seed() const { return pipeline().seed().has_value(); }
  /// What is amiss with the config, and with the art of the tiles that the config names or that a
  /// map has had.
  Variant get_warnings() const;

  /// The paths that were read, or sought, for the config and the art.
  Variant get_files() const;
  /// The paths that a config or a tileset description needs, with its own; none for other files.
  Variant get_dependencies(const std::string& path);

  // For the editor. The first three need no `configure`.

  /// The "sections" of `form_of`, given a Dictionary whose keys are the stamps that are `known`,
  /// and "strays": the overrides that cannot be applied.
  Variant get_form(const std::string& config, const Variant& overrides, const Variant& known);
  /// By name, whether a stage "starts_map", the layers but masks that it "writes", and its "keys".
  Variant get_stage_types() const;
  Variant get_builtin_configs() const;
  /// `meanings_of` the map of this seed, which is made even if its art is incomplete.
  Variant get_meanings(const std::string& seed);
  /// The `locked_entries` of the map of this seed.
  Variant get_locked(const std::string& seed, Rect cells) const;
  /// A read-only Dictionary from each layer's name to its kind, in the map's order.
  Variant get_layer_kinds() const { return layer_kinds_; }
  Variant get_tile_set(const std::string& layer) const;
  /// Whether a map should take no longer than a frame or two.
  bool is_small() const;

  /// Throws ConfigError unless it is configured.
  const Pipeline& pipeline() const;
  const Registry& registry() const { return registry_; }
  std::shared_ptr<const Arts> arts_of(const MapContext& map);

 private:
  struct ReadArt {
    Art art;
    std::string description;
    std::set<std::string> paths;
  };

  const Art& main_art(const Variant& tile_set, const std::string& description);
  /// A TileSet that we make has the cells of the config's drawings from Tiled, if there are any.
  Layout shown_layout(const Config& config, const Art& art);
  void add_kept_cells(const Art& art, Config& config, std::vector<std::string>& warnings);
  void add_layer_arts(const Variant& layer_tile_sets, Arts& arts);
  void find_misfits();
  /// Moves the misfits of a meaning to the warnings.
  void warn_of(const std::string& meaning);
  FileReader files();
  TileSetLoader tile_sets();
  /// Whether a resource is still to be loaded, in which case it becomes the wanted one.
  bool awaits(const std::string& path);

  Registry registry_ = builtin_registry();
  std::optional<Pipeline> pipeline_;
  Variant layer_kinds_;
  std::shared_ptr<const Arts> arts_;
  /// By meaning, those that are not yet among `warnings_`.
  std::multimap<std::string, std::string> misfits_;
  std::vector<std::string> warnings_;
  /// That of the map whose colours and tiles from Tiled `arts_` has.
  std::uint64_t art_key_ = 0;
  Value picks_;
  std::shared_ptr<const ReadArt> read_art_;
  Variant kept_;
  Variant painted_;
  KeyPoints key_points_;
  /// Those of the last map.
  std::vector<std::string> misses_;
  std::set<std::string> paths_;
  Variant resources_ = Variant::dictionary();
  std::string wanted_;
  /// The node's own, by which the tiles of a scene are read.
  std::optional<Art> drawing_art_;
};

Class generator_class();

}  // namespace mapstage::godot
