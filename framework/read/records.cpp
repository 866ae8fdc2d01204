#include "read/records.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <foldwise/errors.hpp>

#include "read/limits.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

Index inner_line_ends(std::string_view record) {
  Index count = 0;
  for (std::size_t at = 0; at < record.size(); ++at) {
    if (record[at] == '\n' || (record[at] == '\r' && !record.substr(at).starts_with("\r\n"))) ++count;
  }
  return count;
}

}  // namespace

std::size_t RecordCursor::line_end() {
  if (next_feed_ <= offset_) next_feed_ = std::min(text_.find('\n', offset_), text_.size());
  return std::min(text_.substr(offset_, next_feed_ - offset_).find('\r'), next_feed_ - offset_);
}

std::optional<Record> RecordCursor::next() {
  if (offset_ >= text_.size()) return std::nullopt;
  const std::string_view rest = text_.substr(offset_);
  const std::size_t first_end = line_end();
  const std::size_t end = syntax_ != nullptr ? syntax_->record_end(rest, first_end) : first_end;
  if (end == std::string_view::npos && (complete_ || std::ssize(rest) > limits::line_bytes)) {
    throw RecordFault{"a quote opens here and is never closed.\nClose it, or remove it."};
  }
  if (std::min(end, rest.size()) > limits::line_bytes)
    throw RecordFault{"the line is longer than 256 MB, which is the limit."};
  // The byte after the end is needed too, to tell CR from CRLF.
  if (!complete_ && end >= rest.size() - 1) return std::nullopt;

  const Record record{rest.substr(0, end), line_};
  line_ += 1 + (end > first_end ? inner_line_ends(record.text) : 0);
  offset_ = std::min(text_.size(), offset_ + end + (rest.substr(end).starts_with("\r\n") ? 2 : 1));
  return record;
}

void refuse_record(const std::string& file, Index line, const RecordFault& fault,
                   std::span<const Declaration> columns) {
  std::string column;
  if (fault.column >= 0) {
    column = ", column " + (fault.column < std::ssize(columns) ? in_quotes(columns[fault.column].name)
                                                               : std::to_string(fault.column + 1));
  }
  throw InvalidInput(fmt::format("{}, line {}{}: {}", file, line, column, fault.message));
}

void warn_of_swallowed_rows(const std::string& file, const Syntax& syntax, const Record& record,
                            const RecordCursor& cursor, Remarks& remarks) {
  const Index last_line = cursor.line() - 1;
  const auto is_alike = [](const std::string& warning) { return warning.starts_with("Lines "); };
  if (last_line == record.line || std::ranges::count_if(remarks.warnings, is_alike) >= 5 ||
      !syntax.holds_rows(record.text))
    return;
  remarks.warnings.push_back(fmt::format(
      "Lines {} to {} of {} look like rows, but quotes join them into one. If a quote on line {} is part of the text, "
      "remove it, or double it and put quotes around its cell.",
      record.line, last_line, file, record.line));
}

void require_few_columns(const std::string& file, Index count, Index limit) {
  if (count <= limit) return;
  throw InvalidInput(fmt::format("{} has {}, and the limit is {}. Select or reduce the features first.", file,
                                 counted(count, "column"), counted(limit, "column")));
}

}  // namespace foldwise
