#include "config_watcher.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "mapstage/pipeline.hpp"
#include "mapstage/tileset_files.hpp"
#include "mapstage/yaml.hpp"
#include "problems.hpp"

namespace mapstage::preview {
namespace {

namespace fs = std::filesystem;

/// With every symbolic link and ".." followed; empty if there is no such file.
fs::path real_path(const std::string& path) {
  std::error_code missing;
  return fs::canonical(native_path(path), missing);
}

bool is_under(const fs::path& folder, const fs::path& file) {
  return !folder.empty() &&
         std::mismatch(folder.begin(), folder.end(), file.begin(), file.end()).first ==
             folder.end();
}

/// The files that a request may read.
struct Permitted {
  /// A real path. A built-in config has none.
  fs::path folder;
  /// As the config's readers spell them.
  std::set<std::string> named;

  /// The path to open. A missing file and a forbidden one get the same answer, so that a request
  /// learns nothing of what lies outside.
  std::string resolve(const std::string& path) const {
    if (named.contains(path)) return path;
    const fs::path real = real_path(path);
    const auto is_it = [&](const std::string& name) { return real_path(name) == real; };
    std::error_code error;
    if (fs::is_regular_file(real, error) &&
        (is_under(folder, real) || std::any_of(named.begin(), named.end(), is_it))) {
      return utf8_path(real);
    }
    throw ConfigError(
        fmt::format("cannot read {}: it is no file in the config's folder. To use a file from "
                    "elsewhere, name it in the config on disk",
                    path));
  }
};

}  // namespace

ConfigWatcher::Stamp ConfigWatcher::Stamp::of(const std::string& path) {
  std::error_code missing;
  const fs::path native = native_path(path);
  return {fs::last_write_time(native, missing), fs::file_size(native, missing)};
}

ConfigWatcher::ConfigWatcher(const Options& options)
    : options_(options),
      path_(builtin_config_path(options.config).value_or(options.config)),
      snapshot_(std::make_shared<ConfigSnapshot>(load(1))) {
  // A mistake in the file is shown in the page. A mistake in its name is better told at once.
  if (!snapshot_->config && !problems_of([&] { snapshot_->files(path_, max_yaml_bytes); }).empty())
    throw ConfigError(snapshot_->problems);
}

std::shared_ptr<const ConfigSnapshot> ConfigWatcher::current() {
  const std::lock_guard lock(loading_);
  if (changed()) snapshot_ = std::make_shared<ConfigSnapshot>(load(snapshot_->revision + 1));
  return snapshot_;
}

ConfigSnapshot ConfigWatcher::load(int revision) {
  Permitted permitted{path_.starts_with("builtin://") ? "" : real_path(path_from(path_, "."))};
  const auto name = [&](const std::string& path) {
    permitted.named.insert(path);
    watch(path);
  };
  const FileReader trusting = with_builtin_files([&](const std::string& path, std::size_t limit) {
    name(path);
    return read_disk_file(path, limit);
  });

  ConfigSnapshot snapshot{revision};
  snapshot.problems = problems_of([&] { snapshot.config = options_.load(trusting); });
  if (snapshot.config) {
    // These only learn which files the config names. Each run reports its own problems.
    problems_of([&] {
      snapshot.cells = Pipeline(*snapshot.config, options_.registry).frame().area().area();
    });
    problems_of([&] {
      const auto art = tileset_of({.tileset = snapshot.config->tileset(), .files = trusting});
      for (const Atlas& atlas : art->atlases()) name(atlas.image);
    });
  }

  snapshot.files =
      with_builtin_files([this, permitted](const std::string& path, std::size_t limit) {
        const std::string resolved = permitted.resolve(path);
        watch(resolved);
        return read_disk_file(resolved, limit);
      });
  if (snapshot.config) snapshot.config->files = snapshot.files;
  return snapshot;
}

/// Call this before the file is read, so that no change falls between the two.
void ConfigWatcher::watch(const std::string& path) {
  const std::lock_guard lock(watching_);
  stamps_.try_emplace(path, Stamp::of(path));
}

bool ConfigWatcher::changed() {
  const std::lock_guard lock(watching_);
  const auto same = [](const auto& file) { return Stamp::of(file.first) == file.second; };
  if (std::all_of(stamps_.begin(), stamps_.end(), same)) return false;
  stamps_.clear();
  return true;
}

}  // namespace mapstage::preview
