// Columns of words in memory, as columns of a table.
#pragma once

#include "read/memory/rows.hpp"

namespace foldwise {

/// Categories or dates, which are what the caller says that they are. Only the levels that occur are kept.
TableColumn declared_words(const MemoryRows& rows, Index column);

/// The columns of plain strings, by their place, typed as a file's are. Those of `written` keep their text.
/// `form` has what an earlier table has shown of the decimal mark, and is given what this one shows.
std::map<Index, TableColumn> typed_words(const MemoryRows& rows, const Indices& written, const ReadOptions& options,
                                         TableForm& form);

/// Whether strings that were typed as numbers are more likely labels, since the caller chose to keep a few distinct and
/// well-formed numbers as text.
bool are_labels(const MemoryColumn& strings, const TableColumn& typed, Index rows);

}  // namespace foldwise
