// Turning a map into bytes. A format is one file in writers/.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "mapstage/config_file.hpp"
#include "mapstage/map_context.hpp"

namespace mapstage {

class Pipeline;

/// What stays the same from map to map.
struct WriteOptions {
  /// The resolved config, for the formats that record it.
  Value config{};
  /// The path of a tileset description; empty for the built-in art.
  std::string tileset{};
  FileReader files = with_builtin_files();
  /// The width of the terminal that will show the result; 0 for a file or a pipe.
  int terminal_columns = 0;
  /// Whether that terminal wants colour.
  bool colour = false;
  /// Whether several maps will follow each other in one stream.
  bool several = false;

  /// With the config and tileset of a pipeline.
  static WriteOptions of(const Pipeline& pipeline, FileReader files = with_builtin_files());
};

/// One map to write.
struct Export {
  const MapContext& map;
  /// Where it will be saved, for the formats that refer to other files; empty for a stream.
  std::string path{};
  /// Names with numbers.
  Properties metrics{};
  /// Layers that a picture is to show even if it normally would not.
  std::vector<std::string> highlight{};
};

/// A file that a map needs beside it, such as its tileset.
struct Sidecar {
  /// Relative to the map's folder.
  std::string name;
  std::string bytes;
};

struct Written {
  std::string bytes;
  std::vector<Sidecar> sidecars;
};

/// Appends one map. It may be called from many threads at once.
using Writer = std::function<void(const Export&, Written&)>;

struct Format {
  std::string name;
  std::string summary;
  /// In lower case, without the dot.
  std::vector<std::string> extensions;
  /// Whether one file or stream can hold several maps.
  bool holds_several = false;
  /// Does once what all maps need, such as loading the tileset. Throws ConfigError.
  std::function<Writer(const WriteOptions&)> prepare;
};

const std::vector<Format>& formats();
/// Both throw ConfigError, with a suggestion, if there is no such format.
const Format& format_named(std::string_view name);
const Format& format_for_path(std::string_view path);

/// One map in the format of this name.
Written write_map(const MapContext& map, std::string_view format, const WriteOptions& options = {});

}  // namespace mapstage
