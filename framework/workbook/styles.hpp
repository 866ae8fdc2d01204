#pragma once

#include <vector>

#include "workbook/number_format.hpp"
#include "workbook/package.hpp"

namespace foldwise {

/// The number format of each style that a cell may name.
std::vector<NumberFormat> read_styles(const Package& package, const std::string& part);

}  // namespace foldwise
