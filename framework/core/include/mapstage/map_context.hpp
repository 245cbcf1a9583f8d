// A map: its measures, its named layers, and the meanings of their tiles.
#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <typeinfo>
#include <utility>
#include <vector>

#include "mapstage/meanings.hpp"
#include "mapstage/random.hpp"

namespace mapstage {

/// Working memory that outlives one map, so that the next needs no allocation. A copy starts empty.
class Scratch {
 public:
  Scratch() = default;
  Scratch(const Scratch& /*other*/) {}
  Scratch(Scratch&&) = default;
  Scratch& operator=(const Scratch& /*other*/) { return *this; }
  Scratch& operator=(Scratch&&) = default;
  ~Scratch() = default;

  /// The one T of this scratch, as its last user left it. Use a type of your own.
  template <class T>
  T& get() {
    for (const Item& item : items_) {
      // By address, which is quick. At worst a plugin gets a T of its own.
      if (item.type == &typeid(T)) return *static_cast<T*>(item.object.get());
    }
    return *static_cast<T*>(
        items_.emplace_back(Item{&typeid(T), std::make_shared<T>()}).object.get());
  }

 private:
  struct Item {
    const std::type_info* type;
    std::shared_ptr<void> object;
  };
  std::vector<Item> items_;
};

/// Passing the same context to `Pipeline::run` again reuses its memory. A context belongs to one
/// thread at a time.
class MapContext {
 public:
  MapContext() = default;
  /// A map with no layers.
  explicit MapContext(const Frame& frame, Seed seed = {},
                      const std::shared_ptr<const Meanings>& meanings = {}) {
    restart(frame, std::move(seed), meanings);
  }

  const Frame& frame() const { return frame_; }
  const Seed& seed() const { return seed_; }
  /// Empty for a map that was given none.
  const Meanings& meanings() const;
  const std::shared_ptr<const Meanings>& shared_meanings() const { return meanings_; }

  /// For a window of an endless world, the tile layers and `walkable` over wider bounds. With them,
  /// the tiles along the window's edge are chosen as in any other window. Otherwise null.
  const MapContext* surroundings() const { return surroundings_.get(); }
  void set_surroundings(std::shared_ptr<const MapContext> wider) {
    surroundings_ = std::move(wider);
  }

  /// In creation order.
  std::span<const Layer> layers() const { return std::span(layers_).first(live_); }
  std::span<Layer> layers() { return std::span(layers_).first(live_); }

  /// The same in drawing order. See `for_each_bottom_up`.
  std::vector<const Layer*> layers_bottom_up() const;

  const Layer* find_layer(std::string_view name) const;

  /// The first mask of a role, or null.
  const Mask* mask(Role role) const {
    for (const Layer& layer : layers()) {
      if (layer.role == role) return std::get_if<Mask>(&layer.data);
    }
    return nullptr;
  }
  Mask* mask(Role role) { return const_cast<Mask*>(std::as_const(*this).mask(role)); }

  /// Null if there is no layer of this name and kind.
  template <class T>
  const T* find(std::string_view name) const {
    const Layer* layer = find_layer(name);
    return layer ? std::get_if<T>(&layer->data) : nullptr;
  }

  /// Throws ConfigError if there is no layer of this name and kind.
  template <class T>
  const T& get(std::string_view name) const {
    const T* layer = find<T>(name);
    if (!layer) throw_missing(name, kind_of<T>());
    return *layer;
  }

  /// Drops all layers, keeping their memory.
  void restart(const Frame& frame, Seed seed, const std::shared_ptr<const Meanings>& meanings = {});

  /// Appends an empty layer, whose name must be new. References to other layers become invalid.
  Layer& add(const LayerSpec& spec);
  /// The same, with the role that is usual for the name.
  template <class T>
  T& add(std::string_view name) {
    return std::get<T>(add(meanings().spec_of(name, kind_of<T>())).data);
  }

  template <class T>
  T& scratch() const {
    return scratch_.get<T>();
  }

 private:
  [[noreturn]] void throw_missing(std::string_view name, Kind kind) const;

  Frame frame_;
  Seed seed_;
  std::shared_ptr<const Meanings> meanings_;
  std::shared_ptr<const MapContext> surroundings_;
  /// Only the first `live_` belong to this map; the rest keep their memory for the next.
  std::vector<Layer> layers_;
  std::size_t live_ = 0;
  mutable Scratch scratch_;
};

/// 64 bits over a layer's name and content. Roles and meanings do not count.
std::uint64_t hash_layer(const Layer& layer);
/// 64 bits over the frame and every layer, the same on every platform.
std::uint64_t hash_map(const MapContext& map);

}  // namespace mapstage
