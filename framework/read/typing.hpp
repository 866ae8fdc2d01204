// The later passes over a table: what each column is, and what its cells therefore mean.
#pragma once

#include <functional>

#include "read/scan.hpp"

namespace foldwise {

/// Fills `table`, which has only its header, with the rows and typed columns of `body`. The passes are `scan`, the
/// choice between numbers and text, settle_decimals and the indexing of words. The two marks and the result are as for
/// settle_decimals.
char type_cells(const Body& body, const Indices& written, char given, char earlier, Table& table);

/// Settles the decimal mark of each numeric column: `given` if it is not 0, else what the column's own cells prove,
/// else what other columns prove, else the mark of `earlier` rows. Cells such as 1,234 are read again if they prove to
/// be thousands. A column that disagrees with the others gets a warning. Returns the mark of the whole table, or 0 if
/// it shows neither or both.
char settle_decimals(const Body& body, std::span<const Tally> tallies, char given, char earlier, Table& table);

/// The first row whose cell in `column` satisfies `test`, or -1.
Index first_row_where(const Body& body, Index column, const std::function<bool(const Cell&)>& test);

}  // namespace foldwise
