#include "endless.hpp"

#include <fmt/format.h>

#include <utility>

namespace mapstage {

void EndlessRules::enter(std::string_view id) {
  Blueprint& blueprint = assembly_.blueprint;
  std::vector<Step>& earlier = assembly_.steps;
  if (const std::optional<Size> site = std::exchange(site_, std::nullopt)) {
    sites_ = {earlier.size() - 1, blueprint.frame.value()};
    blueprint.frame = {*site, sites_->world.cell_size, {0, 0, site->width, site->height}};
  }
  if (sites_ && !is_in_group(id, earlier[sites_->group].id)) {
    earlier[sites_->group].site_members = earlier.size() - sites_->group - 1;
    blueprint.frame = sites_->world;
    std::ranges::move(std::exchange(blueprint.promises, {}), std::back_inserter(promises_));
    sites_.reset();
  }
  if (sites_ || !blueprint.frame || !blueprint.frame->endless) return;
  // A promise is about a whole map.
  blueprint.promises = id.empty() ? std::move(promises_) : std::vector<PromiseSpan>();
}

void EndlessRules::admit(Declaration& declare, int within_looks, Step& step) {
  if (!declare.is_endless() || !declare.ok()) return;
  if (step.group && assembly_.steps[*step.group].site_members) {
    return declare.reject("", fmt::format("each site is built whole, so this stage must follow the "
                                          "others of {} at once: move it up",
                                          assembly_.steps[*step.group].id));
  }
  const Declaration::Endless& said = declare.endless();
  if (!said.reach) {
    return declare.reject(
        "", fmt::format("{} needs the whole map, and an endless world has none: put it in a group "
                        "with each: and a layer of sites. A stage of your own that looks only "
                        "nearby can declare its reach instead",
                        step.about.name));
  }
  if (declare.is_confined() && (said.plots || said.seek || said.site)) {
    return declare.reject("", fmt::format("in an endless world, {} cannot be confined by within",
                                          said.site ? "a group of sites" : step.about.name));
  }
  step.reach = {said.reach->cells + said.spreads + std::max(said.looks, within_looks),
                said.reach->square};
  step.seek = said.seek;
  step.unfound = said.unfound;
  if (said.plots) step.division = said.plots;
  site_ = said.site;
  // Only the stage that passes the limit is named.
  if (total_reach_ > max_world_reach) return;
  total_reach_ += step.reach.margin();
  if (total_reach_ > max_world_reach) {
    declare.reject("", fmt::format("with its reach of {}, the stages look {} cells round a window, "
                                   "and the limit is {}: lower spacings, sizes and distances",
                                   step.reach.margin(), total_reach_, max_world_reach));
  }
}

}  // namespace mapstage
