// The two products with a block of rows, which centre it as they read it. With one vector on the other side they are
// several times quicker than a centred copy and BLAS.
#pragma once

#include <foldwise/rows.hpp>

namespace foldwise::linear {

/// values[i] = level + (row i - centre)' slopes
void project_rows(const Matrix& block, const double* centre, const double* slopes, double level, double* values);

/// Adds factors[i] (row i - centre) to `sums`, for each row.
void accumulate_rows(const Matrix& block, const double* centre, const double* factors, double* sums);

}  // namespace foldwise::linear
