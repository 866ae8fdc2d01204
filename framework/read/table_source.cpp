#include "read/table_source.hpp"

#include <foldwise/errors.hpp>

#include "read/text_source.hpp"

namespace foldwise {

std::unique_ptr<TableSource> open_table(const std::filesystem::path& file, ReadOptions options, Reading reading,
                                        const TableForm& training) {
  options.na.insert(options.na.end(), training.missing_words.begin(), training.missing_words.end());
  return std::make_unique<TextSource>(file, std::move(options), reading, training);
}

Table read_whole(TableSource& source, const TableRequest& request) {
  Table table = source.next(request);
  if (table.rows == 0) throw InvalidInput(table.source + " has no rows of data. Export the table again.");
  return table;
}

}  // namespace foldwise
