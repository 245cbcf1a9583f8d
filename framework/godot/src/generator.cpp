#include "generator.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "convert.hpp"
#include "engine_files.hpp"
#include "engine_formats.hpp"
#include "form.hpp"
#include "kept_cells.hpp"
#include "mapstage/names.hpp"
#include "mapstage/plugins.hpp"
#include "mapstage/tileset_files.hpp"
#include "mapstage/warnings.hpp"
#include "mapstage/yaml.hpp"
#include "misfits.hpp"
#include "picked_tiles.hpp"
#include "script_stage.hpp"

namespace mapstage::godot {
namespace {

void apply_override(const Variant& key, const Variant& value, Config& config) {
  const std::string origin = fmt::format("overrides[\"{}\"]", key.text());
  const bool is_yaml = value.type() == type_of<std::string>();
  config.set(key.text(), is_yaml ? parse_yaml_argument(value.text(), origin)
                                 : to_value(value, Location::in(origin)));
}

/// Returns false in place of a ConfigError.
bool tolerantly(const std::function<void()>& work) {
  try {
    work();
    return true;
  } catch (const ConfigError&) {
    return false;
  }
}

Variant texts_of(const std::vector<std::string>& texts) {
  return to_variant(Value::List(texts.begin(), texts.end()));
}

}  // namespace

Generator::Generator() {
  const auto resource = [this](const std::string& path) {
    paths_.insert(path);
    if (awaits(path)) throw ConfigError(path + " is not loaded yet");
    return resources_[path];
  };
  add_engine_formats(registry_,
                     {resource, [this] { return drawing_art_ ? &*drawing_art_ : nullptr; }});
}

void Generator::add_stage(const std::string& name, const Variant& declared, const Variant& run) {
  registry_.add(script_stage(name, declared, run));
}

void Generator::load_plugin(const std::string& path) {
  // The system cannot load a library from inside an exported game's pack.
  const std::string name = utf8_path(native_path(path).filename());
  const std::string real =
      is_packed(path) ? cached_file(name, read_engine_file(path, 1024 * mebibyte)) : path;
  mapstage::load_plugin(registry_, system_path(real));
}

void Generator::pick_tiles(const Variant& picks) {
  picks_ = to_value(picks, Location::in("picked_tiles"));
}

void Generator::keep(const Variant& kept, const Variant& painted) {
  kept_ = kept;
  painted_ = painted;
}

void Generator::configure(const std::string& config, const Variant& overrides,
                          const Variant& places, const Variant& tile_set,
                          const std::string& description, const Variant& layer_tile_sets) {
  Config asked = load_config(config.empty() ? default_config : config, files());
  overrides.call("keys").for_each(
      [&](const Variant& key) { apply_override(key, overrides[key], asked); });
  const std::string art_file = description.empty() ? asked.tileset() : description;
  Arts arts{main_art(tile_set, art_file)};
  std::vector<std::string> unkept;
  add_kept_cells(arts.main, asked, unkept);
  drawing_art_ = arts.main;
  if (places) key_points_.apply(places, shown_layout(asked, arts.main), asked);
  pipeline_.emplace(asked, registry_);
  add_layer_arts(layer_tile_sets, arts);
  arts_ = std::make_shared<const Arts>(std::move(arts));
  // A TileSet of the user's takes the place of any Tiled tileset.
  warnings_ = warnings_of(*pipeline_, registry_,
                          {.tileset = arts_->main.made ? art_file : "", .files = files()});
  warnings_.insert(warnings_.end(), unkept.begin(), unkept.end());
  find_misfits();
  layer_kinds_ = Variant::dictionary();
  for_each_bottom_up(pipeline_->layers(), [this](const LayerSpec& layer) {
    layer_kinds_.set(layer.name, kind_name(layer.kind));
  });
  layer_kinds_.call("make_read_only");
}

const Art& Generator::main_art(const Variant& tile_set, const std::string& description) {
  if (!read_art_ || read_art_->description != description) {
    std::set<std::string> paths;
    const FileReader noted = [&, read = files()](const std::string& path, std::size_t limit) {
      if (!path.starts_with("builtin://")) paths.insert(path);
      return read(path, limit);
    };
    Art art = art_with_picks(picks_, tile_set, description, noted, tile_sets());
    read_art_ = std::make_shared<const ReadArt>(ReadArt{std::move(art), description, paths});
  }
  paths_.insert(read_art_->paths.begin(), read_art_->paths.end());
  return read_art_->art;
}

Layout Generator::shown_layout(const Config& config, const Art& art) {
  Layout layout = art.layout;
  if (!art.made) return layout;
  // A config that is in error is reported when it is built with its markers.
  tolerantly([&] {
    const Pipeline unmarked(config, registry_);
    MapContext blank(Frame{{1, 1}, 1, {0, 0, 1, 1}});
    for (const LayerSpec& layer : unmarked.layers()) blank.add(layer);
    unmarked.put_first_rows(blank);
    layout = Layout(art_for(blank, {art.tileset, files()}).tileset->projection());
  });
  return layout;
}

void Generator::add_kept_cells(const Art& art, Config& config, std::vector<std::string>& warnings) {
  if (!kept_ && !painted_) return;
  Meanings meanings = registry_.meanings();
  if (Value own = config.options["meanings"]; !own.is_null())
    tolerantly([&] { meanings.read(own); });
  Value& keep = config.options.at("keep");
  if (keep.is_null()) keep = Value::List{};
  // Anything but a list is the config's mistake, which the pipeline reports.
  if (auto* entries = keep.get<Value::List>()) {
    std::ranges::move(kept_entries(kept_), std::back_inserter(*entries));
    std::ranges::move(painted_entries(painted_, art, meanings, warnings),
                      std::back_inserter(*entries));
  }
}

void Generator::add_layer_arts(const Variant& layer_tile_sets, Arts& arts) {
  std::vector<std::string> known;
  for (const LayerSpec& layer : pipeline_->layers()) {
    if (layer.kind == Kind::tiles) known.push_back(layer.name);
  }
  layer_tile_sets.call("keys").for_each([&](const Variant& key) {
    const std::string name = key.text();
    const Location where = Location::in("layer_tile_sets");
    if (!layer_tile_sets[key]) return;
    if (std::ranges::count(known, name) == 0) {
      throw ConfigError(fmt::format("the map has no tile layer {}: {}", name, suggest(name, known)),
                        where);
    }
    arts.by_layer.emplace(name, Art::from(layer_tile_sets[key], "", files(), tile_sets()));
  });
}

void Generator::find_misfits() {
  if (arts_->main.made && arts_->by_layer.empty()) return;
  const Meanings meanings = config_meanings(*pipeline_, registry_);
  misfits_.merge(misfits_of(arts_->main, meanings));
  for (const auto& [layer, art] : arts_->by_layer) misfits_.merge(misfits_of(art, meanings));
  for (const std::string& word : config_words(*pipeline_)) warn_of(word);
}

void Generator::warn_of(const std::string& meaning) {
  while (auto misfit = misfits_.extract(lower_case(meaning))) {
    if (std::ranges::count(warnings_, misfit.mapped()) == 0)
      warnings_.emplace_back(misfit.mapped());
  }
}

Variant Generator::get_warnings() const {
  std::vector<std::string> all = warnings_;
  all.insert(all.end(), misses_.begin(), misses_.end());
  return texts_of(all);
}

Variant Generator::get_form(const std::string& config, const Variant& overrides,
                            const Variant& known) {
  const Config base = load_config(config.empty() ? default_config : config, files());
  Config given = base;
  Value::List strays;
  overrides.call("keys").for_each([&](const Variant& key) {
    if (!tolerantly([&] { apply_override(key, overrides[key], given); }))
      strays.emplace_back(key.text());
  });
  const auto is_known = [&](const std::string& stamp) { return bool(known.call("has", stamp)); };
  return to_variant(
      Value::Table{{"sections", form_of(base, given, registry_, is_known)}, {"strays", strays}});
}

Variant Generator::get_stage_types() const {
  Value::Table types;
  for (const StageType& type : registry_.stages()) {
    const Description description = type.describe(registry_.meanings());
    Value::List writes;
    for (const LayerUse& use : description.layers) {
      if (use.writes() && !use.is_optional() && use.kind != Kind::mask)
        writes.emplace_back(use.name);
    }
    const std::vector<std::string> keys = names_of(description.settings["properties"].entries());
    types.push_back({type.name, Value::Table{{"starts_map", description.starts_map},
                                             {"writes", writes},
                                             {"keys", Value::List(keys.begin(), keys.end())}}});
  }
  return to_variant(types);
}

Variant Generator::get_builtin_configs() const { return texts_of(builtin_configs()); }

Variant Generator::get_meanings(const std::string& seed) {
  const MapContext map = pipeline().run(Seed::parse(seed));
  return meanings_of(map, *arts_of(map));
}

Variant Generator::get_locked(const std::string& seed, Rect cells) const {
  return locked_entries(pipeline().run(Seed::parse(seed)), cells);
}

Variant Generator::get_tile_set(const std::string& layer) const {
  return arts_ ? arts_->of(layer).tile_set : Variant();
}

bool Generator::is_small() const {
  constexpr int most_cells = 200 * 200;
  return pipeline().frame().area().area() <= most_cells && pipeline().requirements().empty();
}

Variant Generator::get_files() const {
  return to_variant(Value::List(paths_.begin(), paths_.end()));
}

Variant Generator::get_dependencies(const std::string& path) {
  // A file that is in error here may be right with the stages and overrides of its node, and it
  // has named its files by then.
  Value document;
  tolerantly([&] { document = parse_yaml(read_engine_file(path, max_yaml_bytes), path); });
  const Value::List& stages = document["stages"].items();
  const bool has_stages = !stages.empty() && stages.front().find("use") != nullptr;
  std::string description = document.find("tiles") || document.find("tsx") ? path : "";
  paths_.clear();
  if (has_stages || document.find("extends")) {
    Config config;
    if (!tolerantly([&] { config = load_config(path, files()); })) paths_.clear();
    tolerantly([&] { description = config.tileset(); });
    tolerantly([&] { static_cast<void>(Pipeline(config, registry_)); });
  }
  if (!description.empty()) tolerantly([&] { load_tileset(description, files()); });
  return get_files();
}

const Pipeline& Generator::pipeline() const {
  if (!pipeline_) throw ConfigError("the generator has no config");
  return *pipeline_;
}

std::shared_ptr<const Arts> Generator::arts_of(const MapContext& map) {
  const Art& own = read_art_->art;
  if (const std::uint64_t key = own.made ? art_key(map) : 0; key != art_key_) {
    const MapArt whole = art_for(map, {own.tileset, files()});
    arts_ = std::make_shared<const Arts>(Arts{
        whole.tileset == own.tileset ? own : Art::drawn_from(whole, tile_sets()), arts_->by_layer});
    art_key_ = key;
  }
  // Only now is the layout known, since a loaded map may bring its own.
  for (const auto& [layer, art] : arts_->by_layer) {
    if (art.layout == arts_->main.layout) continue;
    throw ConfigError(fmt::format("the TileSet of {} differs from the map's own in tile shape, "
                                  "layout or size: make them alike",
                                  layer),
                      Location::in("layer_tile_sets"));
  }
  misses_ = key_points_.misses(pipeline(), map);
  // A drawing or a plugin may use a meaning that the config does not name.
  for (const Layer& layer : map.layers()) {
    const auto* tiles = std::get_if<Tiles>(&layer.data);
    if (!tiles || misfits_.empty()) continue;
    for (const Tile& tile : tiles->legend()) warn_of(tile.name);
  }
  return arts_;
}

FileReader Generator::files() {
  return with_builtin_files([this](const std::string& named, std::size_t limit) {
    const std::string path = path_of_uid(named);
    paths_.insert(path);
    return read_engine_file(path, limit);
  });
}

bool Generator::awaits(const std::string& path) {
  if (resources_.call("has", path) || !Variant::singleton("ResourceLoader").call("exists", path))
    return false;
  wanted_ = path;
  return true;
}

TileSetLoader Generator::tile_sets() {
  return [this](const std::string& path) {
    if (awaits(path)) throw std::runtime_error(path + " is not loaded yet");
    Variant resource = resources_[path];
    if (!resource || !resource.call("is_class", "TileSet"))
      throw ConfigError("there is no TileSet at " + path);
    return resource;
  };
}

Class generator_class() {
  return {.name = "MapstageGenerator",
          .make = make_instance<Generator>,
          .methods = {
              method("add_stage", &Generator::add_stage),
              method("load_plugin", &Generator::load_plugin),
              method("use_resources", &Generator::use_resources),
              method("take_wanted_resource", &Generator::take_wanted_resource),
              method("pick_tiles", &Generator::pick_tiles),
              method("take_art_of", &Generator::take_art_of),
              method("keep", &Generator::keep),
              method("configure", &Generator::configure),
              method("has_seed", &Generator::has_seed),
              method("get_warnings", &Generator::get_warnings),
              method("get_files", &Generator::get_files),
              method("get_dependencies", &Generator::get_dependencies),
              method("get_form", &Generator::get_form),
              method("get_stage_types", &Generator::get_stage_types),
              method("get_builtin_configs", &Generator::get_builtin_configs),
              method("get_meanings", &Generator::get_meanings),
              method("get_locked", &Generator::get_locked),
              method("get_tile_set", &Generator::get_tile_set),
              method("is_small", &Generator::is_small),
              method("get_layer_kinds", &Generator::get_layer_kinds),
          }};
}

}  // namespace mapstage::godot
