// A config as the fields of a form, from the schemas that its stages declare.
#pragma once

#include "mapstage/config.hpp"
#include "mapstage/registry.hpp"

namespace mapstage::godot {

/// A section for the params and for each stage of `given`, which is `base` after some overrides.
/// Nothing is checked, so a config in error has its form too.
///
/// A section has a "stamp", which changes whenever the rest would. Unless that `is_known`, it also
/// has "fields", with a table for each param or setting:
///
///     key     the override that holds it, such as "road.waypoints"
///     path    the way to it inside that override's value: names, and indexes into lists
///     kind    use, flag, integer, number, choice, text, file, pair, interval, list or table; or
///             one whose parts follow as fields: items (a list of tables), item, or parts
///     value   what it is in `given`, and `base` what it is in `base`; null where it is left out
///     schema  that of the shape in which it is written, with its help and limits
///
/// Values have their types, but for expressions and mistakes, which are text. Paths are whole.
Value::List form_of(const Config& base, const Config& given, const Registry& registry,
                    const std::function<bool(const std::string&)>& is_known);

}  // namespace mapstage::godot
