#pragma once

#include "study/problem/problem.hpp"

namespace foldwise {

/// A sample of about `cap` of the `rows` that honours classes, groups and time. Returns all the rows if `cap` is 0, or
/// if the sample would have fewer than `least_units` groups or distinct rows.
Indices sample_rows(const Problem& problem, std::span<const Index> rows, Index cap, Index least_units = 10);

}  // namespace foldwise
