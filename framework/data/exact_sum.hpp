#pragma once

#include <foldwise/rows.hpp>

namespace foldwise {

/// The indices of a few `columns` whose least-squares fit explains at least 99.9% of the variance of `targets`, or
/// none. It takes at most one column for every ten rows, so that such a fit is no accident.
Indices terms_of_exact_sum(std::vector<double> targets, std::vector<std::vector<double>> columns);

}  // namespace foldwise
