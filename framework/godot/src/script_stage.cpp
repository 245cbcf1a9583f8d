#include "script_stage.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "convert.hpp"
#include "mapstage/names.hpp"
#include "mapstage/placing.hpp"
#include "mapstage/selection.hpp"
#include "mapstage/shapes.hpp"

namespace mapstage::godot {
namespace {

constexpr const char* run_class_name = "MapstageRun";

/// What a stage has claimed of the map.
struct Claims {
  std::vector<LayerUse> layers;
  std::optional<Ground::Layers> ground;
  /// By the name of the setting.
  std::map<std::string, Selection> selections;
};

class ScriptRun final : public Instance {
 public:
  /// A script may keep this object after its turn, and is then refused.
  void begin(Run& run, const Claims& claims) {
    run_ = &run;
    claims_ = &claims;
    if (claims.ground) ground_.emplace(run, *claims.ground);
    for (const auto& [key, selection] : claims.selections)
      selection.narrow(run, selected_[key] = playing_area(run.frame()));
  }
  void end() { run_ = nullptr; }

  Rect get_area() const { return run().frame().area(); }
  Rect get_bounds() const { return run().frame().bounds; }
  Rect get_wanted() const { return run().wanted(); }
  void fail(const std::string& cause) { record_error(cause); }

  void draw_at(Cell cell) { at_cell_ = run().random_at(cell); }
  double random_float() { return random().fraction(); }
  std::int64_t random_int(std::int64_t low, std::int64_t high) {
    if (low > high || std::uint64_t(high) - std::uint64_t(low) >= UINT32_MAX) {
      throw ConfigError(
          fmt::format("random_int({}, {}) needs low <= high, less than 2^32 - 1 apart", low, high));
    }
    return low + random().below(high - low + 1);
  }

  Variant get_layer(const std::string& name) const { return to_variant(layer(name, false)); }
  Variant get_cell(const std::string& name, Cell cell) const {
    return cell_of(layer(name, false), cell);
  }

  Variant get_selection(const std::string& key) const { return to_variant(selected(key).cells()); }
  bool is_selected(const std::string& key, Cell cell) const { return selected(key).test(cell); }

  void set_tile(const std::string& name, Cell cell, const std::string& meaning, int variant) const {
    if (variant < 0)
      throw ConfigError(fmt::format("variants count from 0, so {} is none", variant));
    auto& tiles = writable<Tiles>(name);
    tiles.set(cell, meaning.empty() ? no_tile : tiles.id(meaning, variant));
  }
  void set_mask(const std::string& name, Cell cell, bool on) const {
    writable<Mask>(name).set(cell, on);
  }
  void set_field(const std::string& name, Cell cell, int value) const {
    writable<Field>(name).set(cell, value);
  }

  void add_point(const std::string& name, Cell cell, const Variant& properties) const {
    writable<Points>(name).push_back({within_bounds(cell), to_value(properties).entries()});
  }
  void add_path(const std::string& name, const Variant& cells) const {
    std::vector<Cell> path;
    cells.for_each([&](const Variant& cell) { path.push_back(within_bounds(cell.as<Cell>())); });
    writable<Paths>(name).add(path);
  }
  void add_region(const std::string& name, Rect rect, const Variant& properties) const {
    writable<Regions>(name).push_back({rect, to_value(properties).entries()});
  }
  void add_record(const std::string& name, const Variant& row) const {
    writable<Records>(name).push_back(to_value(row).entries());
  }

  bool place(Cell cell, bool blocks) {
    run();
    if (!ground_) throw ConfigError("place() needs places_things() in _declare()");
    return ground_->place(cell, blocks);
  }

 private:
  Run& run() const {
    if (!run_) throw ConfigError("a stage can use the map only while its _run() is running");
    return *run_;
  }

  Random& random() {
    Run& turn = run();
    if (at_cell_) return *at_cell_;
    // Every window would get the same numbers, and use them for other cells.
    if (turn.frame().endless)
      throw ConfigError("in an endless world, call draw_at(cell) before drawing a random number");
    return turn.random();
  }

  const Mask& selected(const std::string& key) const {
    run();
    const auto found = selected_.find(key);
    if (found != selected_.end()) return found->second;
    throw ConfigError(fmt::format("{} is no selection: call selects() in _declare()", key));
  }

  Cell within_bounds(Cell cell) const {
    if (!get_bounds().contains(cell)) throw_outside(cell, get_bounds());
    return cell;
  }

  Layer& layer(const std::string& name, bool to_write) const {
    const Run& turn = run();
    for (const LayerUse& use : claims_->layers) {
      if (use.name == name && use.slot && (use.writes() || !to_write)) return turn.layer(*use.slot);
    }
    throw ConfigError(
        fmt::format("it uses the layer {} without declaring that: call {} in _declare()", name,
                    to_write ? "creates(), changes() or adds_to()" : "reads()"));
  }

