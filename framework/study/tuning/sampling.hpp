#pragma once

#include "study/problem/problem.hpp"

namespace foldwise {

/// About `cap` of `rows`, drawn so that classes, groups and time are honoured. It is all of them if `cap` is 0, or if
/// the sample would have fewer than `least_units` groups or distinct rows.
Indices sample_rows(const Problem& problem, std::span<const Index> rows, Index cap, Index least_units = 10);

}  // namespace foldwise
