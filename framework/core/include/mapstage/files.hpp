// The library reads files only through a FileReader, which the host can replace. Paths are UTF-8.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace mapstage {

/// Returns a file's bytes. Throws ConfigError, naming the path, if the file cannot be read or is
/// longer than `limit` bytes.
using FileReader = std::function<std::string(const std::string& path, std::size_t limit)>;

inline constexpr std::size_t mebibyte = std::size_t{1} << 20;

/// The FileReader for real files.
std::string read_disk_file(const std::string& path, std::size_t limit);

/// For FileReaders: throws if `size` is past `limit`.
void check_file_size(const std::string& path, std::uint64_t size, std::size_t limit);

/// The path that `name` means when the file `origin` names it. It keeps a scheme such as res://.
std::string path_from(std::string_view origin, std::string_view name);

/// In lower case and without the dot; empty if there is none.
std::string extension_of(std::string_view path);

std::filesystem::path native_path(std::string_view utf8);
std::string utf8_path(const std::filesystem::path& path);

/// A text file's bytes (UTF-8, or UTF-16 with its byte-order mark) as UTF-8 with "\n" line ends.
/// Throws ConfigError, naming `path`, for anything else.
std::string decode_text(std::string_view bytes, const std::string& path);

}  // namespace mapstage
