// For authors of plugins.
#pragma once

#include <filesystem>
#include <foldwise/host/dataset.hpp>
#include <foldwise/host/export.hpp>
#include <string>
#include <vector>

namespace foldwise {

struct CheckResult {
  struct Check {
    std::string component{};  ///< "KIND/NAME"; empty for a check of the whole library.
    std::string name{};
    std::string verdict{};  ///< "pass", "fail", "crash" or "skip"
    std::string message{};
  };

  std::filesystem::path library{};
  std::vector<Check> checks{};

  [[nodiscard]] FOLDWISE_API bool passed() const;
};

/// Checks that each component of a library keeps the contract of its kind, in child processes. `specs` give settings to
/// try in place of the defaults. Throws InvalidInput if the file is not a plugin at all.
FOLDWISE_API CheckResult check_plugin(const std::filesystem::path& library, const std::vector<std::string>& specs = {});

/// The same on up to 500 rows of `data`, in place of made-up ones, for each component that suits them.
FOLDWISE_API CheckResult check_plugin(const std::filesystem::path& library, const std::vector<std::string>& specs,
                                      const Dataset& data);

/// Writes a CMake project with one working component into a new folder, whose name is the component's.
FOLDWISE_API void write_plugin_project(const std::filesystem::path& folder, const std::string& kind);

}  // namespace foldwise
