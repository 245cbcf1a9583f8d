#include "mapstage/declaration.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "mapstage/names.hpp"

namespace mapstage {

Declaration::Declaration(const Value& given, Blueprint& blueprint, FileReader files,
                         std::span<const Format> formats, bool confined, Inset* inset)
    : Settings(given,
               [&blueprint](Value& value, const Value& schema) {
                 work_out_numbers(value, schema, blueprint.constants());
               }),
      renames_(given["layers"]),
      blueprint_(blueprint),
      files_{std::move(files), blueprint.meanings, formats},
      first_own_slot_(blueprint.layers.size()),
      confined_(confined),
      inset_(inset) {
  if (!inset) return;
  for (const Entry& rename : inset->renames.entries()) {
    if (!renames_.find(rename.name)) renames_.at(rename.name) = rename.value;
  }
}

std::optional<std::size_t> Declaration::use(std::string_view name, Kind kind, Access access,
                                            std::optional<Role> role) {
  LayerSpec spec = meanings().spec_of(name, kind);
  if (role && *role != spec.role) spec = {spec.name, kind, *role};
  return use(spec, access);
}

std::optional<std::size_t> Declaration::use(const LayerSpec& spec, Access access) {
  if (inset_) access = share(spec, access);
  LayerUse use{spec.name, bound_name(spec, access), spec.kind, access};
  use.slot = slot_of(use.bound_name);
  if (use.slot) {
    meet_earlier(spec, *use.slot, access);
  } else if (use.may_create()) {
    if (confined_ && (spec.role == Role::walkable || spec.role == Role::free)) {
      reject("", fmt::format("a stage in a part of the map cannot create {}, which the whole map "
                             "shares: add a stage that does before it, such as {}",
                             spec.name, spec.role == Role::free ? "free_cells" : "grass"));
    }
    use.slot = layers().size();
    blueprint_.layers.push_back({use.bound_name, spec.kind, spec.role, spec.blocks});
  }
  if (use.may_create()) sources_[*use.slot] = spec.sources;
  const auto is_same = [&](const LayerUse& other) {
    return other.name == use.name && other.kind == use.kind &&
           (other.access == access || (other.writes() && access == Access::adds_to)) &&
           other.slot == use.slot && !other.implied;
  };
  if (std::none_of(uses_.begin(), uses_.end(), is_same)) uses_.push_back(use);
  return use.slot;
}

Access Declaration::share(const LayerSpec& spec, Access access) {
  const std::optional<std::size_t> slot = slot_of(bound_name(spec, access));
  if (access != Access::creates || !slot || *slot >= inset_->first_slot) return access;
  if (spec.kind == Kind::tiles || spec.kind == Kind::mask || spec.kind == Kind::field)
    return Access::adds_to;
  renames_.at(spec.name) = inset_->renames.at(spec.name) = inset_->prefix + layers()[*slot].name;
  return access;
}

std::string Declaration::bound_name(const LayerSpec& spec, Access access) {
  const Value* renamed = renames_.find(spec.name);
  const bool is_single = spec.role == Role::walkable || spec.role == Role::free;
  const std::optional<std::size_t> single = is_single ? slot_of(spec.role) : std::nullopt;
  const bool reads = access == Access::reads || access == Access::reads_if_present;
  if (!single || (renamed && reads)) return renamed ? renamed->text() : spec.name;
  const std::string& name = layers()[*single].name;
  if (renamed && renamed->text() != name && ok()) {
    reject("layers", fmt::format("a map has one {} mask, and this one's is called {}: rename it "
                                 "in the stage that creates it, or not at all",
                                 role_name(spec.role), name));
  }
  return name;
}

void Declaration::meet_earlier(const LayerSpec& spec, std::size_t slot, Access access) {
  LayerSpec& found = blueprint_.layers[slot];
  const auto refuse = [&](std::string_view what, std::string_view is, std::string_view needs) {
    reject("", fmt::format("the layer {} is of the {} {}, but this stage needs the {} {}: give "
                           "it another layer, by a setting or as in layers: {{{}: other}}",
                           found.name, what, is, what, needs, spec.name));
  };
  if (found.kind != spec.kind) return refuse("kind", kind_name(found.kind), kind_name(spec.kind));
  if (access == Access::creates && blueprint_.provisional.contains(slot) && !confined_) {
    *blueprint_.provisional.extract(slot).mapped() = true;
    blueprint_.stale.erase(slot);
    found = {found.name, spec.kind, spec.role, spec.blocks};
  } else if (access == Access::creates) {
    reject("", fmt::format("an earlier stage created the layer {}: remove this stage, or give "
                           "its layer another name, as in layers: {{{}: {}_2}}",
                           found.name, spec.name, found.name));
  } else if (found.role == Role::other) {
    // As ground it would sink below the layers that it was drawn over.
    if (access != Access::reads && spec.role != Role::ground) found.role = spec.role;
  } else if (access == Access::adds_to && spec.role != found.role && spec.role != Role::other &&
             (spec.role == Role::way || found.role == Role::way || found.role == Role::spawn)) {
    refuse("role", role_name(found.role), role_name(spec.role));
  }
  if (access == Access::adds_to) found.blocks = found.blocks && spec.blocks;
}

void Declaration::use_slot(std::size_t slot, Access access) {
  const LayerSpec& layer = layers().at(slot);
  const LayerUse use{layer.name, layer.name, layer.kind, access, slot, true};
  const auto covers = [&](const LayerUse& other) {
    return other.slot == slot && (other.writes() || !use.writes());
  };
  if (std::none_of(uses_.begin(), uses_.end(), covers)) uses_.push_back(use);
}

std::vector<std::size_t> Declaration::use_all(Role role, Kind kind, Access access) {
  // The usual ones are listed even if they are absent, for the stage's help and for `layers:`.
  for (const auto& [usual, glyph] : meanings().usual_layers()) {
    if (usual.role != role || usual.kind != kind || find_named(uses_, usual.name)) continue;
    if (renames_.find(usual.name)) {
      use(usual, access);
      uses_.back().implied = true;
    } else if (!slot_of(usual.name)) {
      uses_.push_back({usual.name, usual.name, kind, access, std::nullopt, true});
    }
  }
  std::vector<std::size_t> slots;
  for (std::size_t slot = 0; slot < layers().size(); ++slot) {
    if (layers()[slot].role != role || layers()[slot].kind != kind) continue;
    use_slot(slot, access);
    slots.push_back(slot);
  }
  return slots;
}

void Declaration::draws(std::size_t slot, const std::string& tile) {
  drawn_.insert(slot);
  if (!tile.empty()) blueprint_.tiles.insert(tile);
}

void Declaration::draws_look(std::size_t slot, const Tile& tile) {
  draws(slot, tile.name);
  std::vector<Tile>& legend = blueprint_.legends[slot];
  const auto serves = [&](const Tile& other) {
    return other.name == tile.name && other.variant == tile.variant &&
           (!other.blocks || !tile.blocks || other.blocks == tile.blocks);
  };
  if (std::ranges::none_of(legend, serves)) legend.push_back(tile);
}

void Declaration::reaches(int cells, int square) {
  if (cells < 0 || square < 1) reject("", "a reach cannot be below 0, nor its square below 1");
  // Anything wider is refused for being over the limit.
  endless_.reach = {std::clamp(cells, 0, max_coordinate / 4), std::clamp(square, 1, max_map_side)};
}

void Declaration::needs_whole_map(std::string_view key, std::string_view what,
                                  std::string_view instead) {
  if (!is_endless()) return;
  reject(key, fmt::format("{}: {} needs the whole map, and an endless world has none: {}, or put "
                          "the stage in a group with each: and a layer of sites",
                          key, what, instead));
}

void Declaration::seeks(Seek seek, std::string unfound) {
  endless_.seek = std::move(seek);
  endless_.unfound = std::move(unfound);
}

void Declaration::add_meanings(const Meanings& meanings) {
  std::for_each(meanings.all().rbegin(), meanings.all().rend(),
                [this](const Meaning& meaning) { blueprint_.meanings.add(meaning); });
  blueprint_.meanings.read(blueprint_.own_meanings);
}

void Declaration::derives_from(std::initializer_list<Role> roles) {
  source_roles_.insert(source_roles_.end(), roles);
}

std::shared_ptr<const bool> Declaration::provisional(std::size_t slot) {
  return blueprint_.provisional[slot] = std::make_shared<bool>(false);
}

const Promise* Declaration::promised(std::string_view name) const {
  for (const PromiseSpan& span : blueprint_.promises) {
    if (span.promise.name == name) return &span.promise;
  }
  return nullptr;
}

std::optional<std::size_t> Declaration::slot_of(std::string_view layer) const {
  for (std::size_t slot = 0; slot < layers().size(); ++slot) {
    if (layers()[slot].name == layer) return slot;
  }
  return std::nullopt;
}

std::optional<std::size_t> Declaration::slot_of(Role role) const {
  for (std::size_t slot = 0; slot < layers().size(); ++slot) {
    if (layers()[slot].role == role) return slot;
  }
  return std::nullopt;
}

bool Declaration::has_layer(std::string_view layer) const {
  return find_named(layers(), layer) != nullptr;
}

void Declaration::starts_map(Frame frame) {
  const auto fits = [](int value, int most) { return value >= 1 && value <= most; };
  if (!fits(frame.size.width, max_map_side) || !fits(frame.size.height, max_map_side) ||
      !fits(frame.cell_size, max_cell_size)) {
    reject("", fmt::format("a map of {}×{} cells of {} pixels is outside the limits: 1 to {} cells "
                           "a side, and 1 to {} pixels a cell",
                           frame.size.width, frame.size.height, frame.cell_size, max_map_side,
                           max_cell_size));
    frame = this->frame();
  }
  starts_ = frame.size;
  frame.bounds = frame.bounds.joined(frame.area());
  if (!blueprint_.frame) blueprint_.frame = frame;
}

void Declaration::needs_margin(int cells) {
  if (std::optional<Frame>& frame = blueprint_.frame; frame && !confined_) {
    frame->bounds = frame->bounds.joined(frame->area().grown(std::clamp(cells, 0, max_margin)));
  }
}

Frame Declaration::frame() const {
  // With no map yet, the largest one raises the fewest false alarms.
  constexpr Frame largest{{max_map_side, max_map_side}, 64, {0, 0, max_map_side, max_map_side}};
  return blueprint_.frame.value_or(largest);
}

}  // namespace mapstage
