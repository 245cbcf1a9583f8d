// What the declarations yield for editors, help and forms.
#pragma once

#include <map>
#include <string>

#include "mapstage/config.hpp"
#include "mapstage/registry.hpp"

namespace mapstage {

/// The JSON Schema (draft 7) of a config that uses the registry's stages. `bases` are the configs
/// that `extends` knows by name: under them, an id alone says which stage is meant.
Value config_schema(const Registry& registry, const std::map<std::string, Config>& bases = {});

/// A stage's name, revision, summary, settings (as a JSON Schema) and layers.
Value describe_stage(const StageType& type, const Meanings& meanings);

/// A setting's schema in words, as in "whole number, 0 to 100 cells".
std::string describe_type(const Value& schema);

}  // namespace mapstage
