// The preview's requests for a worker in the browser. The config is a file in the module's own file
// system, so everything else works as it does for one on disk.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>

#include "mapstage/config_file.hpp"
#include "mapstage/embedded.hpp"
#include "mapstage/json.hpp"
#include "mapstage/mapstage.hpp"
#include "mapstage/names.hpp"
#include "mapstage/yaml.hpp"
#include "routes.hpp"

namespace mapstage {

std::span<const EmbeddedFile> builtin_files();

namespace preview {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::seconds time_limit{20};

class Playground {
 public:
  /// The built-in files are copied out, so that a config's text names them as it does in the
  /// project.
  Playground() {
    for (const EmbeddedFile& file : builtin_files()) write(std::string(file.name), file.bytes);
  }

  Reply answer(std::string_view path, const std::string& body) {
    const Route open_route =
        api_route("open", [this](const Value& request) { return open(request); });
    if (path == open_route.path) return open_route.answer(body);
    const auto route = std::ranges::find(routes_, path, &Route::path);
    if (route == routes_.end()) return {"text/plain", "No config is open.", 404};
    return route->answer(body);
  }

 private:
  /// Opens the built-in `config`, with `text` in place of its own if that is given. Every later
  /// request must name the same config.
  Reply open(const Value& request) {
    const std::vector<std::string> names = builtin_configs();
    const std::string name =
        request["config"].is_null() ? std::string(default_config) : request["config"].text();
    if (std::ranges::find(names, name) == names.end())
      throw ConfigError(fmt::format("there is no config {}: {}", name, suggest(name, names)));
    const std::string path = name + ".yaml";
    const std::string original = with_builtin_files()("builtin://" + path, max_yaml_bytes);
    const std::string text = request["text"].is_null() ? original : request["text"].text();
    check_file_size(path, text.size(), max_yaml_bytes);
    write(path, text);
    if (!api_) {
      options_.config = path;
      options_.load = [path](const FileReader& files) { return load_config(path, files); };
      routes_ = api_routes(api_.emplace(options_));
    }
    return {"application/json",
            to_json(Value::Table{{"configs", Value::List(names.begin(), names.end())},
                                 {"config", name},
                                 {"original", original}})};
  }

  void write(const std::string& path, std::string_view bytes) {
    const fs::path file = fs::absolute(native_path(path));
    fs::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << bytes;
    // The watcher goes by the time, and a browser's clock is coarse.
    fs::last_write_time(file, fs::file_time_type(std::chrono::seconds(++writes_)));
  }

  Options options_{.registry = builtin_registry(), .time_limit = time_limit};
  std::optional<Api> api_;
  std::vector<Route> routes_;
  int writes_ = 0;
};

}  // namespace
}  // namespace preview
}  // namespace mapstage

/// Returns the status, the addresses of the type and the body, and the body's size. They last until
/// the next call.
extern "C" const std::uintptr_t* playground_answer(const char* path, const char* body) {
  static mapstage::preview::Playground playground;
  static mapstage::preview::Reply reply;
  static std::array<std::uintptr_t, 4> parts;
  reply = playground.answer(path, body);
  parts = {std::uintptr_t(reply.status), reinterpret_cast<std::uintptr_t>(reply.type.c_str()),
           reinterpret_cast<std::uintptr_t>(reply.body.data()), reply.body.size()};
  return parts.data();
}
