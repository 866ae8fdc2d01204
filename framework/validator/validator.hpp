#pragma once

#include <filesystem>
#include <foldwise/host/plugin_tools.hpp>
#include <foldwise/rows.hpp>

namespace foldwise {

struct Data;

/// Runs every check of a library's components in child processes. `data` may be null.
CheckResult validate(const std::filesystem::path& library, const std::vector<std::string>& specs, const Data* data);

/// The child's side of `validate`: runs the checks from number `first` on. Returns its exit status.
int answer_checks(const std::filesystem::path& library, Index first);

}  // namespace foldwise
