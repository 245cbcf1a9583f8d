// What the declarations yield for editors, help and forms.
#pragma once

#include <string>

#include "mapstage/registry.hpp"

namespace mapstage {

/// The JSON Schema (draft 7) of a config that uses the registry's stages.
Value config_schema(const Registry& registry);

/// A stage's name, revision, summary, settings (as a JSON Schema) and layers.
Value describe_stage(const StageType& type);

/// A setting's schema in words, as in "whole number, 0 to 100 cells".
std::string describe_type(const Value& schema);

}  // namespace mapstage
