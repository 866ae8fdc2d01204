// A library's own start-up code can crash or hang, so one that is not bundled is first opened in a child process.
#pragma once

#include <filesystem>

namespace foldwise {

/// Throws InvalidInput if the child crashes or hangs. Other faults are reported when the library is really loaded.
void probe_library(const std::filesystem::path& library);

/// The child's side. Returns its exit status.
int answer_probe(const std::filesystem::path& library);

}  // namespace foldwise
