// What the text of one cell can mean.
#pragma once

#include <foldwise/rows.hpp>
#include <string>
#include <string_view>

namespace foldwise {

/// Bit flags for what a number's spelling shows of the decimal mark. "Unsure" means it could separate thousands.
namespace marks {
inline constexpr unsigned point = 1;         ///< 1.5 or 1,234.5
inline constexpr unsigned comma = 2;         ///< 1,5 or 1.234,5
inline constexpr unsigned unsure_point = 4;  ///< 1.234
inline constexpr unsigned unsure_comma = 8;  ///< 1,234
}  // namespace marks

struct Cell {
  enum class Kind {
    number,
    missing,
    blank,  ///< Missing among numbers, but a word like any other among text: "-", "none".
    huge,   ///< Infinite, or beyond limits::magnitude.
    text,
  };

  Kind kind = Kind::text;
  double value = undefined;
  unsigned marks = 0;
  std::string_view unit{};  ///< "%", a currency sign, or a word after the number. The value of 12% is 0.12.
  bool quoted_gap = false;  ///< A word such as "NA" that is a blank, and not missing, because it was in quotes.

  /// Whether the unit is a word, as in "12 kg", and not a percent or currency sign.
  [[nodiscard]] bool has_word() const;
};

/// Classifies the trimmed `text`. An ambiguous separator, as in 1,234, is read as the decimal mark unless it equals
/// `thousands`.
Cell read_cell(std::string_view text, char thousands = 0);

/// The marks of a number in C's notation.
unsigned plain_marks(std::string_view number);

}  // namespace foldwise
