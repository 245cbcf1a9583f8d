// Writing maps, and saving files so that a failure loses nothing.
#pragma once

#include <filesystem>
#include <fstream>
#include <span>
#include <string>
#include <string_view>

#include "mapstage/registry.hpp"

namespace mapstage {

/// Writes under a temporary name, which `commit` turns into the real one. Until then a file of
/// that name stays as it was. Missing folders are made. Everything here throws OutputError.
class OutputFile {
 public:
  explicit OutputFile(std::string path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view bytes);
  /// Ends the writing. With several files, close all before the first is committed.
  void close();
  void commit();

 private:
  [[noreturn]] void fail(std::error_code cause) const;

  std::string path_;
  std::filesystem::path target_;
  /// Empty for a device or a pipe, which is written directly, and once committed.
  std::filesystem::path temporary_;
  std::ofstream stream_;
};

/// For a program that is about to end at once: removes the temporary of every OutputFile. Threads
/// that go on to use one wait for ever. Call it from a thread of its own, not a signal handler.
void abandon_output_files();

void save_file(const std::string& path, std::string_view bytes);

/// Saves a map's sidecars in its folder. Refuses, before saving any, to replace a different file.
void save_sidecars(const std::string& map_path, std::span<const Sidecar> sidecars);

/// Registers the formats that are files in registered/.
void add_builtin_formats(Registry& registry);
/// A registry that has those, and nothing else.
const Registry& builtin_formats();

/// One map in the format of this name.
Written write_map(const MapContext& map, std::string_view format, const WriteOptions& options = {},
                  const Registry& registry = builtin_formats());

/// Saves a map in the format that the path's extension names.
void save_map(const MapContext& map, const std::string& path, const WriteOptions& options = {},
              const Registry& registry = builtin_formats());

}  // namespace mapstage
