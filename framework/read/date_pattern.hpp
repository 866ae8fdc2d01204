#pragma once

#include <unicode/smpdtfmt.h>

#include <memory>
#include <optional>
#include <string>

namespace foldwise {

/// Reads dates by a pattern of Unicode's (UTS 35), such as yyyy-MM-dd. Java's patterns, which ARFF declares, are alike.
class DatePattern {
 public:
  /// Two digits stand for `first_year` or one of the 99 years after it.
  DatePattern(const std::string& pattern, int first_year);

  /// Seconds since 1970, if all of `text` fits. A time without a zone is in UTC.
  [[nodiscard]] std::optional<double> read(const std::string& text) const;
  /// The same by the clock that was written, whatever its zone.
  [[nodiscard]] std::optional<double> read_clock(const std::string& text) const;
  [[nodiscard]] bool has_short_year() const { return year_letters_ == 1 || year_letters_ == 2; }

 private:
  std::unique_ptr<icu::SimpleDateFormat> format_;
  std::ptrdiff_t year_letters_;
  bool has_zone_;
};

/// Why a pattern would put dates out of order, as yyyy-mm-dd does by taking the month for minutes; or nothing.
std::string_view pattern_mistake(const std::string& pattern);

}  // namespace foldwise
