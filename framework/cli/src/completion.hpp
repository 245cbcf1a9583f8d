// The scripts with which shells complete a command line, from the declarations of the commands.
#pragma once

#include <string>

namespace mapstage::cli {

std::string bash_completion();
std::string zsh_completion();
std::string fish_completion();

}  // namespace mapstage::cli
