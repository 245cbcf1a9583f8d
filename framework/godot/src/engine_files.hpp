// Files through Godot, which alone can read res:// inside an exported game.
#pragma once

#include "binding/variant.hpp"
#include "mapstage/files.hpp"

namespace mapstage::godot {

/// Whether the path leads into an exported game's pack.
bool is_packed(const std::string& path);

/// A FileReader.
std::string read_engine_file(const std::string& path, std::size_t limit);

/// Gives bytes a real file called `name`, for what Godot or the system loads only by path, and
/// returns its user:// path. Equal bytes share a file.
std::string cached_file(const std::string& name, std::string_view bytes);

/// The system's path for a res:// or user:// path.
std::string system_path(const std::string& path);

}  // namespace mapstage::godot
