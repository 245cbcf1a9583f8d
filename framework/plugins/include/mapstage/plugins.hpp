// Stages and metrics from shared libraries: how a host loads one, and how a plugin offers itself.
//
// A plugin links its own copy of the library and shares C++ objects with its host. The host
// therefore first reads, through plain C, whether the two lay those objects out alike.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "mapstage/registry.hpp"

namespace mapstage {

/// Adds the plugin's stages and metrics. The file's extension may be left out. The plugin stays
/// loaded until the program ends. Throws ConfigError, and then leaves the registry as it was.
void load_plugin(Registry& registry, const std::string& path);

/// Loads each path: a plugin, or a folder of them. A file that is named twice is loaded once.
void load_plugins(Registry& registry, const std::vector<std::string>& paths);

/// Raised whenever a change to the core's headers breaks plugins that were built before it.
inline constexpr std::uint32_t plugin_abi = 3;

/// Changes with the size of any shared type, which catches a forgotten rise of `plugin_abi`.
template <class... Shared>
constexpr std::uint64_t layout_of() {
  std::uint64_t digest = 0;
  ((digest = mix(digest + sizeof(Shared))), ...);
  return digest;
}
inline constexpr std::uint64_t plugin_layout =
    layout_of<Registry, StageType, Metric, Stage, Declaration, Blueprint, LayerUse, Run, MapContext,
              Layer, Tiles, Mask, Field, Point, Paths, Region, Value, Entry, Problem, Random,
              Format, Meaning, Tile, Promise>();

#define MAPSTAGE_QUOTE(text) #text
#define MAPSTAGE_QUOTE_VALUE(macro) MAPSTAGE_QUOTE(macro)

/// The standard library and its mode. Compilers that agree on this can share C++ objects.
inline constexpr const char* plugin_toolchain =
#if defined(_LIBCPP_VERSION)
    "libc++ with ABI " MAPSTAGE_QUOTE_VALUE(_LIBCPP_ABI_VERSION);
#elif defined(_GLIBCXX_DEBUG)
    "libstdc++ in debug mode";
#elif defined(__GLIBCXX__)
    "libstdc++ with _GLIBCXX_USE_CXX11_ABI=" MAPSTAGE_QUOTE_VALUE(_GLIBCXX_USE_CXX11_ABI);
#else
    "MSVC's library with _ITERATOR_DEBUG_LEVEL=" MAPSTAGE_QUOTE_VALUE(_ITERATOR_DEBUG_LEVEL);
#endif

/// What the entry point returns. `abi` stays first for ever; the rest is read only if it matches.
struct PluginInfo {
  std::uint32_t abi = plugin_abi;
  const char* toolchain = plugin_toolchain;
  std::uint64_t layout = plugin_layout;
  void (*add)(Registry&) = nullptr;
};

}  // namespace mapstage

#ifdef _WIN32
#define MAPSTAGE_EXPORT __declspec(dllexport)
#else
#define MAPSTAGE_EXPORT __attribute__((visibility("default")))
#endif

/// Defines a plugin's one entry point. Write it once, outside any namespace, with a function
/// `void(mapstage::Registry&)` that adds the plugin's stages and metrics.
#define MAPSTAGE_PLUGIN(function)                                              \
  extern "C" MAPSTAGE_EXPORT const ::mapstage::PluginInfo* mapstage_plugin() { \
    static constexpr ::mapstage::PluginInfo info{.add = (function)};           \
    return &info;                                                              \
  }
