// The later passes over a table: what each column is, and what its cells therefore mean.
#pragma once

#include <functional>

#include "read/scan.hpp"

namespace foldwise {

/// Gives `table`, which has only its header, the rows and the typed columns of `body`, through the scan and the three
/// passes below. The marks are as for settle_decimals.
char type_cells(const Body& body, const Indices& written, char typed, char earlier, Table& table);

/// Decides between numbers and text, and gives a column of numbers with a few other cells its fault.
void find_numeric_columns(const Body& body, std::span<const Tally> tallies, Table& table);

/// Settles the decimal mark of each numeric column: by `typed` if it is not 0, else by the column's own cells, the
/// other columns', or the mark of `earlier` rows. Reads 1,234 again where it proves to be thousands. A column that
/// goes against the others gets a doubt. Returns the mark of the whole table, or 0 if it shows none or both.
char settle_decimals(const Body& body, std::span<const Tally> tallies, char typed, char earlier, Table& table);

/// Lists the words of each other column, puts their indices into its cells, and settles its type.
void index_words(const Body& body, Table& table);

/// The first row whose cell in `column` satisfies `test`, or -1.
Index first_row_where(const Body& body, Index column, const std::function<bool(const Cell&)>& test);

}  // namespace foldwise
