#include "text/numbers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace foldwise {

std::optional<double> parse_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc{} || end != text.end() || !std::isfinite(value)) return std::nullopt;
  return value;
}

std::string exact_text(double value) { return fmt::format("{}", value); }

std::string short_text(double value, int digits) {
  const std::string text = fmt::format("{:.{}g}", value, digits);
  const bool plain = std::abs(value) >= 1 && std::abs(value) < 1e6;
  return plain ? exact_text(parse_number(text).value_or(value)) : text;
}

std::string with_thousands(std::string number) {
  const std::size_t first = number.starts_with('-') ? 1 : 0;
  for (std::size_t at = std::min(number.find('.'), number.size()); at > first + 3;) number.insert(at -= 3, ",");
  return number;
}

std::string readable_text(double value) {
  if (!(std::abs(value) >= 999.5 && std::abs(value) < 1e15)) return short_text(value);
  return with_thousands(fmt::format("{:.0f}", parse_number(fmt::format("{:.3g}", value)).value_or(value)));
}

std::string byte_text(double bytes) {
  return bytes < 1e9 ? short_text(bytes / 1e6, 2) + " MB" : short_text(bytes / 1e9, 2) + " GB";
}

std::string duration_text(double seconds) {
  if (seconds < 90) return fmt::format("{:.0f} s", seconds);
  return seconds < 5400 ? fmt::format("{:.0f} min", seconds / 60) : fmt::format("{:.1f} h", seconds / 3600);
}

}  // namespace foldwise
