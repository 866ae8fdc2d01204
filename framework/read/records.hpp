#pragma once

#include <optional>

#include "read/limits.hpp"
#include "read/syntax.hpp"

namespace foldwise {

/// Walks through text, record by record. A line ends with LF, CR or CRLF.
class RecordCursor {
 public:
  /// Without a syntax every line is a record. If `text` is not `complete`, a record that it cuts short is held back.
  RecordCursor(std::string_view text, bool complete, const Syntax* syntax = nullptr, Index first_line = 1)
      : text_(text), complete_(complete), syntax_(syntax), line_(first_line) {}

  /// Throws RecordFault, about `line()`.
  std::optional<Record> next();

  /// Where the next record starts.
  [[nodiscard]] std::size_t offset() const { return offset_; }
  [[nodiscard]] Index line() const { return line_; }

 private:
  std::size_t line_end();

  std::string_view text_;
  bool complete_;
  const Syntax* syntax_;
  Index line_;
  std::size_t offset_ = 0;
  std::size_t next_feed_ = 0;  ///< The next LF. Without this cache, a file with only CRs would take quadratic time.
};

/// Throws InvalidInput: 'FILE, line N, column "NAME": FAULT'.
[[noreturn]] void refuse_record(const std::string& file, Index line, const RecordFault& fault,
                                std::span<const Declaration> columns = {});

/// Warns if a stray quote seems to have joined several rows into `record`, which the cursor has just passed. It gives
/// at most five such warnings.
void warn_of_swallowed_rows(const std::string& file, const Syntax& syntax, const Record& record,
                            const RecordCursor& cursor, Remarks& remarks);

/// Throws InvalidInput beyond the limit.
void require_few_columns(const std::string& file, Index count, Index limit = limits::columns);

}  // namespace foldwise
