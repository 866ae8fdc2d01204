// Numbers to and from text, whatever the locale.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace foldwise {

/// Parses all of `text` as a finite number in C's notation. Empty if it is anything else.
std::optional<double> parse_number(std::string_view text);

/// The shortest text that reads back as the same double.
std::string exact_text(double value);

/// Rounded to `digits` significant ones, with no trailing zeros: 0.0316, 1000, 1e+06.
std::string short_text(double value, int digits = 3);

/// Puts a comma between the thousands of a number that is written without an exponent: "-26800.5" gives "-26,800.5".
std::string with_thousands(std::string number);

/// For a sentence: three significant digits, and an exponent only for a tiny or a huge number. "26,800", "0.0316"
std::string readable_text(double value);

/// "1.5 GB"
std::string byte_text(double bytes);

/// "40 s", "12 min" or "2.5 h".
std::string duration_text(double seconds);

}  // namespace foldwise
