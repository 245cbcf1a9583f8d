#include "key_points.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "convert.hpp"
#include "mapstage/names.hpp"

namespace mapstage::godot {
namespace {

/// The map's name for one of a stage's layers.
std::string layer_of(const StageConfig& stage, const std::string& name) {
  const Value& other = stage.keys["layers"][name];
  return other.is_null() ? name : other.text();
}

}  // namespace

void KeyPoints::apply(const Variant& places, const Layout& layout, Config& config) {
  const auto stage = std::ranges::find_if(
      config.stages, [](const StageConfig& each) { return same_name(each.use(), "parameters"); });
  spawns_.clear();
  places.call("keys").for_each([&](const Variant& key) {
    const Location where = Location::in("the points node");
    if (stage == config.stages.end()) {
      throw ConfigError("the config has no `parameters` stage for these points to set: remove them",
                        where);
    }
    const Cell cell = layout.cell_at(places[key].as<Vector2>());
    stage->set({key.text(), to_value(cell, where), where});
    if (key.text().ends_with("_start")) spawns_.push_back({layer_of(*stage, key.text()), cell});
  });
  for (StageConfig& later : config.stages) {
    if (same_name(later.use(), "spawns") && group_of(later.id()).empty()) prefer_markers(later);
  }
}

void KeyPoints::prefer_markers(StageConfig& spawns) const {
  int marked = 0;
  for (const std::string side : {"enemy", "player"}) {
    if (std::ranges::count(spawns_, layer_of(spawns, side + "_start"), &Spawn::layer) == 0)
      continue;
    spawns.set({side, "nearest"});
    ++marked;
  }
  // These are wishes for both sides, so they hold as long as the stage chooses for one.
  if (marked < 2) return;
  spawns.set({"clearance", 0});
  spawns.set({"on", Value::List{}});
}

std::vector<std::string> KeyPoints::misses(const Pipeline& pipeline, const MapContext& map) const {
  std::vector<std::string> sentences;
  for (const Spawn& spawn : spawns_) {
    const Layer* layer = map.find_layer(spawn.layer);
    const auto* points = layer ? std::get_if<Points>(&layer->data) : nullptr;
    if (!points || std::ranges::count(*points, spawn.cell, &Point::cell) > 0) continue;
    const Step* last = &pipeline.steps().front();
    for (const Step& step : pipeline.steps()) {
      if (std::ranges::count(step.written(), spawn.layer) > 0) last = &step;
    }
    const std::string outcome = points->empty()
                                    ? "removes that spawn"
                                    : fmt::format("moved that spawn to ({}, {})",
                                                  points->front().cell.x, points->front().cell.y);
    sentences.push_back(fmt::format("the marker of {} is at ({}, {}), but the stage {} {}{}",
                                    spawn.layer, spawn.cell.x, spawn.cell.y, last->id, outcome,
                                    last->about.name == "spawns" && !points->empty()
                                        ? ", the nearest ground that it may use"
                                        : ""));
  }
  return sentences;
}

}  // namespace mapstage::godot
