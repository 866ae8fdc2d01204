// What a column's content suggests, beyond its type.
#pragma once

#include "read/table.hpp"

namespace foldwise {

/// Whether it names or numbers the rows, and so measures nothing.
bool holds_ids(const Table& table, Index column);

/// Whether it is free text whose cells have several words. Codes and surnames seldom repeat either, but are categories.
bool holds_prose(const TableColumn& column);

/// Warns of a column that is read as categories although most of its cells are numbers.
void warn_of_mixed_column(const Table& table, Index column, Remarks& remarks);

/// The first row of a column of words whose cell is no number, or -1.
Index first_word_row(const Table& table, Index column);

}  // namespace foldwise
