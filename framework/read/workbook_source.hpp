#pragma once

#include "read/file_text.hpp"
#include "read/table_source.hpp"

namespace foldwise {

/// The table on one sheet of a file that `is_container`. Throws InvalidInput if that is no xlsx workbook.
/// `sheet_was_found` says that the training workbook had ReadOptions::sheet, so one with a single sheet need not.
std::unique_ptr<TableSource> open_workbook(FileText file, ReadOptions options, Reading reading, TableForm training,
                                           bool sheet_was_found);

}  // namespace foldwise
