// Stages written in GDScript. Their side of this is mapstage_stage.gd.
#pragma once

#include "binding/classes.hpp"
#include "mapstage/registry.hpp"

namespace mapstage::godot {

/// `declared` is what MapstageStage.describe() returns. `run` is a Callable that takes the
/// settings and a MapstageRun, and returns true if the script came to its end.
StageType script_stage(const std::string& name, const Variant& declared, const Variant& run);

/// MapstageRun: what a script may do during its turn on a map.
Class script_run_class();

}  // namespace mapstage::godot
