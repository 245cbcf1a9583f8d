#pragma once

#include "binding/classes.hpp"
#include "mapstage/pipeline.hpp"

namespace mapstage::godot {

/// MapstageData: one map. Making the next map in the same object reuses its memory.
Class map_data_class();

/// A MapstageData that holds a map which was made elsewhere, with this generator's pipeline.
Variant map_data_of(const Variant& generator, MapContext map);

}  // namespace mapstage::godot
