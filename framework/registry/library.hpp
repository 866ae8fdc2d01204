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

/// The program that runs tasks, probes and checks in a process of its own.
inline std::filesystem::path worker_program() { return home_folder() / "foldwise-worker"; }

/// Whether the library is one of the bundled plugins. An outside plugin that was copied into their folder is not.
bool is_bundled(const std::filesystem::path& library);

/// The .so files of a folder, in alphabetical order.
std::vector<std::filesystem::path> libraries_in(const std::filesystem::path& folder);

/// The plugins in the home folder, each in its build for that level. Throws InvalidInput if a bundled one was built
/// only for a higher level.
std::vector<std::filesystem::path> installed_plugins(const std::string& level);

/// Loads a library, which is never unloaded, and finds a function in it. Throws InvalidInput with the cause.
void* load_function(const std::filesystem::path& library, const char* name);

/// Loads a plugin in the same way, and calls its entry point.
const fw_plugin* load_plugin(const std::filesystem::path& library);

}  // namespace foldwise
