#include "mapstage/format.hpp"

#include <fmt/format.h>

#include "format_index.hpp"
#include "mapstage/names.hpp"
#include "mapstage/pipeline.hpp"

namespace mapstage {

WriteOptions WriteOptions::of(const Pipeline& pipeline, FileReader files) {
  return {.config = pipeline.resolved(), .tileset = pipeline.tileset(), .files = std::move(files)};
}

const std::vector<Format>& formats() {
  static const std::vector<Format> all = [] {
    std::vector<Format> list;
    writers::add_all(list);
    return list;
  }();
  return all;
}

const Format& format_named(std::string_view name) {
  if (const Format* format = find_named(formats(), name)) return *format;
  throw ConfigError(fmt::format("unknown format {}: {}", name, suggest(name, names_of(formats()))));
}

const Format& format_for_path(std::string_view path) {
  const std::string extension = extension_of(path);
  std::vector<std::string> known;
  for (const Format& format : formats()) {
    for (const std::string& candidate : format.extensions) {
      if (candidate == extension) return format;
      known.push_back("." + candidate);
    }
  }
  throw ConfigError(fmt::format("the extension of {} names no format: {}", path,
                                suggest("." + extension, known)));
}

Written write_map(const MapContext& map, std::string_view format, const WriteOptions& options) {
  Written written;
  format_named(format).prepare(options)({map}, written);
  return written;
}

}  // namespace mapstage
