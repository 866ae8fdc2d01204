#pragma once

#include <foldwise/rows.hpp>

namespace foldwise {

/// The positions of a few `columns` whose weighted sum, with a constant, explains all but a thousandth of the variance
/// of `targets`; or none. There are at least ten rows for each, so that so close a fit is no accident.
Indices terms_of_exact_sum(std::vector<double> targets, std::vector<std::vector<double>> columns);

}  // namespace foldwise
