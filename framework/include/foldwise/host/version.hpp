#pragma once

#include <foldwise/host/export.hpp>
#include <string>

namespace foldwise {

/// The release of the library, such as "1.1.0".
FOLDWISE_API std::string version();

}  // namespace foldwise
