// A sheet is written as CSV in memory and handed to the reader of text, so that headers and types are found in one way.
#include "read/workbook_source.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <foldwise/errors.hpp>
#include <set>

#include "options/messages.hpp"
#include "read/file_type.hpp"
#include "read/limits.hpp"
#include "read/sheet_text.hpp"
#include "read/text_source.hpp"
#include "registry/library.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

/// What there is to say of a sheet, beyond what its text shows.
struct SheetRemarks {
  Remarks remarks;
  Indices empty_rows;  ///< Only if they are to be reported.
};

class WorkbookSource final : public TableSource {
 public:
  WorkbookSource(FileText text, ReadOptions options, Reading reading, TableForm training, SheetRemarks about)
      : text_(std::move(text), std::move(options), reading, std::move(training)),
        remarks_(std::move(about.remarks)),
        empty_rows_(std::move(about.empty_rows)) {}

  [[nodiscard]] const TableHeader& header() const override { return text_.header(); }
  [[nodiscard]] bool done() const override { return text_.done(); }
  [[nodiscard]] std::string encoding() const override { return text_.encoding(); }

  Table next(const TableRequest& request) override {
    Table table = text_.next(request);
    remarks_.append(table.remarks);
    table.remarks = std::exchange(remarks_, {});
    if (table.rows > 0) last_row_ = table.lines.back();
    // The predictions will not line up with the sheet's rows, so the user must be told.
    if (const Index count = std::ranges::lower_bound(empty_rows_, last_row_) - empty_rows_.begin(); done() && count > 0)
      table.remarks.notes.push_back(fmt::format("Skipped {} in {}.", counted(count, "empty row"), table.source));
    return table;
  }

  [[nodiscard]] TableForm form() const override {
    TableForm form = text_.form();
    form.format = workbook_format;
    form.delimiter = 0;
    return form;
  }

 private:
  TextSource text_;
  Remarks remarks_;
  Indices empty_rows_;
  Index last_row_ = 0;  ///< The last one read. Empty rows after it shift no prediction.
};

/// Returns the result of `work`, and prefixes `place` to any InvalidInput that it throws.
template <class Work>
auto refusing_as(const std::string& place, const Work& work) {
  try {
    return work();
  } catch (const InvalidInput& error) {
    throw InvalidInput(fmt::format("{}: {}", place, error.what()));
  }
}

/// Office's older container lists its streams by their names in UTF-16.
bool has_stream(std::string_view bytes, std::string_view name) {
  std::string wide;
  for (const char letter : name) wide += {letter, '\0'};
  return bytes.find(wide) != std::string_view::npos;
}

[[noreturn]] void refuse_container(std::string_view bytes) {
  if (!is_zip(bytes) && has_stream(bytes, "EncryptedPackage"))
    throw InvalidInput("it is encrypted. Open it with its password, and save a copy without one.");
  if (!is_zip(bytes) && has_stream(bytes, "Workbook"))
    throw InvalidInput("it is a workbook in Excel's older format (xls). Save it as xlsx or CSV.");
  require_text_file(bytes);
  throw InvalidInput("it is a binary file, but no xlsx workbook. Save the table as xlsx or CSV.");
}

OpenWorkbook load_workbook_module() {
  try {
    return reinterpret_cast<OpenWorkbook>(load_function(home_folder() / "workbook.so", "foldwise_open_workbook"));
  } catch (const InvalidInput& error) {
    throw InvalidInput(
        fmt::format("the module that reads workbooks cannot be loaded: {}\nInstall Foldwise again, or save the sheet "
                    "as CSV.",
                    error.what()));
  }
}

std::unique_ptr<Workbook> workbook_in(std::string_view bytes) {
  // A zip archive stores its file names uncompressed, so they can be found even if it is truncated.
  const auto names = [&](std::string_view part) { return bytes.find(part) != std::string_view::npos; };
  const bool likely = is_zip(bytes) && (names("xl/") || names("_rels/") || names("docProps/") || names("[Content_"));
  std::unique_ptr<Workbook> workbook(likely ? load_workbook_module()(bytes.data(), bytes.size()) : nullptr);
  if (!workbook) refuse_container(bytes);
  return workbook;
}

Index named_sheet(const std::vector<std::string>& names, const std::string& wanted) {
  // No two sheets of a workbook differ only in letter case.
  const Index sheet = TableHeader{.names = names}.find(wanted);
  if (sheet < 0) throw InvalidInput(unknown_name("sheet", wanted, names));
  return sheet;
}

