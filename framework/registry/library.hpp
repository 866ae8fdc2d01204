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

/// Whether it came with this host. A stranger's library that was copied into the same folder did not.
bool is_bundled(const std::filesystem::path& library);

/// The .so files of a folder, in alphabetical order.
std::vector<std::filesystem::path> libraries_in(const std::filesystem::path& folder);

/// The plugins in the home folder, each in its build for that level. Throws InvalidInput if a bundled one was built
/// only for a higher level.
std::vector<std::filesystem::path> installed_plugins(const std::string& level);

/// Loads a library for good, and finds a function in it. Throws InvalidInput with the cause.
void* load_function(const std::filesystem::path& library, const char* name);

/// The same for a plugin's entry point, which it calls.
const fw_plugin* load_plugin(const std::filesystem::path& library);

}  // namespace foldwise
