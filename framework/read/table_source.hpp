#pragma once

#include <foldwise/host/dataset.hpp>

#include "read/table.hpp"

namespace foldwise {

inline constexpr std::string_view workbook_format = "xlsx";

/// How a training table was written. A later table for the same model is read with it, so that a file without a header
/// gets its names, and an ambiguous 1,234 its decimal mark.
struct TableForm {
  std::string format{};  ///< Empty if there was no file.
  bool header = true;
  char delimiter = 0;
  char decimal = 0;                          ///< 0 unless the mark was given, or its numbers showed it.
  std::vector<std::string> names{};          ///< Of all its columns.
  Index target = -1;                         ///< An index into `names`.
  std::vector<std::string> missing_words{};  ///< The user's words for a missing value.
  bool only_missing_words = false;           ///< The built-in ones were switched off.
};

/// What is wanted of a source besides its typed cells.
struct TableRequest {
  Indices written{};  ///< The columns that are to have TableColumn::written, each once.
  Index preview_rows = 0;
  /// The columns that must be dense. The `written` ones are dense too, unless the source lists their levels.
  Indices dense{};
};

/// Where tables come from: a file in some format, or memory. Its functions throw InvalidInput.
class TableSource {
 public:
  virtual ~TableSource() = default;

  [[nodiscard]] virtual const TableHeader& header() const = 0;

  /// The next rows, which may be none. The table may outlive the source.
  virtual Table next(const TableRequest& request) = 0;
  [[nodiscard]] virtual bool done() const = 0;

  /// The form that the rows read so far have shown.
  [[nodiscard]] virtual TableForm form() const = 0;
  /// The name of its text's encoding, if it has one.
  [[nodiscard]] virtual std::string encoding() const { return {}; }
};

enum class Reading {
  whole,   ///< One table has all the rows. Empty rows are skipped.
  pieces,  ///< Memory is bounded. Empty rows are kept, so that output can be laid beside the input.
};

/// Whether ReadOptions::sheet must apply to this file, which then has to be a workbook, or may be meant for another
/// file of the same run.
enum class SheetOption { for_this_file, for_either_file };

/// The source that suits a file's content. `file` may be "-" for standard input.
std::unique_ptr<TableSource> open_table(const std::filesystem::path& file, ReadOptions options, Reading reading,
                                        const TableForm& training = {}, SheetOption sheet = SheetOption::for_this_file);

/// The one table of a source that is read whole, which must have rows.
Table read_whole(TableSource& source, const TableRequest& request = {});

}  // namespace foldwise
