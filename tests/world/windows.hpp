// Compares windows of an endless world cell by cell, with none of the code that cuts them.
#pragma once

#include <fmt/format.h>

#include <algorithm>

#include "support/maps.hpp"

namespace mapstage::test {

inline std::string text_of(const Properties& properties) {
  std::string text;
  for (const Entry& entry : properties)
    text += fmt::format(" {}={}", entry.name, entry.value.text());
  return text;
}

/// The points, regions or paths of a layer that touch `rect`, in their order.
inline std::vector<std::string> items_in(const Layer& layer, Rect rect) {
  std::vector<std::string> items;
  if (const auto* points = std::get_if<Points>(&layer.data)) {
    for (const auto& [cell, properties] : *points) {
      if (rect.contains(cell))
        items.push_back(fmt::format("{},{}{}", cell.x, cell.y, text_of(properties)));
    }
  } else if (const auto* regions = std::get_if<Regions>(&layer.data)) {
    for (const auto& [box, properties] : *regions) {
      if (box.clipped(rect).empty()) continue;
      items.push_back(
          fmt::format("{},{},{},{}{}", box.x, box.y, box.width, box.height, text_of(properties)));
    }
  } else if (const auto* paths = std::get_if<Paths>(&layer.data)) {
    for (std::size_t i = 0; i < paths->size(); ++i) {
      if (std::ranges::none_of((*paths)[i], [&](Cell cell) { return rect.contains(cell); }))
        continue;
      std::string& text = items.emplace_back();
      for (const Cell cell : (*paths)[i]) text += fmt::format("{},{} ", cell.x, cell.y);
    }
  }
  return items;
}

inline bool same_cell(const Layer& a, const Layer& b, Cell cell) {
  if (const auto* tiles = std::get_if<Tiles>(&a.data))
    return tiles->tile_at(cell) == std::get<Tiles>(b.data).tile_at(cell);
  if (const auto* mask = std::get_if<Mask>(&a.data))
    return mask->test(cell) == std::get<Mask>(b.data).test(cell);
  const auto* field = std::get_if<Field>(&a.data);
  return !field || field->get(cell) == std::get<Field>(b.data).get(cell);
}

/// How `part` differs from that part of `whole`; empty if it does not.
inline std::string difference(const MapContext& part, const MapContext& whole) {
  const Rect rect = part.frame().bounds;
  if (part.layers().size() != whole.layers().size()) return "the number of layers";
  for (std::size_t slot = 0; slot < part.layers().size(); ++slot) {
    const Layer& own = part.layers()[slot];
    const Layer& other = whole.layers()[slot];
    if (own.name != other.name || own.kind() != other.kind() || own.role != other.role)
      return "the layer " + own.name;
    if (items_in(own, rect.grown(4096)) != items_in(other, rect)) return "the items of " + own.name;
    for (int y = rect.y; y < rect.bottom() && own.kind() <= Kind::field; ++y) {
      for (int x = rect.x; x < rect.right(); ++x) {
        if (!same_cell(own, other, {x, y})) return fmt::format("{} at {},{}", own.name, x, y);
      }
    }
  }
  return {};
}

/// Hills, lakes and two kinds of ground, which are free for things.
inline const std::string landscape = R"(stages:
- {use: parameters, size: endless}
- {id: height, use: noise, scale: 60, octaves: 3}
- {use: biomes, biomes: [{tile: water, max: {height: 340}}, {tile: mountain, min: {height: 720}},
                         {tile: sand, max: {height: 450}}, {tile: grass}]}
)";

}  // namespace mapstage::test
