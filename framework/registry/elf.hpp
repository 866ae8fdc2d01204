// What can be learned from a shared library without loading it. Both functions throw InvalidInput with the cause.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace foldwise {

/// The dynamic loader maps what the headers promise, and dies of SIGBUS where the file ends early.
void require_whole_library(const std::filesystem::path& library);

/// Those that it defines.
std::vector<std::string> exported_symbols(const std::filesystem::path& library);

}  // namespace foldwise
