#include "source.hpp"

#include <fmt/format.h>

#include "convert.hpp"
#include "mapstage/names.hpp"
#include "mapstage/parallel.hpp"

namespace mapstage::godot {
namespace {

/// Work on the main thread holds the game up, so it may use every core. Work on any other leaves
/// one for the game.
int threads_to_use() {
  const Variant system = Variant::singleton("OS");
  const bool is_main = system.call("get_thread_caller_id").as<std::int64_t>() ==
                       system.call("get_main_thread_id").as<std::int64_t>();
  return is_main ? thread_limit() : thread_limit() - 1;
}

}  // namespace

void Source::generate(const Variant& generator, const std::string& seed) {
  const ThreadLimit limit(threads_to_use());
  generator_ = generator;
  auto& maker = Instance::of<Generator>(generator_);
  const std::optional<Seed>& own = maker.pipeline().seed();
  make(maker, !seed.empty() ? Seed::parse(seed) : own ? *own : Seed::fresh());
}

std::string Source::get_seed() {
  require_made();
  return seed().text();
}

Variant Source::get_layer_kinds() { return maker().get_layer_kinds(); }

Variant Source::get_cell(const std::string& layer, Cell cell) {
  return cell_of(layer_named(map_at(cell), layer), cell);
}

Variant Source::is_blocked(Cell cell) {
  const MapContext& map = map_at(cell);
  const Mask* walkable = map.mask(Role::walkable);
  return !(walkable ? *walkable : map.get<Mask>("walkable")).test(cell);
}

const Generator& Source::maker() {
  require_made();
  return Instance::of<Generator>(generator_);
}

const Layer& layer_named(const MapContext& map, const std::string& name) {
  if (const Layer* found = map.find_layer(name)) return *found;
  throw ConfigError(
      fmt::format("the map has no layer {}: {}", name, suggest(name, names_of(map.layers()))));
}

Class source_class() {
  return {.name = "MapstageSource",
          .methods = {
              method("generate", &Source::generate),
              method("cancel", &Source::cancel),
              method("get_seed", &Source::get_seed),
              method("get_layer_kinds", &Source::get_layer_kinds),
              method("get_bounds", &Source::get_bounds),
              method("get_footprint", &Source::get_footprint),
              method("get_cell", &Source::get_cell),
              method("is_blocked", &Source::is_blocked),
          }};
}

}  // namespace mapstage::godot
