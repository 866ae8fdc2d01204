// What a column's content suggests, beyond its type.
#pragma once

#include "read/table.hpp"

namespace foldwise {

/// Whether the column identifies the rows: its values are all distinct, and either its name suggests an id or it counts
/// up by 1.
bool holds_ids(const Table& table, Index column);

/// A weaker sign: its whole numbers or codes are all distinct, and it has a name such as "Invoice No".
bool may_hold_ids(const Table& table, Index column);

/// Whether it has no name in the header and is mostly empty, as notes and calculations beside a table are.
bool lies_beside_table(const Table& table, Index column);

/// Whether it may name each block of rows only in its first row, as a pivot table does.
bool may_label_blocks(const Table& table, Index column);

/// Whether it is read as words although about three quarters of its cells or more are numbers.
bool is_mostly_numbers(const Table& table, Index column);

/// Whether it is free text with several words a cell. Codes and surnames seldom repeat either, but are not prose.
bool holds_prose(const TableColumn& column);

/// Warns of a column that is read as categories although most of its cells are numbers.
void warn_of_mixed_column(const Table& table, Index column, Remarks& remarks);

/// The first row whose cell is not a number, in a column that is not numeric; or -1.
Index first_word_row(const Table& table, Index column);

}  // namespace foldwise
