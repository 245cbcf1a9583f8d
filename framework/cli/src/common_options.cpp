#include "common_options.hpp"

#include <thread>

namespace mapstage::cli {

std::vector<Option> with_config_options(std::vector<Option> own) {
  own.push_back({"set", "ID.KEY=VALUE",
                 "Change a setting; VALUE is YAML. ID.use=NAME swaps the algorithm.", true});
  own.push_back(tileset_option());
  return with_registry_options(std::move(own));
}

Config config_from(const Arguments& arguments, const FileReader& files) {
  Config config = load_config(arguments.get("CONFIG").value_or(std::string(default_config)), files);
  for (const std::string& assignment : arguments.all("set")) apply_override(config, assignment);
  if (const auto tileset = arguments.get("tileset")) config.set("tileset", *tileset);
  return config;
}

Option tileset_option() {
  return {"tileset", "FILE", "The tileset description that turns meanings into art."};
}

Option jobs_option() {
  return {"jobs", "N", "How many threads to use. The default is one for each core.", false, 'j'};
}

int jobs_from(const Arguments& arguments) {
  return arguments.integer("jobs", 1, 1024)
      .value_or(std::max(1, int(std::thread::hardware_concurrency())));
}

}  // namespace mapstage::cli
