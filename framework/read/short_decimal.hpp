#pragma once

#include <array>
#include <charconv>
#include <cstdint>

namespace foldwise {

/// As std::from_chars, but nearly twice as fast on the short decimals of most files. An integer of up to 15 digits and
/// a power of ten up to 1e15 are both exact in a double, so their quotient is correctly rounded.
inline std::from_chars_result read_decimal(const char* const first, const char* const end, double& value) {
  static constexpr std::array<double, 16> powers{1,   1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
  static constexpr std::array<double, 2> signs{1, -1};  // A branch on the sign could not be predicted.
  const std::size_t negative = first != end && *first == '-';
  const char* at = first + negative;
  std::uint64_t digits = 0;
  const auto take_digits = [&] {
    const char* const start = at;
    for (; at != end && *at >= '0' && *at <= '9'; ++at) digits = 10 * digits + (*at - '0');
    return at - start;
  };
  const auto whole = take_digits();
  const bool has_point = at != end && *at == '.';
  if (has_point) ++at;
  const auto decimals = has_point ? take_digits() : 0;
  if (whole == 0 || whole + decimals > 15 || (at != end && (*at == 'e' || *at == 'E')))
    return std::from_chars(first, end, value);
  value = signs[negative] * static_cast<double>(static_cast<std::int64_t>(digits)) / powers[decimals];
  return {at, {}};
}

}  // namespace foldwise
