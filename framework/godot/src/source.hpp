// MapstageSource: what a map and the stream of a world have in common.
#pragma once

#include <atomic>

#include "generator.hpp"

namespace mapstage::godot {

/// For one thread at a time, but any thread may cancel it.
class Source : public Instance {
 public:
  /// An empty seed stands for the config's, or else for a fresh one.
  void generate(const Variant& generator, const std::string& seed);
  /// Ends all work, and refuses any more.
  void cancel() { cancelled_ = true; }

  // Each of these throws ConfigError until something has been made.

  std::string get_seed();
  Variant get_layer_kinds();
  virtual Rect get_bounds() = 0;
  virtual Rect get_footprint(Cell cell) = 0;
  Variant get_cell(const std::string& layer, Cell cell);
  /// A Variant, so that an error gives null and not false.
  Variant is_blocked(Cell cell);

 protected:
  virtual void make(Generator& maker, const Seed& seed) = 0;
  /// The map, or the part of a world, that answers for a cell.
  virtual const MapContext& map_at(Cell cell) = 0;

  /// Throws ConfigError until something has been made.
  const Generator& maker();

  Variant generator_;
  std::atomic<bool> cancelled_ = false;

 private:
  virtual void require_made() const = 0;
  virtual const Seed& seed() const = 0;
};

/// Throws ConfigError, with the names that it has, if the map has no such layer.
const Layer& layer_named(const MapContext& map, const std::string& name);

Class source_class();

}  // namespace mapstage::godot
