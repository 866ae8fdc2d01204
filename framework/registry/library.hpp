// Finds and opens shared libraries.
#pragma once

#include <foldwise/abi/plugin.h>

#include <filesystem>
#include <string>
#include <vector>

namespace foldwise {

/// The file that holds the host's own code.
std::filesystem::path host_library();

/// The folder beside the host library that holds the bundled plugins, the worker program and the templates.
std::filesystem::path home_folder();

/// "x86-64-v3" or "baseline": the builds of plugins that suit this processor, unless `wanted` names one.
std::string cpu_level(const std::string& wanted);

/// The build of `library` for that level, if one lies in the subfolder of that name; else `library`.
std::filesystem::path build_for(const std::filesystem::path& library, const std::string& level);

/// The .so files of a folder, in alphabetical order.
std::vector<std::filesystem::path> libraries_in(const std::filesystem::path& folder);

/// Loads a library for good, and finds a function in it. Throws InvalidInput with the cause.
void* load_function(const std::filesystem::path& library, const char* name);

/// The same for a plugin's entry point, which it calls.
const fw_plugin* load_plugin(const std::filesystem::path& library);

}  // namespace foldwise