Index only_sheet_with_content(const Workbook& workbook) {
  const std::vector<std::string>& names = workbook.sheet_names();
  if (names.size() == 1) return 0;
  Index found = -1;
  std::vector<std::string> filled;
  for (Index sheet = 0; sheet < std::ssize(names); ++sheet) {
    if (!workbook.has_content(sheet)) continue;
    found = sheet;
    filled.push_back(in_quotes(names[sheet]) + (workbook.is_hidden(sheet) ? " (hidden)" : ""));
  }
  if (filled.empty()) throw InvalidInput("none of its sheets has content. Export the table again.");
  if (filled.size() == 1) return found;
  throw InvalidInput(
      compose("{} sheets have content: {}.\nChoose one with [sheet NAME], in quotes if the name has blanks.",
              filled.size(), listing(filled, "and")));
}

struct ChosenSheet {
  std::string place;  ///< What messages call it.
  Sheet sheet;
  double most_bytes;
};

/// Takes `file` by value, so that its bytes are freed before the sheet's text is written.
ChosenSheet read_chosen_sheet(FileText file, const std::string& wanted, bool sheet_was_found) {
  const std::string_view bytes = file.text(FileText::everything);
  const std::unique_ptr<Workbook> workbook = refusing_as(file.name(), [&] { return workbook_in(bytes); });
  const Index sheet = refusing_as(file.name(), [&] {
    if (sheet_was_found && workbook->sheet_names().size() == 1) return Index{0};
    return wanted.empty() ? only_sheet_with_content(*workbook) : named_sheet(workbook->sheet_names(), wanted);
  });
  const std::string place = fmt::format("{}, sheet {}", file.name(), in_quotes(workbook->sheet_names()[sheet]));
  return {place, refusing_as(place, [&] { return workbook->read(sheet); }), limits::workbook_bytes(bytes.size())};
}

/// Someone who has filtered a sheet may expect only the visible rows to be used.
void note_hidden_cells(const ChosenSheet& chosen, Remarks& remarks) {
  const Sheet& sheet = chosen.sheet;
  if (sheet.hidden_rows.empty() && sheet.hidden_columns.empty()) return;
  std::set<Index> rows;
  std::set<Index> columns;
  for (const SheetCell& cell : sheet.cells) {
    if (sheet.hidden_rows.contains(cell.address.row)) rows.insert(cell.address.row);
    if (sheet.hidden_columns.contains(cell.address.column)) columns.insert(cell.address.column);
  }
  std::vector<std::string> parts;
  if (!rows.empty()) parts.push_back(counted(std::ssize(rows), "hidden or filtered row"));
  if (!columns.empty()) parts.push_back(counted(std::ssize(columns), "hidden column"));
  if (parts.empty()) return;
  remarks.notes.push_back(fmt::format("Read {} in {}. To use only what is visible, copy it to a new sheet.",
                                      listing(parts, "and"), chosen.place));
}

FileText text_of_sheet(const ChosenSheet& chosen, char decimal, Reading reading, SheetRemarks& about) {
  Remarks& remarks = about.remarks;
  if (chosen.sheet.cells.empty())
    throw InvalidInput(compose("{} is empty. Export the table again, or pass another [sheet].", chosen.place));
  SheetText text = refusing_as(chosen.place, [&] { return sheet_text(chosen.sheet, decimal, chosen.most_bytes); });
  if (chosen.sheet.formulas_look_uncalculated) {
    remarks.warnings.push_back(
        fmt::format("Every formula in {} stores 0, and they may never have been calculated. Recalculate the workbook "
                    "in a spreadsheet program, and save it.",
                    chosen.place));
  }
  if (!text.cells_aside.empty()) {
    remarks.notes.push_back(
        fmt::format("Skipped {}, above the table and outside its columns.", listing(text.cells_aside, "and")));
  }
  note_hidden_cells(chosen, remarks);
  if (reading == Reading::pieces && text.width > 1) about.empty_rows = std::move(text.empty_rows);
  return {chosen.place, std::move(text.text), std::move(text.continued_lines)};
}

}  // namespace

std::unique_ptr<TableSource> open_workbook(FileText file, ReadOptions options, Reading reading, TableForm training,
                                           bool sheet_was_found) {
  const char decimal = given_decimal(options.decimal) == ',' ? ',' : '.';
  SheetRemarks remarks;
  const auto read_text = [&] {
    const ChosenSheet chosen = read_chosen_sheet(std::move(file), options.sheet, sheet_was_found);
    return text_of_sheet(chosen, decimal, reading, remarks);
  };
  FileText text = read_text();
  // Any format or delimiter that the user gave is meant for another file of the run.
  options.format = "csv";
  options.delimiter = ",";
  training.decimal = 0;
  return std::make_unique<WorkbookSource>(std::move(text), std::move(options), reading, std::move(training),
                                          std::move(remarks));
}

}  // namespace foldwise
