// What follows from a stage's declarations for the stages before and after it.
#include <fmt/format.h>

#include <algorithm>

#include "mapstage/declaration.hpp"

namespace mapstage {
namespace {

template <class Items, class Item>
bool has(const Items& items, const Item& item) {
  return std::find(items.begin(), items.end(), item) != items.end();
}

}  // namespace

void Declaration::close(const std::string& id, std::size_t step) {
  blueprint_.creators.resize(layers().size(), id);
  for (const LayerUse& use : uses_) {
    if (!use.slot || !use.writes() || use.implied) continue;
    const bool holds_places = use.kind == Kind::points || use.kind == Kind::regions;
    if (holds_places && *use.slot < first_own_slot_) replaces(*use.slot);
    if (use.kind == Kind::tiles && !drawn_.contains(*use.slot)) blueprint_.tiles_known = false;
  }
  record_layers(id);
  // Walls spare ways and safe areas and keep `free` right, so a part of the map can be built anew.
  if (const auto walkable = slot_of(Role::walkable); walkable && confined_)
    replaced_.erase(*walkable);
  if (!inset_) check_order(id);
  record_promises(step);
}

void Declaration::record_layers(const std::string& id) {
  for (const LayerUse& use : uses_) {
    if (!use.slot || !use.writes() || use.implied) continue;
    const std::size_t slot = *use.slot;
    LayerSpec& layer = blueprint_.layers[slot];
    const bool created = slot >= first_own_slot_ || use.access == Access::creates;
    if (created) blueprint_.creators[slot] = id;
    if (created && layer.role == Role::other &&
        (use.kind == Kind::tiles || use.kind == Kind::points))
      layer.role = default_role_;
    for (const std::string& source : sources_[slot]) {
      const Value* renamed = renames_.find(source);
      const std::string name = renamed ? renamed->text() : source;
      if (slot_of(name) && !has(layer.sources, name)) layer.sources.push_back(name);
    }
    const bool is_result = created || !is_helper(layer.role) || use.may_create();
    if (source_roles_.empty() || !is_result) continue;
    blueprint_.derivations.push_back({slot, source_roles_, id});
    // Making it anew would lose what this stage adds.
    if (slot < first_own_slot_) blueprint_.provisional.erase(slot);
  }
}

void Declaration::check_order(const std::string& id) {
  std::optional<std::string> refusal;
  const auto spoil = [&](std::size_t slot, const std::string& source, const std::string& stage) {
    if (remade_.contains(slot)) return;
    const std::string& name = layers()[slot].name;
    if (blueprint_.provisional.contains(slot)) {
      blueprint_.stale.try_emplace(
          slot, Problem{{},
                        "",
                        fmt::format("the map already has the layer {0}, which is derived from {1}, "
                                    "and this stage changes that: add a later stage that creates "
                                    "{0} anew",
                                    name, source)});
    } else if (stage != id && !refusal) {
      refusal = fmt::format("move this stage before {}: it changes {}, from which {} is derived",
                            stage, source, name);
    }
  };
  for (const std::size_t changed : replaced_) {
    const LayerSpec& source = layers()[changed];
    for (const Derivation& derived : blueprint_.derivations) {
      if (derived.stage != id && has(derived.roles, source.role))
        spoil(derived.slot, source.name, derived.stage);
    }
    for (std::size_t slot = 0; slot < layers().size(); ++slot) {
      if (has(layers()[slot].sources, source.name))
        spoil(slot, source.name, blueprint_.creators[slot]);
    }
  }
  if (refusal) reject("", *refusal);
}

void Declaration::record_promises(std::size_t step) {
  for (PromiseSpan& span : blueprint_.promises) {
    const auto is_affected = [&](const LayerUse& use) {
      return use.slot && use.writes() && has(span.promise.roles, layers()[*use.slot].role);
    };
    if (std::none_of(uses_.begin(), uses_.end(), is_affected)) continue;
    if (span.promise.lapses) {
      span.end = std::min(span.end, step);
    } else if (!keeps_promises_) {
      span.first = step;
      span.promise.holds = false;
    }
  }
  for (Promise& promise : promises_) {
    // What holds in a plot holds on the whole map only once it is repaired there.
    if (confined_ && (!promise.repair || (inset_ && promised(promise.name)))) continue;
    if (confined_) promise.holds = false;
    std::erase_if(blueprint_.promises,
                  [&](const PromiseSpan& span) { return span.promise.name == promise.name; });
    if (promise.check) blueprint_.promises.push_back({std::move(promise), step});
  }
}

}  // namespace mapstage
