#pragma once

#include <foldwise/host/export.hpp>
#include <string>

namespace foldwise {

/// "1.0.0"
FOLDWISE_API std::string version();

}  // namespace foldwise
