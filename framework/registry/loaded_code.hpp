// Tells one version of a library's code from another. The file may be replaced while a program runs, so what counts is
// what this process loaded. Each function takes the path under which a library was loaded.
#pragma once

#include <filesystem>

#include "system/digest.hpp"

namespace foldwise {

/// Call it when a library has just been loaded. It keeps hold of the file as it is now, and reads nothing yet.
void remember_file(const std::filesystem::path& library);

/// Of the library alone.
Digest content_digest(const std::filesystem::path& library);

/// Of a file that need not have been loaded, as it was when it was first asked for.
Digest file_digest(const std::filesystem::path& file);

/// Of the library and of every library that it links, directly or not.
Digest code_digest(const std::filesystem::path& library);

/// A new process would load the files that are on the disk now. Throws InvalidInput if they are not what this one
/// loaded.
void require_unchanged(const std::filesystem::path& library, bool with_dependencies);

}  // namespace foldwise
