#pragma once

#include <filesystem>
#include <string>

namespace foldwise {

/// Copies the template of that kind into a new folder, whose name becomes the component's. Throws InvalidInput.
void write_scaffold(const std::filesystem::path& folder, const std::string& kind);

}  // namespace foldwise
