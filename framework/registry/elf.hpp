// What can be learned from a shared library without loading it. Both functions throw InvalidInput with the cause.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace foldwise {

/// Refuses a truncated library. The dynamic loader would map what its headers promise, and die of SIGBUS.
void require_whole_library(const std::filesystem::path& library);

/// The dynamic symbols that the library defines.
std::vector<std::string> exported_symbols(const std::filesystem::path& library);

}  // namespace foldwise
