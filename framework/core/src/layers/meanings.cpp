#include "mapstage/meanings.hpp"

#include <algorithm>

#include "mapstage/names.hpp"
#include "mapstage/settings.hpp"

namespace mapstage {
namespace {

/// Sets `value` if the key is given.
template <class Type, class T>
void change(Settings& settings, std::string_view key, const Type& type, T& value,
            std::string_view help) {
  value = settings.optional(key, type, help).value_or(value);
}

void declare_glyph(Settings& settings, Glyph& glyph) {
  change(settings, "glyph", Text{}, glyph.plain, "Its character in text maps and drawings.");
  if (std::any_of(glyph.plain.begin(), glyph.plain.end(),
                  [](char c) { return c <= ' ' || c > '~'; }))
    settings.reject("glyph", "glyph: give a letter, digit or sign of ASCII");
  change(settings, "symbol", Text{}, glyph.fancy, "What a terminal shows in place of the glyph.");
  std::array colours{glyph.foreground, glyph.background};
  change(settings, "colours", Pair{{0, 255}}, colours,
         "Its foreground and background on a terminal, from the 256-colour palette.");
  glyph.foreground = colours[0];
  glyph.background = colours[1];
}

Meaning declare_meaning(Settings& settings, Meaning meaning) {
  change(settings, "role", OneOf<Role>{std::span(role_names).first(3)}, meaning.role,
         "Ground lies at the bottom, a way can be walked on whatever is below it, and a thing "
         "stands on the ground.");
  change(settings, "blocks", Flag{}, meaning.blocks, "Whether units cannot pass.");
  change(settings, "cost", Integer{1, max_cell_cost}, meaning.cost,
         "What a road pays to enter it or, if it blocks, what connect pays to dig it.");
  std::array size{meaning.size.width, meaning.size.height};
  change(settings, "size", Pair{{1, 64, "cells"}}, size, "The width and height of a thing.");
  meaning.size = {size[0], size[1]};
  if (meaning.size != Size{1, 1} && meaning.role != Role::thing)
    settings.reject("size", "only a thing has a size: add role: thing");
  change(settings, "door", Flag{}, meaning.door,
         "A door lies between two walls, and nothing is placed on it.");
  change(settings, "layer", Text{}, meaning.layer, "The tile layer that a way or thing goes on.");
  declare_glyph(settings, meaning.glyph);
  return meaning;
}

Value::Table& entries_of(Value& value) {
  auto* table = value.get<Value::Table>();
  if (!table) throw_expected("names with keys, as in {lava: {blocks: true}}", value);
  return *table;
}

}  // namespace

const Meaning* Meanings::find(std::string_view name) const { return find_named(meanings_, name); }

void Meanings::add(Meaning meaning) {
  Meaning* old = find_named(meanings_, meaning.name);
  if (old && old->glyph.plain == meaning.glyph.plain) {
    *old = std::move(meaning);
    return;
  }
  if (old) meanings_.erase(meanings_.begin() + (old - meanings_.data()));
  meanings_.insert(meanings_.begin(), std::move(meaning));
}

int Meanings::largest_side() const {
  int side = 1;
  for (const Meaning& meaning : meanings_)
    side = std::max({side, meaning.size.width, meaning.size.height});
  return side;
}

bool Meanings::has_costs() const {
  return std::ranges::any_of(meanings_, [](const Meaning& meaning) { return meaning.cost > 0; });
}

bool Meanings::blocks(const Tile& tile) const {
  if (tile.blocks) return *tile.blocks;
  const Meaning* meaning = find(tile.name);
  return meaning && meaning->blocks;
}

bool Meanings::is_door(const Tile& tile) const {
  const Meaning* meaning = find(tile.name);
  return meaning && meaning->door;
}

Role Meanings::role_of(const Tile& tile) const {
  const Meaning* meaning = find(tile.name);
  return meaning ? meaning->role : Role::other;
}

std::string Meanings::layer_of(const Meaning& meaning) const {
  if (meaning.role == Role::ground) return "";
  const auto usual = std::find_if(layers_.begin(), layers_.end(), [&](const UsualLayer& layer) {
    return layer.spec.kind == Kind::tiles && layer.spec.role == meaning.role;
  });
  if (!meaning.layer.empty()) return meaning.layer;
  return usual == layers_.end() ? meaning.name : usual->spec.name;
}

const UsualLayer* Meanings::usual_layer(std::string_view name, Kind kind) const {
  for (const UsualLayer& layer : layers_) {
    if (layer.spec.name == name && layer.spec.kind == kind) return &layer;
  }
  return nullptr;
}

LayerSpec Meanings::spec_of(std::string_view name, Kind kind) const {
  if (const UsualLayer* usual = usual_layer(name, kind)) return usual->spec;
  for (const Role role : {Role::walkable, Role::free, Role::safe}) {
    if (kind == Kind::mask && name == role_name(role)) return {std::string(name), kind, role};
  }
  return {std::string(name), kind};
}

void Meanings::read(Value& meanings) {
  Value::Table& entries = entries_of(meanings);
  // Backwards, since `add` puts each in front.
  for (std::size_t index = entries.size(); index-- > 0;) {
    Entry* entry = &entries[index];
    if (same_name(entry->name, "none"))
      throw ConfigError("none stands for no tile: choose another name", entry->where);
    const Meaning* old = find(entry->name);
    add(Group{[&](Settings& settings) {
          return declare_meaning(settings, old ? *old : Meaning{entry->name});
        }}.read(entry->value));
  }
}

void Meanings::read_usual_layers(Value& layers) {
  for (Entry& entry : entries_of(layers)) {
    Settings settings(entry.value);
    UsualLayer& layer = layers_.emplace_back(UsualLayer{declare_layer_spec(settings, entry.name)});
    declare_glyph(settings, layer.glyph);
    settings.check();
  }
}

Value Meanings::schema() {
  return MapOf{Group{[](Settings& settings) { return declare_meaning(settings, {}); }}}.schema();
}

Value keys_of(const Meaning& meaning) {
  Value keys = Value::Table{{"role", role_name(meaning.role)}, {"blocks", meaning.blocks}};
  const Glyph& glyph = meaning.glyph;
  if (meaning.cost > 0) keys.at("cost") = meaning.cost;
  if (meaning.size != Size{1, 1})
    keys.at("size") = Value::List{meaning.size.width, meaning.size.height};
  if (meaning.door) keys.at("door") = true;
  if (!meaning.layer.empty()) keys.at("layer") = meaning.layer;
  if (!glyph.plain.empty()) keys.at("glyph") = glyph.plain;
  if (!glyph.fancy.empty()) keys.at("symbol") = glyph.fancy;
  if (glyph.foreground + glyph.background > 0)
    keys.at("colours") = Value::List{glyph.foreground, glyph.background};
  return keys;
}

LayerSpec declare_layer_spec(Settings& settings, std::string name) {
  LayerSpec spec{std::move(name)};
  spec.kind = settings.required("kind", OneOf<Kind>{kind_names}, "").value_or(spec.kind);
  change(settings, "role", OneOf<Role>{role_names}, spec.role, "");
  change(settings, "blocks", Flag{}, spec.blocks, "");
  change(settings, "sources", ListOf{Text{}}, spec.sources, "");
  return spec;
}

}  // namespace mapstage
