// The stages that a command can look up.
#pragma once

#include "command.hpp"
#include "mapstage/registry.hpp"

namespace mapstage::cli {

/// The options of every command that looks stages up, after the command's own.
std::vector<Option> with_registry_options(std::vector<Option> own);

Registry registry_from(const Arguments& arguments);

}  // namespace mapstage::cli
