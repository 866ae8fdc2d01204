#pragma once

#include "read/syntax.hpp"

namespace foldwise {

/// RFC 4180, with any delimiter and with blanks around cells. A quote is special only at the start of a cell. If a cell
/// is malformed by the standard, it is tried with backslash-escaped quotes, which R's write.table writes.
class DelimitedSyntax final : public Syntax {
 public:
  /// A blank as the delimiter stands for runs of blanks and tabs.
  explicit DelimitedSyntax(char delimiter, Index width = 0) : delimiter_(delimiter), width_(width) {}

  [[nodiscard]] std::size_t record_end(std::string_view text, std::size_t line_end) const override;
  [[nodiscard]] bool holds_rows(std::string_view record) const override;
  [[nodiscard]] Role role(std::string_view record) const override;
  void split(std::string_view record, Fields& fields) const override;
  [[nodiscard]] char plain_separator() const override { return delimiter_; }

  /// As `split`, but it accepts any number of cells.
  void split_freely(std::string_view record, Fields& fields) const;

 private:
  [[nodiscard]] bool is_delimiter(char letter) const {
    return letter == delimiter_ || (delimiter_ == ' ' && letter == '\t');
  }
  [[nodiscard]] std::size_t skip_padding(std::string_view text, std::size_t at) const;
  [[nodiscard]] std::size_t cell_end(std::string_view text, std::size_t at) const;
  [[nodiscard]] bool ends_cell(std::string_view text, std::size_t at) const;

  struct Closing {
    std::size_t at;    ///< npos if the cell stays open.
    bool backslashes;  ///< This cell escapes its quotes with backslashes.
  };
  [[nodiscard]] Closing closing_quote(std::string_view text, std::size_t opening) const;

  char delimiter_;
  Index width_;
};

/// "comma", "tab", "blanks"...
std::string delimiter_name(char delimiter);

}  // namespace foldwise
