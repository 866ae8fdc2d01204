#pragma once

#include "cli/command.hpp"

namespace foldwise::cli {

/// The roff source of foldwise(1), made from the commands and the table of options. The build asks for it through
/// `foldwise manual-page`.
std::string manual_page(const std::vector<Command>& commands);

}  // namespace foldwise::cli
