#include "completion.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "help.hpp"
#include "mapstage/mapstage.hpp"
#include "mapstage/names.hpp"

namespace mapstage::cli {
namespace {

using Words = std::vector<std::string>;

std::string spaced(const Words& words) { return fmt::format("{}", fmt::join(words, " ")); }

/// The words that can be a command's operand, besides files.
Words operands_of(const Command& command) {
  if (command.name == "stages") return names_of(builtin_registry().stages());
  return find_named(command.operands, "CONFIG") ? builtin_configs() : Words();
}

Words spellings_of(const Option& option) {
  Words spellings{"--" + option.name};
  if (option.letter != 0) spellings.push_back({'-', option.letter});
  return spellings;
}

}  // namespace

std::string bash_completion() {
  std::string by_command;
  std::string by_option;
  for (const Command& command : commands()) {
    Words options;
    for (const Option& option : command.options) {
      options.push_back("--" + option.name);
      if (option.value_name.empty()) continue;
      by_option += fmt::format("    {0}{1}) words='{2}' files={3} ;;\n", command.name,
                               fmt::join(spellings_of(option), "|" + command.name),
                               spaced(option.choices), option.choices.empty());
    }
    by_command += fmt::format("    {}) options='{}' words='{}' files=true ;;\n", command.name,
                              spaced(options), spaced(operands_of(command)));
  }
  return fmt::format(R"(_mapstage() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} before=${{COMP_WORDS[COMP_CWORD - 1]}}
  local options='--help --version' words='{}' files=false
  # Bash makes three words of --format=json.
  [ "$before" != = ] || before=${{COMP_WORDS[COMP_CWORD - 2]}}
  [ "$word" != = ] || word=
  [ "$COMP_CWORD" -gt 1 ] && case ${{COMP_WORDS[1]}} in
{}  esac
  case ${{COMP_WORDS[1]}}$before in
{}  esac
  [[ $word != -* ]] || words=$options files=false
  COMPREPLY=($(compgen -W "$words" -- "$word"))
  $files || return 0
  while IFS= read -r word; do COMPREPLY+=("$word"); done < <(compgen -f -- "$word")
}}
complete -o filenames -F _mapstage mapstage
)",
                     spaced(names_of(commands())), by_command, by_option);
}

std::string zsh_completion() {
  const auto quoted = [](const std::string& text) { return '"' + escaped(text, "\"$`\\") + '"'; };
  std::string names;
  std::string cases;
  for (const Command& command : commands()) {
    names += "  " + quoted(command.name + ":" + command.summary) + "\n";
    cases += "  " + command.name + ") _arguments";
    for (const Option& option : command.options) {
      const bool is_flag = option.value_name.empty();
      const std::string value =
          fmt::format(":{}:{}", option.value_name,
                      option.choices.empty() ? "_files" : "(" + spaced(option.choices) + ")");
      for (const std::string& spelling : spellings_of(option)) {
        // The mark says that the value may also follow in the same word.
        const std::string_view mark = is_flag ? "" : spelling.starts_with("--") ? "=" : "+";
        cases += " \\\n    " +
                 quoted(fmt::format("{}{}{}[{}]{}", option.repeats ? "*" : "", spelling, mark,
                                    escaped(option.help, "[]"), is_flag ? "" : value));
      }
    }
    cases +=
        fmt::format(" \\\n    '*: :{{compadd {}; _files}}' ;;\n", spaced(operands_of(command)));
  }
  return fmt::format(R"(#compdef mapstage
local -a subcommands=(
{})
if (( CURRENT == 2 )); then
  _arguments '(- :)'--{{help,version}} '1: :{{_describe command subcommands}}'
  return
fi
shift words
(( CURRENT-- ))
case $words[1] in
{}esac
)",
                     names, cases);
}

std::string fish_completion() {
  const auto quoted = [](const std::string& text) { return '\'' + escaped(text, "'\\") + '\''; };
  // By its place, since a later word may be a command's name too, as in --trace stages.
  std::string script = R"(function __mapstage_runs
  set -l words (commandline -opc)
  test "$words[2]" = "$argv[1]"
end
complete -c mapstage -f -n __mapstage_runs -l help -l version
)";
  for (const Command& command : commands()) {
    script += fmt::format("complete -c mapstage -f -n __mapstage_runs -a {} -d {}\n", command.name,
                          quoted(command.summary));
    const std::string within =
        fmt::format("complete -c mapstage -n '__mapstage_runs {}'", command.name);
    script += fmt::format("{} -a '{}'\n", within, spaced(operands_of(command)));
    for (const Option& option : command.options) {
      script += fmt::format("{} -l {} -d {}", within, option.name, quoted(option.help));
      if (option.letter != 0) script += fmt::format(" -s {}", option.letter);
      if (!option.value_name.empty()) script += " -r";
      if (!option.choices.empty()) script += fmt::format(" -f -a '{}'", spaced(option.choices));
      script += '\n';
    }
  }
  return script;
}

}  // namespace mapstage::cli
