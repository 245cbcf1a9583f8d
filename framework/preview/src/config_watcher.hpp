// The config on disk: which files it needs, which others a request may read, and when one changes.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <optional>

#include "mapstage/preview.hpp"

namespace mapstage::preview {

/// The config as it was at one moment.
struct ConfigSnapshot {
  /// Rises whenever a watched file changes.
  int revision = 0;
  /// None if it cannot be loaded, and then `problems` says why.
  std::optional<Config> config;
  std::vector<Problem> problems;
  /// The cells of its playing area; 0 if it makes no pipeline.
  std::int64_t cells = 0;
  /// Reads only built-in files, those that this config names, and those in and under its folder.
  FileReader files;
};

/// Safe on many threads at once. It must outlive the readers that it hands out.
class ConfigWatcher {
 public:
  /// Throws ConfigError if the config's own file cannot be read.
  explicit ConfigWatcher(const Options& options);

  /// The config's path, which is builtin://NAME.yaml for a built-in one.
  const std::string& path() const { return path_; }

  /// Loads the config again if any file has changed since it was read.
  std::shared_ptr<const ConfigSnapshot> current();

 private:
  struct Stamp {
    std::filesystem::file_time_type time;
    std::uintmax_t size;

    static Stamp of(const std::string& path);
    friend bool operator==(const Stamp&, const Stamp&) = default;
  };

  ConfigSnapshot load(int revision);
  void watch(const std::string& path);
  bool changed();

  const Options& options_;
  std::string path_;

  std::mutex watching_;
  std::map<std::string, Stamp> stamps_;
  std::mutex loading_;
  std::shared_ptr<const ConfigSnapshot> snapshot_;
};

}  // namespace mapstage::preview
