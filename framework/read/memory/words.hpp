// Columns of words in memory, as columns of a table.
#pragma once

#include "read/memory/rows.hpp"

namespace foldwise {

/// A column that the caller declared as categories or dates, so nothing is detected. Unused levels are dropped.
TableColumn declared_words(const MemoryRows& rows, Index column);

/// Types the columns of plain strings as a file's cells are typed, and returns them by position. Those in `written`
/// keep their text. form.decimal gives the mark of an earlier table, and is set to the mark of this one.
std::map<Index, TableColumn> typed_words(const MemoryRows& rows, const Indices& written, const ReadOptions& options,
                                         TableForm& form);

/// Whether strings that parse as numbers are more likely labels. A caller who keeps a few distinct, well-formed numbers
/// such as "1", "2", "3" as text probably means them as levels.
bool are_labels(const MemoryColumn& strings, const TableColumn& typed, Index rows);

}  // namespace foldwise
