#pragma once

#include <foldwise/description.hpp>

namespace foldwise {

/// "a whole number of at least 1", "rbf, linear or polynomial"
std::string allowed_values(const Parameter& parameter);

}  // namespace foldwise
