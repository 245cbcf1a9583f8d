// Turning a map into bytes, and a file into a drawing. Formats are registered, as stages are.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "mapstage/files.hpp"
#include "mapstage/map_context.hpp"

namespace mapstage {

class Pipeline;

/// What stays the same from map to map.
struct WriteOptions {
  /// The resolved config, for the formats that record it.
  Value config{};
  /// The path of a tileset description; empty for the built-in art.
  std::string tileset{};
  FileReader files = read_disk_file;
  /// The width of the terminal that will show the result; 0 for a file or a pipe.
  int terminal_columns = 0;
  /// Whether that terminal wants colour.
  bool colour = false;
  /// Whether several maps will follow each other in one stream.
  bool several = false;

  /// With the config and tileset of a pipeline.
  static WriteOptions of(const Pipeline& pipeline, FileReader files = read_disk_file);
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

/// See mapstage/grid_file.hpp.
struct Import;
struct Drawing;

struct Format {
  std::string name;
  std::string summary;
  /// In lower case, without the dot.
  std::vector<std::string> extensions;
  /// Whether one file or stream can hold several maps.
  bool holds_several = false;
  /// Does once what all maps need, such as loading the tileset. Throws ConfigError. Empty for a
  /// format that is only read.
  std::function<Writer(const WriteOptions&)> prepare{};
  /// Throws ConfigError. Empty for a format that is only written.
  std::function<Drawing(const Import&)> read{};
};

/// A FileReader, with what it takes to make sense of a drawing.
struct Inputs : FileReader {
  const Meanings& meanings;
  std::span<const Format> formats;
};

}  // namespace mapstage
