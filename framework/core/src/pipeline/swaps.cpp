#include "swaps.hpp"

#include "mapstage/names.hpp"

namespace mapstage {

Value keys_for(const StageConfig& config, const StageType& type, const Registry& registry) {
  Value keys = config.keys;
  for (const StageConfig::Carried& carried : config.carried) {
    const StageType* old = find_named(registry.stages(), carried.stage);
    if (!old) continue;
    const Description was = old->describe();
    const Description is = type.describe();
    if (was.settings["properties"].find(carried.key) &&
        !is.settings["properties"].find(carried.key)) {
      keys.erase(carried.key);
    }
  }
  return keys;
}

std::optional<Config> with_old_defaults(Config config, const Registry& registry) {
  bool changed = false;
  for (StageConfig& stage : config.stages) {
    if (stage.carried.empty()) continue;
    const StageType* old = find_named(registry.stages(), stage.carried.front().stage);
    const StageType* type = find_named(registry.stages(), stage.use());
    if (!old || !type) continue;
    const Description was = old->describe(registry.meanings());
    const Description is = type->describe(registry.meanings());
    for (const Entry& setting : was.settings["properties"].entries()) {
      const Value& fallback = setting.value["default"];
      const Value& own = is.settings["properties"][setting.name];
      const bool is_name = fallback.get<std::string>() && !setting.value.find("enum");
      const bool is_on = fallback.get<bool>() && *fallback.get<bool>();
      if (!(is_name || is_on) || own.is_null() || stage.keys.find(setting.name) ||
          own["default"].text() == fallback.text()) {
        continue;
      }
      stage.keys.at(setting.name) = fallback;
      changed = true;
    }
  }
  return changed ? std::optional(std::move(config)) : std::nullopt;
}

}  // namespace mapstage