  template <class T>
  T& writable(const std::string& name) const {
    Layer& found = layer(name, true);
    if (T* data = std::get_if<T>(&found.data)) return *data;
    throw ConfigError(fmt::format("the layer {} is of the kind {}, not {}", name,
                                  kind_name(found.kind()), kind_name(kind_of<T>())));
  }

  Run* run_ = nullptr;
  const Claims* claims_ = nullptr;
  std::optional<Ground> ground_;
  std::optional<Random> at_cell_;
  std::map<std::string, Mask> selected_;
};

constexpr const char* setting_help = "A setting of the script.";

Selection selection_of(Declaration& declaration, const Value& setting) {
  const std::string key = setting["name"].text();
  const Value fallback = setting["default"].is_null() ? Value("true") : setting["default"];
  return {
      declaration, key,
      declaration.setting(key, SelectionSetting{declaration.blueprint()}, fallback, setting_help)};
}

void declare_setting(Declaration& declaration, const Value& setting) {
  const auto as = [&](const auto& type) {
    declaration.setting(setting["name"].text(), type, setting["default"], setting_help);
  };
  const auto limit = [&](std::string_view key) { return std::get<double>(setting[key].data); };
  const auto whole = [&] {
    return Integer{int(std::max<double>(limit("min"), INT32_MIN)),
                   int(std::min<double>(limit("max"), INT32_MAX))};
  };
  const std::string type = setting["type"].text();
  if (type == "flag") return as(Flag{});
  if (type == "integer") return as(whole());
  if (type == "number") return as(Number{limit("min"), limit("max")});
  if (type == "pair") return as(Pair{whole()});
  if (type == "texts") return as(ListOf{Text{}});
  if (type == "text") return as(Text{});
  Choice choice;
  for (const Value& word : setting["words"].items()) choice.words.push_back(word.text());
  as(choice);
}

class ScriptStage final : public Stage {
 public:
  ScriptStage(Declaration& declaration, const Value& declared, Variant run)
      : Stage(declaration), run_(std::move(run)) {
    for (const Value& setting : declared["settings"].items()) {
      if (setting["type"].text() == "selection") {
        claims_.selections.emplace(setting["name"].text(), selection_of(declaration, setting));
      } else {
        declare_setting(declaration, setting);
      }
    }
    for (Value layer : declared["layers"].items()) {
      const Kind kind = OneOf<Kind>{kind_names}.read(layer.at("kind"));
      declaration.use(layer["name"].text(), kind,
                      OneOf<Access>{access_names}.read(layer.at("access")));
    }
    if (std::get<bool>(declared["places"].data)) claims_.ground.emplace(declaration);
    if (Value reach = declared["reach"]; !reach.is_null())
      declaration.reaches(Integer{0, max_world_reach}.read(reach));
    claims_.layers = declaration.uses();
    settings_ = declaration.resolved();
  }

  void run(Run& run) const override {
    const Variant object = Variant::instantiate(run_class_name);
    auto& turn = Instance::of<ScriptRun>(object);
    turn.begin(run, claims_);
    const Variant finished = run_.call("call", to_variant(settings_), object);
    turn.end();
    if (const std::string error = turn.take_error(); !error.empty()) run.fail(error);
    // A script error ends the function quietly, and would leave half a map.
    if (!finished)
      run.fail("its _run() did not return true: look for a script error in Godot's output");
  }

 private:
  Variant run_;
  Value settings_;
  Claims claims_;
};

}  // namespace

StageType script_stage(const std::string& name, const Variant& declared, const Variant& run) {
  return {{name, 1, "A stage in GDScript."},
          [plan = to_value(declared), run](Declaration& declaration) {
            return std::make_unique<ScriptStage>(declaration, plan, run);
          }};
}

Class script_run_class() {
  return {.name = run_class_name,
          .make = make_instance<ScriptRun>,
          .methods = {
              method("get_area", &ScriptRun::get_area),
              method("get_bounds", &ScriptRun::get_bounds),
              method("get_wanted", &ScriptRun::get_wanted),
              method("draw_at", &ScriptRun::draw_at),
              method("fail", &ScriptRun::fail),
              method("random_float", &ScriptRun::random_float),
              method("random_int", &ScriptRun::random_int),
              method("get_layer", &ScriptRun::get_layer),
              method("get_cell", &ScriptRun::get_cell),
              method("get_selection", &ScriptRun::get_selection),
              method("is_selected", &ScriptRun::is_selected),
              method("set_tile", &ScriptRun::set_tile),
              method("set_mask", &ScriptRun::set_mask),
              method("set_field", &ScriptRun::set_field),
              method("add_point", &ScriptRun::add_point),
              method("add_path", &ScriptRun::add_path),
              method("add_region", &ScriptRun::add_region),
              method("add_record", &ScriptRun::add_record),
              method("place", &ScriptRun::place),
          }};
}

}  // namespace mapstage::godot
