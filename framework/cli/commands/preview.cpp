#include "mapstage/preview.hpp"

#include <fmt/format.h>

#include "common_options.hpp"
#include "console.hpp"

namespace mapstage::cli {
namespace {

constexpr int default_port = 7245;
constexpr int default_seconds = 20;

int serve_preview(const Arguments& arguments) {
  const preview::Options options{
      config_name(arguments),
      [&](const FileReader& files) { return config_from(arguments, files); },
      registry_from(arguments),
      arguments.integer("port", 0, 65535).value_or(default_port),
      std::chrono::seconds(arguments.integer("time-limit", 1, 3600).value_or(default_seconds)),
      window_from(arguments)};
  // Without it, a config that has mistakes is served all the same, and the page lists them.
  if (options.window) windowed(arguments, Pipeline(config_from(arguments), options.registry));
  preview::serve(options, [&](int port) {
    tell(fmt::format("Previewing {}. Open this address in a browser; Ctrl-C stops.",
                     options.config));
    print(fmt::format("http://127.0.0.1:{}/\n", port));
    flush_output();
  });
  return 0;
}

}  // namespace

void add_preview(std::vector<Command>& commands) {
  commands.push_back(
      {"preview",
       "Tune a config in your browser, and see each change at once.",
       {{"CONFIG"}},
       with_config_options(
           {{"port", "N",
             fmt::format("The port to listen on; 0 takes any free one. The default is {}.",
                         default_port)},
            {"time-limit", "SECONDS",
             fmt::format(
                 "How long a map may take once it is edited in the page. The default is {}.",
                 default_seconds)}}),
       {{"mapstage preview", "Try the settings of the battle map"},
        {"mapstage preview level.yaml --port 8080", "Redraw the map whenever level.yaml is saved"}},
       serve_preview});
}

}  // namespace mapstage::cli
