#include "read/table_source.hpp"

#include <foldwise/errors.hpp>

#include "options/messages.hpp"
#include "read/text_source.hpp"
#include "read/workbook_source.hpp"
#include "text/names.hpp"

namespace foldwise {

std::unique_ptr<TableSource> open_table(const std::filesystem::path& file, ReadOptions options, Reading reading,
                                        const TableForm& training, SheetOption sheet) {
  options.na.insert(options.na.end(), training.missing_words.begin(), training.missing_words.end());
  FileText text(file, options.encoding, reading == Reading::whole);
  if (text.is_container()) {
    const bool sheet_was_found = sheet == SheetOption::for_either_file && training.format == workbook_format;
    return open_workbook(std::move(text), std::move(options), reading, training, sheet_was_found);
  }
  if (!options.sheet.empty() && sheet == SheetOption::for_this_file) {
    throw InvalidInput(compose("[sheet {}] names a sheet, but {} is not an xlsx workbook. Leave it out.",
                               as_argument(options.sheet), text.name()));
  }
  return std::make_unique<TextSource>(std::move(text), std::move(options), reading, training);
}

Table read_whole(TableSource& source, const TableRequest& request) {
  Table table = source.next(request);
  if (table.rows == 0) throw InvalidInput(table.source + " has no rows of data. Export the table again.");
  return table;
}

}  // namespace foldwise
