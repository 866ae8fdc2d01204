#pragma once

#include <string>
#include <vector>

namespace foldwise::testing {

/// The numbers that a script in tests/reference stored under `key` in FILE.txt. Throws if there are none.
std::vector<double> reference(const std::string& file, const std::string& key);

}  // namespace foldwise::testing
