// For the loader of plugins: how one that is written against mapstage.h joins a registry.
#pragma once

#include "mapstage.h"
#include "mapstage/registry.hpp"

namespace mapstage {

using CPluginEntry = mapstage_status(const mapstage_host*, mapstage_registry*);

/// Throws ConfigError if the plugin returns an error.
void add_c_plugin(Registry& registry, CPluginEntry& entry);

}  // namespace mapstage
