// The live preview: one page, served to this computer alone, with the real pipeline behind it.
#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>

#include "mapstage/config.hpp"
#include "mapstage/registry.hpp"

namespace mapstage::preview {

struct Options {
  /// The config's path, or the name of a built-in one.
  std::string config;
  /// Loads that config through the reader, whenever one of its files has changed.
  std::function<Config(const FileReader&)> load;
  Registry registry;
  /// 0 takes any free port.
  int port = 0;
  /// For a map of a config that was edited in the page. The config on disk has no limit.
  std::chrono::seconds time_limit{};
  /// Where the view of an endless world starts, if not round the player.
  std::optional<Rect> window{};
};

/// Serves until the process ends. `ready` gets the port once it is listening. Throws ConfigError
/// if the config cannot be read at all, and std::runtime_error if the port cannot be had.
void serve(const Options& options, const std::function<void(int port)>& ready);

}  // namespace mapstage::preview
