#pragma once

#include "binding/classes.hpp"

namespace mapstage::godot {

/// MapstageStream: an endless world or a finite map, from which MapstageWorld takes chunks.
Class stream_class();

}  // namespace mapstage::godot
