#pragma once

#include "cli/command.hpp"

namespace foldwise::cli {

/// What could stand in place of the last of `words`, which are all that was typed after the program's name. Nothing
/// leaves it to the shell, which offers files. completion.bash asks for this through `foldwise complete WORD...`.
std::vector<std::string> completions(const std::vector<Command>& commands, std::vector<std::string> words);

}  // namespace foldwise::cli
