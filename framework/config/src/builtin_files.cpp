#include "mapstage/config_file.hpp"
#include "mapstage/embedded.hpp"
#include "mapstage/names.hpp"

namespace mapstage {

std::span<const EmbeddedFile> builtin_files();

FileReader with_builtin_files(FileReader others) {
  return [others = std::move(others)](const std::string& path, std::size_t limit) {
    constexpr std::string_view scheme = "builtin://";
    if (!path.starts_with(scheme)) return others(path, limit);
    const std::string name = path.substr(scheme.size());
    const auto files = builtin_files();
    const EmbeddedFile* file = find_named(files, name);
    if (!file)
      throw ConfigError("there is no built-in file " + name + ": " +
                        suggest(name, names_of(files)));
    check_file_size(path, file->bytes.size(), limit);
    return std::string(file->bytes);
  };
}

std::vector<std::string> builtin_configs() {
  std::vector<std::string> names;
  for (const EmbeddedFile& file : builtin_files()) {
    if (file.name.find('/') == std::string_view::npos && file.name.ends_with(".yaml")) {
      names.emplace_back(file.name.substr(0, file.name.rfind('.')));
    }
  }
  return names;
}

}  // namespace mapstage
