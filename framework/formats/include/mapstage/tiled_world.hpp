// A window of an endless world as a Tiled .world: a map for each chunk, and a list of their places.
#pragma once

#include "mapstage/save.hpp"
#include "mapstage/world.hpp"

namespace mapstage {

inline constexpr int max_world_chunks = 1'000'000;

struct TiledWorldOptions {
  /// The side of each map, in cells. Chunks count from the window's top left cell.
  int chunk = 128;
  /// "tmx" or "tmj".
  std::string format = "tmx";
  /// Which share of the chunks to write, from 1 to `parts`. The parts may be written at the same
  /// time, and together give the files of a single run. The first has the .world file.
  int part = 1;
  int parts = 1;
  /// Called with each path before it is written, on any thread. It may throw.
  std::function<void(const std::string&)> check_path{};
  /// Called after each chunk with the number in the whole part, on one thread at a time.
  std::function<void(int chunks)> saved_one_of{};
  /// Asked on every thread. Returning true ends the call with Cancelled.
  std::function<bool()> cancelled{};
};

/// Saves `path`, and the maps and their tilesets in a folder that has its name less the extension.
/// The memory that it takes does not grow with the window. Throws ConfigError for a window or
/// options past a limit, before it writes anything.
void save_tiled_world(const World& world, Rect window, const std::string& path,
                      const WriteOptions& writing = {}, const TiledWorldOptions& options = {});

}  // namespace mapstage
