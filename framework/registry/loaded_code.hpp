// Digests of libraries' code, for journal keys and for comparing MPI ranks. A file may be replaced while a program
// runs, so the digests are of what this process loaded. Each function takes the path that the library was loaded by.
#pragma once

#include <filesystem>

#include "system/digest.hpp"

namespace foldwise {

/// Call it right after loading a library. It maps the file, so that its bytes stay available if it is replaced.
void remember_file(const std::filesystem::path& library);

/// A digest of the library alone.
Digest content_digest(const std::filesystem::path& library);

/// A digest of a file that need not have been loaded, as it was at the first call for it.
Digest file_digest(const std::filesystem::path& file);

/// A digest of the library and of every library that it links, directly or not.
Digest code_digest(const std::filesystem::path& library);

/// Throws InvalidInput if the files on disk differ from what this process loaded, so that a worker would run other
/// code.
void require_unchanged(const std::filesystem::path& library, bool with_dependencies);

}  // namespace foldwise
