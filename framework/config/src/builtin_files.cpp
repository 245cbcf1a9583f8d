#include "mapstage/config_file.hpp"
#include "mapstage/embedded.hpp"
#include "mapstage/names.hpp"
#include "mapstage/yaml.hpp"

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

const Meanings& builtin_meanings() {
  static const Meanings builtin = [] {
    const std::string path = "builtin://meanings/builtin.yaml";
    Value file = parse_yaml(with_builtin_files()(path, max_yaml_bytes), path);
    Meanings meanings;
    meanings.read(file.at("meanings"));
    meanings.read_usual_layers(file.at("layers"));
    return meanings;
  }();
  return builtin;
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
