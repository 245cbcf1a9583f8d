// From a declaration as plain data to a stage or a metric.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "claims.hpp"
#include "mapstage/names.hpp"
#include "mapstage/router.hpp"
#include "mapstage/waypoints.hpp"

namespace mapstage {
namespace {

/// Any value, which another type reads later.
struct Anything {
  static Value schema() { return Value::Table{}; }
  static Value read(Value& value) { return value; }
};

struct DeclaredSetting {
  std::string name;
  std::string type;
  std::string help;
  Value fallback;
  double min = 0;
  double max = 0;
  std::vector<std::string> words;
};

struct DeclaredLayer {
  std::string name;
  Kind kind = Kind::tiles;
  Access access = Access::reads;
  std::optional<Role> role{};
};

struct Declared {
  About about;
  std::vector<DeclaredSetting> settings;
  std::vector<DeclaredLayer> layers;
  bool places = false;
  bool road = false;
  std::optional<int> reach;
};

DeclaredSetting read_setting(Settings& keys) {
  constexpr double unlimited = 1e15;
  const Number any{-unlimited, unlimited};
  const Choice types{
      {"flag", "integer", "number", "pair", "text", "texts", "choice", "selection", "tile"}};
  DeclaredSetting setting{keys.required("name", Text{}, "").value_or(""),
                          keys.required("type", types, "").value_or(""),
                          keys.setting("help", Text{}, "A setting of the script.", ""),
                          keys.optional("default", Anything{}, "").value_or(Value()),
                          keys.setting("min", any, -unlimited, ""),
                          keys.setting("max", any, unlimited, ""),
                          keys.setting("words", ListOf{Text{}}, Value::List{}, "")};
  if (setting.min > setting.max) keys.reject("min", setting.name + ": min is above max");
  if (setting.type == "choice" && setting.words.empty())
    keys.reject("words", setting.name + ": a choice needs words");
  return setting;
}

DeclaredLayer read_layer(Settings& keys) {
  return {keys.required("name", Text{}, "").value_or(""),
          keys.required("kind", OneOf<Kind>{kind_names}, "").value_or(Kind::tiles),
          keys.setting("access", OneOf<Access>{access_names}, "reads", ""),
          keys.optional("role", OneOf<Role>{role_names}, "")};
}

/// A selection is read as a mask, so it shares its name with no layer either.
void check_names(const Declared& declared, Settings& keys) {
  std::set<std::string> settings;
  for (const DeclaredSetting& setting : declared.settings) {
    const std::string& name = setting.name;
    if (!settings.insert(name).second)
      keys.reject("settings", fmt::format("the setting {} is declared twice", name));
    const bool is_layer = std::ranges::count(declared.layers, name, &DeclaredLayer::name) > 0 ||
                          (declared.road && name == "open");
    if (setting.type == "selection" && is_layer)
      keys.reject("settings", fmt::format("the selection {} has a layer's name: change it", name));
  }
}

Declared read_stage(const Value& declaration) {
  Settings keys(declaration);
  Declared declared{{keys.required("name", Text{}, "").value_or(""),
                     keys.setting("revision", Integer{1, 1'000'000}, 1, ""),
                     keys.setting("summary", Text{}, "A stage of your own.", "")},
                    keys.setting("settings", ListOf{Group{read_setting}}, Value::List{}, ""),
                    keys.setting("layers", ListOf{Group{read_layer}}, Value::List{}, ""),
                    keys.setting("places", Flag{}, false, ""),
                    keys.setting("road", Flag{}, false, ""),
                    keys.optional("reach", Integer{0, max_world_reach}, "")};
  if (declared.road && declared.reach)
    keys.reject("reach", "a road generator works in an endless world as it is: leave reach out");
  if (keys.ok()) check_names(declared, keys);
  keys.check();
  return declared;
}

class ScriptedStage final : public Stage {
 public:
  ScriptedStage(Declaration& declaration, const Declared& declared,
                std::function<void(Turn&)> callback)
      : Stage(declaration), callback_(std::move(callback)) {
    // Selections must not see the stage's own layers, which its tiles may create.
    for (const bool tiles : {false, true}) {
      for (const DeclaredSetting& setting : declared.settings) {
        if ((setting.type == "tile") == tiles) declare_setting(setting);
      }
    }
    for (const auto& [name, kind, access, role] : declared.layers)
      declaration.use(name, kind, access, role);
    if (declared.places && !claims_.ground) claims_.ground.emplace(declaration);
    if (declared.road) claims_.road.emplace(declaration);
    if (declared.reach) declaration.reaches(*declared.reach);
    claims_.layers = declaration.uses();
    claims_.settings = declaration.resolved();
  }

  void run(Run& run) const override {
    Turn turn(run, claims_);
    if (!claims_.road) return callback_(turn);
    Road road(run, *claims_.road);
    Router router(road);
    lead_through_waypoints(road, [&](Cell to) {
      turn.start_leg(road, router, to);
      callback_(turn);
      return turn.leg().is_laid;
    });
  }

 private:
  void declare_setting(const DeclaredSetting& setting) {
    const auto as = [&](const auto& type, const Value& usual = {}) {
      const Value& fallback = setting.fallback.is_null() ? usual : setting.fallback;
      return declare().setting(setting.name, type, fallback, setting.help);
    };
    const auto whole = [](double limit) {
      return int(std::clamp<double>(limit, INT32_MIN, INT32_MAX));
    };
    const Integer integer{whole(setting.min), whole(setting.max)};
    const std::string& type = setting.type;
    if (type == "flag") as(Flag{});
    if (type == "integer") as(integer);
    if (type == "number") as(Number{setting.min, setting.max});
    if (type == "pair") as(Pair{integer});
    if (type == "text") as(Text{});
    if (type == "texts") as(ListOf{Text{}});
    if (type == "choice") as(Choice{setting.words});
    if (type == "tile") declare_brush(setting.name, as(Text{}, setting.name));
    if (type != "selection") return;
    Expression test = as(SelectionSetting{declare().blueprint()}, "true");
    claims_.selections.emplace(setting.name, Selection(declare(), setting.name, std::move(test)));
  }

  void declare_brush(const std::string& key, const std::string& tile) {
    const Symbol symbol = symbol_for(declare().meanings(), tile);
    if (symbol.role == Role::thing) {
      if (!claims_.ground) claims_.ground.emplace(declare());
      claims_.brushes[key] = thing_brush(declare(), symbol, symbol.layer);
      return;
    }
    if (!claims_.terrain) claims_.terrain.emplace(declare());
    claims_.brushes[key] = claims_.terrain->brush(declare(), symbol);
  }

  std::function<void(Turn&)> callback_;
  Claims claims_;
};

}  // namespace

StageType scripted_stage(const Value& declaration, std::function<void(Turn&)> callback) {
  const Declared declared = read_stage(declaration);
  return {declared.about, [declared, callback = std::move(callback)](Declaration& declare) {
            return std::make_unique<ScriptedStage>(declare, declared, callback);
          }};
}

Metric scripted_metric(const Value& declaration, std::function<double(const MapContext&)> measure) {
  Settings keys(declaration);
  Metric metric{keys.required("name", Text{}, "").value_or(""),
                keys.setting("summary", Text{}, "A metric of your own.", ""),
                {},
                std::move(measure)};
  for (const DeclaredLayer& layer :
       keys.setting("layers", ListOf{Group{read_layer}}, Value::List{}, ""))
    metric.needs.push_back({layer.name, layer.kind});
  keys.check();
  return metric;
}

}  // namespace mapstage
