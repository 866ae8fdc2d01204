#include "text/numbers.hpp"

#include <fmt/core.h>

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

std::string byte_text(double bytes) {
  return bytes < 1e9 ? short_text(bytes / 1e6, 2) + " MB" : short_text(bytes / 1e9, 2) + " GB";
}

}  // namespace foldwise
