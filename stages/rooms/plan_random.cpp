#include "mapstage/names.hpp"
#include "mapstage/registry.hpp"
#include "rooms/support/random_plan.hpp"

namespace mapstage::stages {
namespace {

using namespace rooms;

RoleRule read_rule(Settings& settings) {
  const Integer depth{0, max_planned_rooms, "links"};
  RoleRule rule{
      settings.required("role", Text{}, "The role, such as shop.").value_or(""),
      settings.setting("count", CountSetting{{0, max_planned_rooms}}, 1, "How many rooms get it."),
      settings.setting("min_depth", depth, 1, "The fewest links from the start."),
      settings.optional("max_depth", depth, "The most links from the start.").value_or(depth.max),
      settings.setting("place", OneOf<Spot>{spot_names}, "anywhere",
                       "Which rooms may get it. A dead end is the last room of a branch.")};
  if (rule.min_depth > rule.max_depth) settings.reject("max_depth", "max_depth is below min_depth");
  if (same_name(rule.role, plain_role) || same_name(rule.role, start_role))
    settings.reject("role", "role: the plan gives out " + rule.role + " itself: use another name");
  return rule;
}

RoomGraph largest_plan(const PlanRules& rules, std::span<const TemplateSpec> specs) {
  Random random(0);
  PlanRules most = rules;
  most.rooms.low = rules.rooms.high;
  return random_plan(most, specs, random);
}

class PlanRandom final : public Stage {
 public:
  static About about() {
    return {"plan_random", 1,
            "Draws a plan for the stage rooms: a main path, loops, branches and special rooms."};
  }

  explicit PlanRandom(Declaration& declaration) : Stage(declaration) {
    if (!declaration.ok()) return;
    try {
      largest_plan(rules_, notes_->specs);
      notes_->sample = [rules = rules_](std::span<const TemplateSpec> specs) {
        return largest_plan(rules, specs);
      };
    } catch (const ConfigError& error) {
      declaration.reject("", error);
    }
  }

  void run(Run& run) const override {
    try {
      write_plan(run, plan_, random_plan(rules_, notes_->specs, run.random()));
    } catch (const ConfigError& error) {
      run.fail(error.what());
    }
  }

 private:
  CountSetting some_{{0, max_planned_rooms}};
  CountSetting at_least_one_{{1, max_planned_rooms}};
  PlanRules rules_{
      declare().setting("rooms", at_least_one_, 12, "How many rooms there are in all."),
      declare().optional("main_path", at_least_one_,
                         "The rooms of the shortest way from the start to the goal, with both. "
                         "Left out, it has about two in five."),
      declare().optional("branches", some_,
                         "How many dead ends lie off the main path. Left out, there is about one "
                         "for every two rooms that are left, as far as the templates have doors."),
      declare().setting("loops", some_, 0, "How many loops there are. None shortens a way."),
      declare().setting("finish", ListOf{Text{}}, Value::List{"boss"},
                        "The roles of the main path's last rooms, as in [boss, exit]. No branch "
                        "or loop joins them."),
      declare().setting("special", ListOf{Group{read_rule}}, Value::List{},
                        "Roles for some of the other rooms, as in {role: shop, min_depth: 3}. The "
                        "rest have the role room.")};
  Writes<Records> plan_ = declare().creates<Records>("plan", Role::helper);
  std::shared_ptr<PlanNotes> notes_ = declare().notes<PlanNotes>(plan_.slot);
};

}  // namespace

void add_plan_random(Registry& registry) { registry.add<PlanRandom>(); }

}  // namespace mapstage::stages
