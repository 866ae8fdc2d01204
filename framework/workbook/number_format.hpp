// A workbook stores a date as a count of days. Only the cell's number format tells it from any other number.
#pragma once

#include <string>
#include <string_view>

namespace foldwise {

/// What a number format says of the meaning of a number. Rounding, separators, currencies and percent signs only
/// change its look, and are ignored.
struct NumberFormat {
  bool date = false;
  bool time = false;
  bool seconds = false;
  bool elapsed = false;  ///< Hours go on past 24, as in [h]:mm.
  int digits = 0;        ///< Zeros fill a whole number up to this many, as in 00000 for postal codes.

  [[nodiscard]] bool temporal() const { return date || time; }
};

/// From a code such as "dd/mm/yyyy hh:mm". ECMA-376, part 1, 18.8.31.
NumberFormat custom_format(std::string_view code);
/// From the id of a built-in format. ECMA-376, part 1, 18.8.30.
NumberFormat built_in_format(long identifier);

/// The day from which a workbook counts.
enum class DateSystem { from_1900, from_1904 };

/// A date or a time in ISO 8601's order, to the millisecond. Any other number as the shortest text that reads back
/// exactly.
std::string formatted(double value, const NumberFormat& format, DateSystem system);

}  // namespace foldwise
