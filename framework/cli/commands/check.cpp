#include <fmt/format.h>

#include "common_options.hpp"
#include "console.hpp"

namespace mapstage::cli {
namespace {

int check(const Arguments& arguments) {
  const Pipeline pipeline(config_from(arguments), registry_from(arguments));
  const Size size = pipeline.frame().size;
  print(fmt::format("{} is fine: {} stages make {} layers on {}×{} cells\n",
                    *arguments.get("CONFIG"), pipeline.steps().size(), pipeline.layers().size(),
                    size.width, size.height));
  return 0;
}

}  // namespace

void add_check(std::vector<Command>& commands) {
  commands.push_back(
      {"check",
       "Report every mistake in a config, without making a map.",
       {{"CONFIG", true}},
       with_config_options({}),
       {{"mapstage check classic --set towers.count=12", "Check a config with a changed setting"}},
       check});
}

}  // namespace mapstage::cli
