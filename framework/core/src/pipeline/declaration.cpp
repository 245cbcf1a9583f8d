#include "mapstage/declaration.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "mapstage/names.hpp"

namespace mapstage {
namespace {

constexpr std::array<std::string_view, 2> usual_thing_layers{"items", "tree"};
/// A stage that places things may draw on these too, but they are what things stand on.
constexpr std::array<std::string_view, 3> ground_layers{"grass", "ground", "road"};

bool is_among(std::span<const std::string_view> names, std::string_view name) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

}  // namespace

bool is_usual_thing_layer(std::string_view name) { return is_among(usual_thing_layers, name); }

Declaration::Declaration(Value given, Value renames, Blueprint& blueprint, FileReader files)
    : Settings(std::move(given)),
      renames_(std::move(renames)),
      blueprint_(blueprint),
      files_(std::move(files)),
      first_own_slot_(blueprint.layers.size()) {}

std::optional<std::size_t> Declaration::use(std::string_view name, Kind kind, Access access) {
  const Value* renamed = renames_.find(name);
  LayerUse use{std::string(name), renamed ? renamed->text() : std::string(name), kind, access, {}};
  std::vector<LayerSpec>& layers = blueprint_.layers;
  const std::size_t slot = slot_of(use.bound_name).value_or(layers.size());
  if (slot < layers.size()) {
    const LayerSpec* found = &layers[slot];
    use.slot = slot;
    if (found->kind != kind) {
      reject("", fmt::format("the layer {} is of the kind {}, but this stage needs the kind {}: "
                             "use another name, as in layers: {{{}: other}}",
                             found->name, kind_name(found->kind), kind_name(kind), name));
    } else if (access == Access::creates && blueprint_.offered.contains(slot)) {
      *blueprint_.offered.extract(slot).mapped() = true;
      blueprint_.unless_remade.erase(slot);
    } else if (access == Access::creates) {
      reject("", fmt::format("an earlier stage created the layer {}: remove this stage, or give "
                             "its layer another name, as in layers: {{{}: {}_2}}",
                             found->name, name, found->name));
    }
  } else if (access == Access::creates || access == Access::adds_to) {
    use.slot = slot;
    layers.push_back({use.bound_name, kind});
    if (places_) holds_things(slot);
  }
  return uses_.emplace_back(std::move(use)).slot;
}

std::shared_ptr<const bool> Declaration::offer(std::size_t slot) {
  return blueprint_.offered[slot] = std::make_shared<bool>(false);
}

std::optional<std::size_t> Declaration::slot_of(std::string_view layer) const {
  for (std::size_t slot = 0; slot < layers().size(); ++slot) {
    if (layers()[slot].name == layer) return slot;
  }
  return std::nullopt;
}

void Declaration::holds_things(std::size_t slot) {
  if (slot >= first_own_slot_ && !is_among(ground_layers, layers().at(slot).name))
    blueprint_.things.insert(slot);
}

void Declaration::places_things() {
  places_ = true;
  blueprint_.things_placed = true;
  for (std::size_t slot = first_own_slot_; slot < layers().size(); ++slot) holds_things(slot);
}

std::vector<std::string> Declaration::thing_layers(Kind kind) const {
  std::vector<std::string> names;
  if (kind == Kind::tiles) names.assign(usual_thing_layers.begin(), usual_thing_layers.end());
  for (const std::size_t slot : blueprint_.things) {
    const LayerSpec& layer = layers()[slot];
    if (layer.kind == kind && !is_usual_thing_layer(layer.name)) names.push_back(layer.name);
  }
  return names;
}

bool Declaration::has_layer(std::string_view layer) const {
  return find_named(layers(), layer) != nullptr;
}

bool Declaration::is_offered(std::string_view layer) const {
  const auto slot = slot_of(layer);
  return slot && blueprint_.offered.contains(*slot);
}

bool Declaration::came_with_map(std::string_view layer) const {
  const auto slot = slot_of(layer);
  return slot && *slot < blueprint_.starting_layers;
}

void Declaration::must_precede(std::string_view layer, std::string_view otherwise) {
  const auto slot = slot_of(layer);
  if (slot && is_offered(layer)) {
    const std::string message = fmt::format(
        "the map already has the layer {}, and {}: add a later stage that creates {} anew", layer,
        otherwise, layer);
    blueprint_.unless_remade.emplace(*slot, Problem{{}, "", message});
  } else if (slot) {
    reject("", fmt::format("move this stage before the one that creates the layer {}: here, {}",
                           layer, otherwise));
  }
}

void Declaration::must_precede_placing(std::string_view otherwise) {
  if (blueprint_.things_placed)
    reject("", fmt::format("move this stage before those that place things: here, {}", otherwise));
}

void Declaration::starts_map(Frame frame) {
  starts_ = true;
  const auto fits = [](int value, int most) { return value >= 1 && value <= most; };
  if (!fits(frame.size.width, max_map_side) || !fits(frame.size.height, max_map_side) ||
      !fits(frame.cell_size, max_cell_size)) {
    reject("", fmt::format("a map of {}×{} cells of {} pixels is outside the limits: 1 to {} cells "
                           "a side, and 1 to {} pixels a cell",
                           frame.size.width, frame.size.height, frame.cell_size, max_map_side,
                           max_cell_size));
    frame = this->frame();
  }
  frame.bounds = frame.bounds.joined(frame.area());
  if (!blueprint_.frame) blueprint_.frame = frame;
}

void Declaration::needs_margin(int cells) {
  if (std::optional<Frame>& frame = blueprint_.frame) {
    frame->bounds = frame->bounds.joined(frame->area().grown(std::clamp(cells, 0, max_margin)));
  }
}

Frame Declaration::frame() const {
  // With no map yet, the largest one raises the fewest false alarms.
  constexpr Frame largest{{max_map_side, max_map_side}, 64, {0, 0, max_map_side, max_map_side}};
  return blueprint_.frame.value_or(largest);
}

}  // namespace mapstage
