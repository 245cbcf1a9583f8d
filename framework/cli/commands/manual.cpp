// The man page and shell completion, from the declarations of the commands.
#include <fmt/format.h>

#include "console.hpp"
#include "help.hpp"
#include "mapstage/mapstage.hpp"

namespace mapstage::cli {
namespace {

/// `text` with a backslash before each of the characters `special`.
std::string escaped(std::string_view text, std::string_view special) {
  std::string result;
  for (const char c : text) {
    if (special.find(c) != std::string_view::npos) result += '\\';
    result += c;
  }
  return result;
}

std::string roff(std::string_view text) {
  std::string result = "\\&";
  for (const char c : text)
    result += c == '\'' ? "\\(aq" : c == '\\' ? "\\e" : c == '-' ? "\\-" : std::string(1, c);
  return result;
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

/// The words that can be a command's operand, besides files.
std::string operand_words(const Command& command) {
  std::string words;
  if (command.operands.empty()) return words;
  if (command.operands.front().name == "CONFIG") {
    for (const std::string& name : builtin_configs()) words += " " + name;
  } else if (command.name == "stages") {
    const Registry registry = builtin_registry();
    for (const StageType& type : registry.stages()) words += " " + type.name;
  }
  return words;
}

std::string bash_completion() {
  std::string names;
  std::string cases;
  for (const Command& command : commands()) {
    names += command.name + " ";
    std::string options = "--help";
    for (const Option& option : command.options) options += " --" + option.name;
    cases += fmt::format("    {}) options='{}' operands='{}' ;;\n", command.name, options,
                         operand_words(command));
  }
  return fmt::format(R"(_mapstage() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} options='--help --version' operands='{}'
  [ "$COMP_CWORD" -gt 1 ] && case ${{COMP_WORDS[1]}} in
{}  esac
  [[ ${{COMP_WORDS[COMP_CWORD - 1]}} == -* ]] && operands=
  [[ $word == -* ]] && operands=$options
  COMPREPLY=($(compgen -W "$operands" -- "$word"))
  [[ $COMP_CWORD -gt 1 && $word != -* ]] || return 0
  while IFS= read -r word; do COMPREPLY+=("$word"); done < <(compgen -f -- "$word")
}}
complete -o filenames -F _mapstage mapstage
)",
                     names, cases);
}

std::string zsh_completion() {
  const auto quoted = [](const std::string& text) { return '"' + escaped(text, "\"$`\\") + '"'; };
  std::string names;
  std::string cases;
  for (const Command& command : commands()) {
    names += "  " + quoted(command.name + ":" + command.summary) + "\n";
    cases += "  " + command.name + ") _arguments --help";
    for (const Option& option : command.options) {
      const std::string value =
          option.value_name.empty() ? "" : ":" + option.value_name + ":_files";
      cases += " \\\n    " + quoted(fmt::format("{}--{}[{}]{}", option.repeats ? "*" : "",
                                                option.name, escaped(option.help, "[]"), value));
    }
    cases += fmt::format(" \\\n    '*: :{{compadd{}; _files}}' ;;\n", operand_words(command));
  }
  return fmt::format(
      "#compdef mapstage\nlocal -a subcommands=(\n{})\nif (( CURRENT == 2 )); then\n  _describe "
      "command subcommands\n  return\nfi\n"
      "shift words\n(( CURRENT-- ))\ncase $words[1] in\n{}esac\n",
      names, cases);
}

std::string fish_completion() {
  std::string script;
  for (const Command& command : commands()) {
    script += fmt::format("complete -c mapstage -f -n __fish_use_subcommand -a {} -d '{}'\n",
                          command.name, escaped(command.summary, "'\\"));
    const std::string within =
        fmt::format("complete -c mapstage -n '__fish_seen_subcommand_from {}'", command.name);
    script += fmt::format("{} -a '{}'\n", within, operand_words(command));
    for (const Option& option : command.options) {
      script += fmt::format("{} -l {}{} -d '{}'\n", within, option.name,
                            option.value_name.empty() ? "" : " -r", escaped(option.help, "'\\"));
    }
  }
  return script;
}

int manual(const Arguments& arguments) {
  Value typed = arguments.get("format").value_or("man");
  const std::string format = Choice{{"man", "bash", "zsh", "fish"}}.read(typed);
  print(format == "man"    ? man_page()
        : format == "bash" ? bash_completion()
        : format == "zsh"  ? zsh_completion()
                           : fish_completion());
  return 0;
}

}  // namespace

void add_manual(std::vector<Command>& commands) {
  commands.push_back({"manual",
                      "Print the man page, or a shell's completion script.",
                      {},
                      {{"format", "FORMAT", "man (the default), bash, zsh or fish.", false, 'f'}},
                      {{"mapstage manual --format bash > mapstage.bash",
                        "Save completion for bash, to be sourced"},
                       {"mapstage manual > mapstage.1", "Save the man page"}},
                      manual});
}

}  // namespace mapstage::cli
