#pragma once

#include <filesystem>
#include <foldwise/rows.hpp>

namespace foldwise {

/// The child's side of check_plugin: runs the checks from number `first` on. Returns its exit status.
int answer_checks(const std::filesystem::path& library, Index first);

}  // namespace foldwise
