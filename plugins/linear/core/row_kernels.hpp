// The products X w and X' v for a block of dense rows, which are centred on the fly. For a single vector this is
// several times faster than making a centred copy and calling BLAS.
#pragma once

#include <foldwise/rows.hpp>

namespace foldwise::linear {

/// values[i] = level + (row i - centre)' slopes
void project_rows(const Matrix& block, const double* centre, const double* slopes, double level, double* values);

/// Adds factors[i] (row i - centre) to `sums`, for each row.
void accumulate_rows(const Matrix& block, const double* centre, const double* factors, double* sums);

}  // namespace foldwise::linear
