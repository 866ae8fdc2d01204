// Notes and calculations to the right of a table, which must not mislead the search for its header.
#pragma once

#include "read/sample.hpp"

namespace foldwise {

/// The sample without the columns at its right edge that are empty in most rows, and without rows that only they fill.
/// It has no rows if there are no such columns.
Sample without_margin(const Sample& sample);

/// Whether something is written from column `margin` on that has no name in `header`.
bool has_unnamed_cells(const Sample& sample, const SampleRow& header, Index margin);

/// Empties the cells of a header that are a calculation, such as "Average" and 17.5, beyond an empty cell of the
/// margin.
void clear_calculations(SampleRow& header, Index margin);

}  // namespace foldwise
