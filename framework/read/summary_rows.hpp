// Finds the rows of a spreadsheet that are not data: subtotals, totals and footnotes.
#pragma once

#include "read/scan.hpp"

namespace foldwise {

/// Takes such rows out of `body`, which must be delimited text and reach to the end of its file, and says so.
void drop_summary_rows(Body& body, Remarks& remarks);

/// Only names them. This is for rows to predict, each of which must get a prediction even if the guess is wrong.
void warn_of_summary_rows(const Body& body, Remarks& remarks);

}  // namespace foldwise
