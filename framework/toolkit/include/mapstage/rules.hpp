// The rules of a right map. They are stated by role, so they hold for any pipeline:
//
// 1. A cell is unwalkable exactly when something visible blocks it. No ground hides a way or thing.
// 2. Spawns and the points of things are not buried, and nothing is placed on a spawn, a door or a
//    safe area. Every footprint is whole.
// 3. Each route runs from its start to its goal, cell by cell, on a way and on walkable ground.
// 4. What a stage has promised still holds at the end.
#pragma once

#include "mapstage/pipeline.hpp"

namespace mapstage {

/// `Pipeline::run`, with the rules checked after each stage. The GenerationError names the first
/// stage that breaks one, the rule and the cell.
void run_checked(const Pipeline& pipeline, const Seed& seed, MapContext& map,
                 const std::function<bool()>& cancelled = {});

/// Whether a finished map of the pipeline plainly obeys the rules. That is much quicker to tell
/// than `run_checked`, which has the last word on any other.
bool obeys_rules(const Pipeline& pipeline, const MapContext& map);

}  // namespace mapstage
