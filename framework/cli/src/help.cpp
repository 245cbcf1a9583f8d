#include "help.hpp"

#include <fmt/format.h>

namespace mapstage::cli {
namespace {

std::string example_text(const Example& example) {
  return fmt::format("  # {}\n  {}\n", example.explanation, example.command);
}

}  // namespace

std::string usage_of(const Command& command) {
  std::string usage = "mapstage " + command.name;
  for (const Operand& operand : command.operands)
    usage += operand.required ? " " + operand.name : " [" + operand.name + "]";
  return command.options.empty() ? usage : usage + " [OPTIONS]";
}

std::string spelling_of(const Option& option) {
  return (option.letter != 0 ? fmt::format("-{}, --", option.letter) : "--") + option.name +
         (option.value_name.empty() ? "" : " " + option.value_name);
}

std::string help_row(std::string_view term, std::string_view explanation) {
  constexpr std::size_t column = 24;
  constexpr std::size_t width = 56;
  const std::string indent(column, ' ');
  std::string row = term.size() + 4 <= column ? fmt::format("  {:{}}", term, column - 2)
                                              : fmt::format("  {}\n{}", term, indent);
  while (explanation.size() > width) {
    const std::size_t space = explanation.rfind(' ', width);
    if (space == std::string_view::npos) break;
    row += fmt::format("{}\n{}", explanation.substr(0, space), indent);
    explanation.remove_prefix(space + 1);
  }
  return row.append(explanation) + "\n";
}

std::string program_help() {
  std::string text =
      "Mapstage generates 2D tile maps for games.\n\nUsage: mapstage COMMAND "
      "[OPTIONS]\n\nCommands:\n";
  for (const Command& command : commands()) text += help_row(command.name, command.summary);
  text += "\nOptions:\n" +
          help_row("-h, --help", "Show this help, or after a command, that command's.") +
          help_row("--version", "Show the version.") + "\nExamples:\n";
  for (const Command& command : commands()) text += example_text(command.examples.front());
  return text + fmt::format("\nExit status:\n  {}\n", exit_statuses);
}

std::string command_help(const Command& command) {
  std::string text =
      fmt::format("{}\n\nUsage: {}\n\nOptions:\n", command.summary, usage_of(command));
  for (const Option& option : command.options) {
    text +=
        help_row(spelling_of(option), option.help + (option.repeats ? " May be repeated." : ""));
  }
  text += help_row("-h, --help", "Show this help.") + "\nExamples:\n";
  for (const Example& example : command.examples) text += example_text(example);
  return text;
}

}  // namespace mapstage::cli
