#pragma once

#include "binding/classes.hpp"

namespace mapstage::godot {

/// MapstageData: one map. Making the next map in the same object reuses its memory.
Class map_data_class();

}  // namespace mapstage::godot
