#include "mapstage/files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/locale/encoding_utf.hpp>
#include <cerrno>
#include <fstream>
#include <numeric>

#include "mapstage/errors.hpp"
#include "mapstage/names.hpp"

namespace mapstage {
namespace {

namespace conv = boost::locale::conv;

std::string to_utf8(std::string_view bytes) {
  // Large maps are nearly always ASCII, which needs no decoding.
  if (std::reduce(bytes.begin(), bytes.end(), char{0}, std::bit_or<char>()) >> 7 == 0)
    return std::string(bytes);
  const bool little = bytes.starts_with("\xff\xfe");
  if (!little && !bytes.starts_with("\xfe\xff")) {
    return conv::utf_to_utf<char>(bytes.data(), bytes.data() + bytes.size(), conv::stop);
  }
  std::u16string units(bytes.size() / 2, 0);
  for (std::size_t i = 0; i < units.size(); ++i) {
    units[i] = char16_t(std::uint8_t(bytes[2 * i + (little ? 1 : 0)]) << 8 |
                        std::uint8_t(bytes[2 * i + (little ? 0 : 1)]));
  }
  return conv::utf_to_utf<char>(units, conv::stop);
}

}  // namespace

std::filesystem::path native_path(std::string_view utf8) {
  return std::u8string(utf8.begin(), utf8.end());
}

std::string utf8_path(const std::filesystem::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

void check_file_size(const std::string& path, std::uint64_t size, std::size_t limit) {
  if (size > limit) {
    throw ConfigError(fmt::format("{} is larger than the limit of {} MiB for this kind of file",
                                  path, double(limit) / mebibyte));
  }
}

std::string read_disk_file(const std::string& path, std::size_t limit) {
  const auto unreadable = [&](std::string_view cause) {
    return ConfigError(fmt::format("cannot read {}: {}", path, cause));
  };
  const std::filesystem::path native = native_path(path);
  std::error_code error;
  if (std::filesystem::is_directory(native, error)) throw unreadable("it is a folder, not a file");
  std::ifstream file(native, std::ios::binary);
  if (!file) throw unreadable(std::generic_category().message(errno));

  std::string bytes;
  // A pipe has no size, so the limit is also checked while reading.
  if (const std::uintmax_t size = std::filesystem::file_size(native, error); !error) {
    check_file_size(path, size, limit);
    bytes.reserve(size);
  }
  std::array<char, 16384> block{};
  while (file.read(block.data(), block.size()).gcount() > 0) {
    check_file_size(path, bytes.size() + std::size_t(file.gcount()), limit);
    bytes.append(block.data(), std::size_t(file.gcount()));
  }
  if (file.bad()) throw unreadable(std::generic_category().message(errno));
  return bytes;
}

std::string path_from(std::string_view origin, std::string_view name) {
  constexpr std::string_view scheme_end = "://";
  if (name.find(scheme_end) != std::string_view::npos) return std::string(name);
  // A config that was written on Windows means the same everywhere.
  std::string portable(name);
  std::replace(portable.begin(), portable.end(), '\\', '/');
  const std::filesystem::path named = native_path(portable);
  const std::size_t scheme = origin.find(scheme_end);
  if (scheme == std::string_view::npos || named.has_root_path()) {
    // ".." stays: after a symbolic link it does not cancel the name before it.
    return utf8_path(native_path(origin).parent_path() / named);
  }
  const std::size_t start = scheme + scheme_end.size();
  return std::string(origin.substr(0, start)) +
         utf8_path((native_path(origin.substr(start)).parent_path() / named).lexically_normal());
}

std::string extension_of(std::string_view path) {
  const std::size_t dot = path.find_last_of("./\\");
  return dot != std::string_view::npos && path[dot] == '.' ? lower_case(path.substr(dot + 1)) : "";
}

std::string decode_text(std::string_view bytes, const std::string& path) {
  const auto not_text = [&] {
    return ConfigError("this is not UTF-8 text: save the file as UTF-8", Location::in(path));
  };
  std::string text;
  try {
    text = to_utf8(bytes);
  } catch (const conv::conversion_error&) {
    throw not_text();
  }
  if (text.find('\0') != std::string::npos) throw not_text();
  if (text.starts_with("\xef\xbb\xbf")) text.erase(0, 3);
  std::size_t kept = std::min(text.find('\r'), text.size());
  for (std::size_t i = kept; i < text.size(); ++i) {
    if (text[i] == '\r' && text[i + 1] == '\n') continue;
    text[kept++] = text[i] == '\r' ? '\n' : text[i];
  }
  text.resize(kept);
  return text;
}

}  // namespace mapstage
