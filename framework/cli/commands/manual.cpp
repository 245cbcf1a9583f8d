#include "common_options.hpp"
#include "completion.hpp"
#include "console.hpp"
#include "help.hpp"

namespace mapstage::cli {
namespace {

Option subject_option() { return format_option("What to print", {"man", "bash", "zsh", "fish"}); }

int manual(const Arguments& arguments) {
  const std::string format = arguments.choice(subject_option());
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
                      {subject_option()},
                      {{"mapstage manual --format bash > mapstage.bash",
                        "Save completion for bash, to be sourced"},
                       {"mapstage manual > mapstage.1", "Save the man page"}},
                      manual});
}

}  // namespace mapstage::cli
