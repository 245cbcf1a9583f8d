#include "help.hpp"

#include <fmt/format.h>

#include "mapstage/mapstage.hpp"

namespace mapstage::cli {
namespace {

constexpr std::string_view exit_statuses =
    "0 done; 1 a map could not be made or written, or --fail-if was met; 2 wrong usage, config "
    "or input file.";

/// "mapstage generate [CONFIG] [OPTIONS]"
std::string usage_of(const Command& command) {
  std::string usage = "mapstage " + command.name;
  for (const Operand& operand : command.operands) {
    const std::string name = operand.name + (operand.repeats ? "..." : "");
    usage += operand.required ? fmt::format(" {}", name) : fmt::format(" [{}]", name);
  }
  return usage + " [OPTIONS]";
}

/// "-o, --output FILE"
std::string spelling_of(const Option& option) {
  return (option.letter != 0 ? fmt::format("-{}, --", option.letter) : "--") + option.name +
         (option.value_name.empty() ? "" : " " + option.value_name);
}

std::string example_text(const Example& example) {
  return fmt::format("  # {}\n  {}\n", example.explanation, example.command);
}

std::string roff(std::string_view text) {
  std::string result = "\\&";
  for (const char c : text)
    result += c == '\'' ? "\\(aq" : c == '\\' ? "\\e" : c == '-' ? "\\-" : std::string(1, c);
  return result;
}

}  // namespace

std::string escaped(std::string_view text, std::string_view special) {
  std::string result;
  for (const char c : text) {
    if (special.find(c) != std::string_view::npos) result += '\\';
    result += c;
  }
  return result;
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
  text += "\nExamples:\n";
  for (const Example& example : command.examples) text += example_text(example);
  return text;
}

std::string man_page() {
  std::string page = fmt::format(
      ".TH MAPSTAGE 1 \"\" \"mapstage {}\"\n.SH NAME\nmapstage \\- generate 2D tile maps for "
      "games\n"
      ".SH SYNOPSIS\n.B mapstage\n.I COMMAND\n.RI [ OPTIONS ]\n.SH COMMANDS\n",
      version());
  for (const Command& command : commands()) {
    page += fmt::format(".SS {}\n{}\n", roff(usage_of(command)), roff(command.summary));
    for (const Option& option : command.options)
      page += fmt::format(".TP\n.B {}\n{}\n", roff(spelling_of(option)), roff(option.help));
    for (const Example& example : command.examples) {
      page += fmt::format(".PP\n{}:\n.RS\n.nf\n{}\n.fi\n.RE\n", roff(example.explanation),
                          roff(example.command));
    }
  }
  return page +
         fmt::format(
             ".SH ENVIRONMENT\n.TP\n.B MAPSTAGE_PLUGIN_PATH\nFolders whose plugins are loaded.\n"
             ".TP\n.B NO_COLOR\nTurns colour off.\n.SH EXIT STATUS\n{}\n",
             exit_statuses);
}

}  // namespace mapstage::cli
