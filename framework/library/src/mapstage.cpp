#include "mapstage/mapstage.hpp"

#include "metric_index.hpp"
#include "stage_index.hpp"

namespace mapstage {

std::string_view version() { return MAPSTAGE_VERSION; }

Registry builtin_registry() {
  Registry registry;
  registry.meanings() = builtin_meanings();
  add_builtin_formats(registry);
  stages::add_all(registry);
  metrics::add_all(registry);
  return registry;
}

}  // namespace mapstage
