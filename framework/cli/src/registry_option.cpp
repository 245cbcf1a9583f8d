#include "registry_option.hpp"

#include "mapstage/mapstage.hpp"

namespace mapstage::cli {

std::vector<Option> with_registry_options(std::vector<Option> own) { return own; }

Registry registry_from(const Arguments& /*arguments*/) { return builtin_registry(); }

}  // namespace mapstage::cli
