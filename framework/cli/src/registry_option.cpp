#include "registry_option.hpp"

#include <cstdlib>
#include <sstream>

#include "mapstage/mapstage.hpp"
#include "mapstage/plugins.hpp"

namespace mapstage::cli {
namespace {

/// The entries of MAPSTAGE_PLUGIN_PATH, which is written as PATH is. An empty entry names nothing,
/// so that a stray separator never loads code from the current folder.
std::vector<std::string> plugin_path() {
#ifdef _WIN32
  const auto* variable = _wgetenv(L"MAPSTAGE_PLUGIN_PATH");
  const char separator = ';';
#else
  const auto* variable = std::getenv("MAPSTAGE_PLUGIN_PATH");
  const char separator = ':';
#endif
  std::vector<std::string> entries;
  std::istringstream list(variable ? utf8_path(variable) : "");
  for (std::string entry; std::getline(list, entry, separator);) {
    if (!entry.empty()) entries.push_back(entry);
  }
  return entries;
}

}  // namespace

std::vector<Option> with_registry_options(std::vector<Option> own) {
  own.push_back({"plugin", "LIBRARY",
                 "Load a plugin, or a folder of them, as well as those in MAPSTAGE_PLUGIN_PATH.",
                 true});
  return own;
}

Registry registry_from(const Arguments& arguments) {
  std::vector<std::string> paths = plugin_path();
  for (const std::string& path : arguments.all("plugin")) paths.push_back(path);
  Registry registry = builtin_registry();
  load_plugins(registry, paths);
  return registry;
}

}  // namespace mapstage::cli
