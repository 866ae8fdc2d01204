// A plugin can be built for several levels of processor. Its baseline build is NAME.so, and its build for a higher
// level lies beside that in a folder of the level's name, such as x86-64-v3/NAME.so.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace foldwise {

/// The names of the levels, from the lowest.
std::vector<std::string> cpu_levels();

/// The level to use: `wanted`, or for "" and "auto" the highest that this processor runs. Throws InvalidInput if
/// `wanted` is unknown or too high.
std::string cpu_level(const std::string& wanted);

/// Where the plugins of `folder` have their builds for `level`.
std::filesystem::path folder_of_level(const std::filesystem::path& folder, const std::string& level);

/// The highest build of `library` that is not above `level`.
std::filesystem::path build_for(const std::filesystem::path& library, const std::string& level);

}  // namespace foldwise
