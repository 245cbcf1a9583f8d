// The hash of a map. Each piece is hashed alone and then folded in, which lets the processor work
// on several at once.
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "mapstage/map_context.hpp"

namespace mapstage {
namespace {

class Hasher {
 public:
  std::uint64_t result() const { return mix(state_); }

  void number(std::uint64_t value) {
    state_ = (std::rotl(state_, 29) ^ mix(value)) * 0x9e3779b97f4a7c15;
  }

  void add(Cell cell) {
    number(std::uint64_t{std::uint32_t(cell.x)} << 32 | std::uint32_t(cell.y));
  }
  void add(Rect rect) {
    add(Cell{rect.x, rect.y});
    add(Cell{rect.width, rect.height});
  }
  void add(const std::string& text) { number(hash_text(text)); }
  void add(const Mask& mask) { bytes(mask.words()); }
  void add(const Field& field) { bytes(field.values()); }

  void add(const Tile& tile) { number(hash_text(tile.name) + std::uint64_t(tile.variant)); }
  void add(const Tiles& tiles) {
    for (const Tile& tile : std::span(tiles.legend()).subspan(1)) add(tile);
    add(tiles.used());
    for (const Mask& plane : tiles.planes()) add(plane);
  }

  void add(const Paths& paths) {
    for (std::size_t i = 0; i < paths.size(); ++i) bytes(paths[i]);
  }
  void add(const Point& point) {
    add(point.cell);
    if (!point.properties.empty()) add(point.properties);
  }
  void add(const Region& region) {
    add(region.rect);
    add(region.properties);
  }
  void add(const Entry& entry) {
    add(entry.name);
    add(entry.value);
  }
  void add(const Value& value) {
    number(value.data.index());
    std::visit(Overloaded{[](std::monostate) {}, [this](bool flag) { number(flag ? 1 : 0); },
                          [this](std::int64_t whole) { number(std::uint64_t(whole)); },
                          [this](double real) { number(std::bit_cast<std::uint64_t>(real)); },
                          [this](const auto& other) { this->add(other); }},
               value.data);
  }
  template <class Item>
  void add(const std::vector<Item>& items) {
    number(items.size());
    for (const Item& item : items) add(item);
  }

 private:
  template <class Item>
  void bytes(std::span<const Item> items) {
    number(XXH3_64bits(items.data(), items.size_bytes()));
  }

  std::uint64_t state_ = 1;
};

}  // namespace

std::uint64_t hash_text(std::string_view text) { return XXH3_64bits(text.data(), text.size()); }

std::uint64_t hash_layer(const Layer& layer) {
  Hasher hasher;
  hasher.number(hash_text(layer.name) + layer.data.index());
  std::visit([&](const auto& data) { hasher.add(data); }, layer.data);
  return hasher.result();
}

std::uint64_t hash_map(const MapContext& map) {
  Hasher hasher;
  hasher.add(map.frame().area());
  hasher.add(map.frame().bounds);
  hasher.number(std::uint64_t(map.frame().cell_size));
  for (const Layer& layer : map.layers()) hasher.number(hash_layer(layer));
  return hasher.result();
}

}  // namespace mapstage
