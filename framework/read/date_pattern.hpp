#pragma once

#include <unicode/smpdtfmt.h>

#include <memory>
#include <optional>
#include <string>

namespace foldwise {

/// Parses dates by a Unicode pattern (UTS 35), such as yyyy-MM-dd. The Java patterns of ARFF files are alike.
class DatePattern {
 public:
  /// Two digits stand for `first_year` or one of the 99 years after it.
  DatePattern(const std::string& pattern, int first_year);

  /// Seconds since 1970, if all of `text` fits. A time without a zone is in UTC.
  [[nodiscard]] std::optional<double> read(const std::string& text) const;
  /// As `read`, but in local time as written: the zone's offset is not subtracted.
  [[nodiscard]] std::optional<double> read_clock(const std::string& text) const;
  [[nodiscard]] bool has_short_year() const { return year_letters_ == 1 || year_letters_ == 2; }

 private:
  std::unique_ptr<icu::SimpleDateFormat> format_;
  std::ptrdiff_t year_letters_;
  bool has_zone_;
};

/// Explains a common mistake in a pattern, such as yyyy-mm-dd, where mm means minutes. Empty if there is none.
std::string_view pattern_mistake(const std::string& pattern);

}  // namespace foldwise
