#include "groups.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "mapstage/names.hpp"

namespace mapstage {

Inset* Groups::join(Step& step, const StageType& type, const Assembly& so_far,
                    const Location& where) {
  std::string name = lower_case(group_of(step.id));
  if (name.empty() && !step.id.starts_with('.')) return nullptr;
  const auto group = std::ranges::find_if(
      so_far.steps, [&](const Step& earlier) { return same_name(earlier.id, name); });
  if (group == so_far.steps.end() || !group->is_group) {
    throw ConfigError(fmt::format("the dot in the id {} puts this stage in a group, but no earlier "
                                  "group has the id {}",
                                  step.id, name),
                      where);
  }
  step.group = group->division ? std::size_t(group - so_far.steps.begin()) : group->group;
  if (step.group && group + 1 == so_far.steps.end() && type.describe().starts_map) {
    Inset& inset = insets_[name] = {so_far.blueprint.layers.size(), group->id + '_'};
    std::ranges::replace(inset.prefix, '.', '_');
  }
  for (; !name.empty(); name = std::string(group_of(name))) {
    if (const auto found = insets_.find(name); found != insets_.end()) return &found->second;
  }
  return nullptr;
}

Within take_within(Value& keys, const StageType& type, Step& step, const Config& config,
                   const Registry& registry, Blueprint& blueprint, Inset* inset) {
  const Entry* entry = find_named(keys.entries(), "within");
  if (!entry || type.describe().settings["properties"].find("within")) return {};
  Declaration declare(Value::Table{*entry}, blueprint, config.files, registry.formats(),
                      step.group.has_value(), inset);
  const std::shared_ptr<const Stage> group = registry.stage("group").make(declare);
  if (const Division& division = declare.division().value())
    step.division = [group, division](Run& run) { return division(run); };
  keys.erase("within");
  return {declare.resolved()["within"], declare.uses(), declare.finish(), declare.endless().looks};
}

}  // namespace mapstage
