#include "engine_files.hpp"

#include <fmt/format.h>

#include "mapstage/random.hpp"
#include "mapstage/save.hpp"

namespace mapstage::godot {

bool is_packed(const std::string& path) {
  return path.starts_with("res://") && Variant::singleton("OS").call("has_feature", "template");
}

std::string read_engine_file(const std::string& path, std::size_t limit) {
  const auto file_access = [](const char* function, const auto&... arguments) {
    return Variant::singleton("ClassDB").call("class_call_static", "FileAccess", function,
                                              arguments...);
  };
  if (!file_access("file_exists", path)) {
    throw ConfigError(fmt::format(
        "cannot read {}: there is no such file{}", path,
        is_packed(path)
            ? " in the exported game. Add it to the export's filter for non-resource files"
            : ""));
  }
  constexpr int read_mode = 1;
  const Variant file = file_access("open", path, read_mode);
  if (!file) throw ConfigError(fmt::format("cannot read {}: check its permissions", path));
  const auto length = file.call("get_length").as<std::int64_t>();
  check_file_size(path, std::uint64_t(length), limit);
  const Variant buffer = file.call("get_buffer", length);
  if (buffer.size() != length) throw ConfigError(fmt::format("cannot read all of {}", path));
  if (length == 0) return {};
  const auto bytes = buffer.resize_bytes(std::size_t(length));
  return {bytes.begin(), bytes.end()};
}

std::string cached_file(const std::string& name, std::string_view bytes) {
  std::string path = fmt::format("user://mapstage_cache/{:016x}/{}", hash_text(bytes), name);
  const std::string real = system_path(path);
  if (!std::filesystem::exists(native_path(real))) save_file(real, bytes);
  return path;
}

std::string system_path(const std::string& path) {
  return Variant::singleton("ProjectSettings").call("globalize_path", path).text();
}

}  // namespace mapstage::godot
