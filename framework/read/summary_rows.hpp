// Finds the rows of a spreadsheet that are not data: subtotals, totals and footnotes.
#pragma once

#include "read/scan.hpp"

namespace foldwise {

/// Takes such rows out of `body`, which must be delimited text and reach to the end of its file, and says so. With
/// Reading::pieces, subtotals stay and only get a warning, so that predictions can be laid beside the input.
void drop_summary_rows(Body& body, Reading reading, Remarks& remarks);

}  // namespace foldwise
