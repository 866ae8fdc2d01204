#pragma once

#include "data/data.hpp"

namespace foldwise {

/// Warnings of what makes an error estimate too good: duplicate rows, and features that give the target away.
std::vector<std::string> diagnose(const Data& data);

}  // namespace foldwise
