#include <fmt/format.h>

#include <sstream>

#include "console.hpp"
#include "help.hpp"
#include "mapstage/mapstage.hpp"
#include "mapstage/names.hpp"

namespace mapstage::cli {
namespace {

int dispatch(std::vector<std::string> words) {
  if (words.empty()) {
    tell(program_help());
    return 2;
  }
  if (words.front() == "help" && words.size() > 1) words = {words[1], "--help"};
  const std::string& name = words.front();
  if (name == "--help" || name == "-h" || name == "help") {
    print(program_help());
    return 0;
  }
  if (name == "--version") {
    print(fmt::format("mapstage {}\n", version()));
    return 0;
  }
  const Command* command = find_named(commands(), name);
  if (!command)
    throw ConfigError(
        fmt::format("unknown command {}: {}", name, suggest(name, names_of(commands()))));
  const Arguments arguments = parse_arguments(*command, {words.begin() + 1, words.end()});
  if (!arguments.has("help")) return command->run(arguments);
  print(command_help(*command));
  return 0;
}

int report(std::string_view message, int status) {
  std::istringstream lines{std::string(message)};
  for (std::string line; std::getline(lines, line);) tell("error: " + line);
  return status;
}

}  // namespace
}  // namespace mapstage::cli

int main(int argc, char** argv) {
  using namespace mapstage::cli;
  try {
    const int status = dispatch(start_console(argc, argv));
    flush_output();
    return status;
  } catch (const mapstage::ConfigError& error) {
    return report(error.what(), 2);
  } catch (const mapstage::Cancelled&) {
    return report("interrupted", interrupted_status);
  } catch (const std::bad_alloc&) {
    return report("there is not enough memory: make the map smaller, or lower --jobs", 1);
  } catch (const std::exception& error) {
    return report(error.what(), 1);
  }
}
