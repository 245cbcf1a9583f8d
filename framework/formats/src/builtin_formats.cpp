#include "mapstage/save.hpp"
// The index needs Registry.
#include "format_index.hpp"

namespace mapstage {

void add_builtin_formats(Registry& registry) { formats::add_all(registry); }

const Registry& builtin_formats() {
  static const Registry registry = [] {
    Registry only_formats;
    add_builtin_formats(only_formats);
    return only_formats;
  }();
  return registry;
}

Written write_map(const MapContext& map, std::string_view format, const WriteOptions& options,
                  const Registry& registry) {
  Written written;
  registry.format(format).prepare(options)({map}, written);
  return written;
}

}  // namespace mapstage
