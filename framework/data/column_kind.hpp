#pragma once

#include "data/table.hpp"

namespace foldwise {

/// Only the first two are features unless the user asks.
enum class ColumnKind { numeric, categorical, text, date, id };

ColumnKind kind_of(const Table& table, Index column);

/// "numeric" and so on.
std::string kind_name(ColumnKind kind);

/// Warns of a column that is read as categories although most of its cells are numbers.
void warn_of_mixed_column(const Table& table, Index column, Remarks& remarks);

/// The first row of a column of text whose cell is no number, or -1.
Index first_word_row(const Table& table, Index column);

}  // namespace foldwise
