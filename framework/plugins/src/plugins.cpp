#include "mapstage/plugins.hpp"

#include <fmt/format.h>

#define BOOST_DLL_USE_STD_FS
#include <boost/dll/shared_library.hpp>
#include <set>

#include "mapstage/c_plugin.hpp"

namespace mapstage {
namespace {

namespace fs = std::filesystem;
using boost::dll::shared_library;

constexpr const char* entry_point = "mapstage_plugin";
constexpr const char* c_entry_point = "mapstage_c_plugin";

/// A library that is never unloaded: stages, maps and exceptions may outlive any owner that we
/// could give it, and they all point into its code.
union Resident {
  Resident() : library() {}
  ~Resident() {}  // NOLINT(modernize-use-equals-default): a defaulted one would be deleted.

  shared_library library;
};

[[noreturn]] void refuse(const std::string& path, const std::string& reason) {
  throw ConfigError(reason, Location::in(path));
}

fs::path find_library(const std::string& path) {
  const fs::path named = native_path(path);
  for (const fs::path& file : {named, fs::path(named) += shared_library::suffix()}) {
    std::error_code ignored;
    if (fs::is_regular_file(file, ignored)) return fs::canonical(file);
  }
  refuse(path, "there is no such plugin file: check the path, or build the plugin first");
}

/// The system's words, out of "... failed (dlerror system message: WORDS): an unrelated code".
std::string cause_of(const std::system_error& error) {
  const std::string text = error.what();
  const std::string_view opening = "(dlerror system message: ";
  const std::size_t at = text.find(opening);
  if (at == std::string::npos) return error.code().message();
  return text.substr(at + opening.size(), text.rfind(')') - at - opening.size());
}

void open(Resident& resident, const std::string& path) {
  try {
    // Binding every symbol now turns a missing one into an error here, not a crash in mid-run.
    resident.library.load(
        find_library(path),
        boost::dll::load_mode::rtld_now | boost::dll::load_mode::load_with_altered_search_path);
  } catch (const std::system_error& error) {
    refuse(path, fmt::format("the plugin cannot be loaded ({}): it must be a {} library built for "
                             "this system, and what it links must be installed",
                             cause_of(error), utf8_path(shared_library::suffix())));
  }
  if (!resident.library.has(entry_point) && !resident.library.has(c_entry_point)) {
    refuse(path,
           fmt::format(
               "this library has no entry point {}, so it is no plugin: add "
               "MAPSTAGE_PLUGIN(your_add_function) to one of its source files, or in C, define {}",
               entry_point, c_entry_point));
  }
}

void check_match(const PluginInfo& info, const std::string& path) {
  if (info.abi != plugin_abi) {
    refuse(path, fmt::format("the plugin was built for ABI {}, but this Mapstage has ABI {}: "
                             "rebuild the plugin against this release",
                             info.abi, plugin_abi));
  }
  if (std::string_view(info.toolchain) != plugin_toolchain) {
    refuse(path, fmt::format("the plugin was built on {}, but Mapstage on {}: rebuild the plugin "
                             "with Mapstage's toolchain and flags",
                             info.toolchain, plugin_toolchain));
  }
  if (info.layout != plugin_layout) {
    refuse(path,
           "the plugin was built against other Mapstage headers: rebuild the plugin against this "
           "release");
  }
}

/// The libraries in a folder, by name; or else the path itself.
std::set<std::string> plugins_at(const std::string& path) {
  std::error_code no_folder;
  const fs::directory_iterator folder(native_path(path), no_folder);
  if (no_folder) return {path};
  std::set<std::string> files;
  for (const fs::directory_entry& entry : folder) {
    const fs::path& file = entry.path();
    if (file.extension() == shared_library::suffix()) files.insert(utf8_path(file));
  }
  return files;
}

}  // namespace

void load_plugin(Registry& registry, const std::string& path) {
  Resident resident;
  open(resident, path);
  const shared_library& library = resident.library;
  const PluginInfo* info =
      library.has(entry_point) ? library.get<const PluginInfo*()>(entry_point)() : nullptr;
  if (info) check_match(*info, path);
  Registry extended = registry;
  try {
    info ? info->add(extended) : add_c_plugin(extended, library.get<CPluginEntry>(c_entry_point));
  } catch (const std::exception& error) {
    refuse(path, fmt::format("the plugin could not add its stages: {}", error.what()));
  } catch (...) {
    refuse(path, "the plugin could not add its stages: it threw what is no std::exception");
  }
  registry = std::move(extended);
}

void load_plugins(Registry& registry, const std::vector<std::string>& paths) {
  std::set<fs::path> loaded;
  for (const std::string& path : paths) {
    for (const std::string& file : plugins_at(path)) {
      if (loaded.insert(find_library(file)).second) load_plugin(registry, file);
    }
  }
}

}  // namespace mapstage
