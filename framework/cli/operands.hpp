// Checks the words of a command line that belong to no option.
#pragma once

#include "cli/command.hpp"

namespace foldwise::cli {

/// Throws InvalidInput if there are too few or too many, or if one is the wrong sort of file.
void require_operands(const Command& command, const std::vector<std::string>& given);

}  // namespace foldwise::cli
