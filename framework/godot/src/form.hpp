// A config as the fields of a form, from the schemas that its stages declare.
#pragma once

#include "mapstage/config.hpp"
#include "mapstage/registry.hpp"

namespace mapstage::godot {

/// A table for each param, stage and setting of `given`, which is `base` after some overrides.
/// Nothing is checked, so a config in error has its fields too.
///
///     key     the override that holds it, such as "road.waypoints"
///     path    the way to it inside that override's value: names, and indexes into lists
///     kind    use, flag, integer, number, choice, text, file, pair, interval, list or table; or
///             one whose parts follow as fields: items (a list of tables), item, or parts
///     value   what it is in `given`, and `base` what it is in `base`; null where it is left out
///     schema  that of the shape in which it is written, with its help and limits
///
/// Values have their types, but for expressions and mistakes, which are text. Paths are whole.
Value::List fields_of(const Config& base, const Config& given, const Registry& registry);

}  // namespace mapstage::godot
