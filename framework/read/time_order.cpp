#include "read/time_order.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "read/dates.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

std::vector<double> present_times(std::span<const double> times) {
  std::vector<double> present(times.begin(), times.end());
  std::erase_if(present, [](double time) { return std::isnan(time); });
  return present;
}

/// One digit for each letter of `pattern`, with the zeros back that a program drops from a number; or nothing.
std::string padded_digits(std::string_view text, std::string_view pattern) {
  const std::size_t mark = std::min(text.find_first_of(".,"), text.size());
  const std::size_t pattern_mark = std::min(pattern.find('.'), pattern.size());
  if ((mark == text.size()) != (pattern_mark == pattern.size()) || mark > pattern_mark) return {};
  std::string padded = std::string(pattern_mark - mark, '0').append(text);
  if (padded.size() > pattern.size()) return {};
  if (!pattern.ends_with(".MM") || !pattern.starts_with('y')) return padded.append(pattern.size() - padded.size(), '0');
  // 2019.01 rises with time as a number too. The trouble is 2019.1 for January, which equals 2019.10.
  if (text.substr(mark + 1).starts_with('0')) return {};
  return padded.insert(pattern_mark + 1, pattern.size() - padded.size(), '0');
}

/// A number that rises with the date, or NaN if `text` does not fit `pattern`.
double date_rank(std::string_view text, std::string_view pattern) {
  const std::string padded = padded_digits(text, pattern);
  if (padded.empty()) return undefined;
  const auto field = [&](char letter, int absent) {
    const std::size_t start = pattern.find(letter);
    if (start == std::string_view::npos) return absent;
    const std::string number = padded.substr(start, pattern.rfind(letter) + 1 - start);
    return number.find_first_not_of("0123456789") == std::string::npos ? std::stoi(number) : -1;
  };
  const bool full_year = pattern.find("yyyy") != std::string_view::npos;
  int year = field('y', 0);
  if (!full_year && year >= 0) year += year < usual_first_year % 100 ? 2000 : 1900;
  const int month = field('M', 1);
  const int day = field('d', 1);
  // Beside a full year alone, the other number may be a week's.
  const int months = full_year && pattern.find('.') != std::string_view::npos ? 53 : 12;
  if (year < 1900 || year > 2100 || month < 1 || month > months || day < 1 || day > 31) return undefined;
  return (year * 100 + month) * 100 + day;
}

/// Empty unless every cell fits.
std::vector<double> date_ranks(const TableColumn& column, std::string_view pattern) {
  std::vector<double> ranks;
  for (Index row = 0; row < column.cells.size(); ++row) {
    const bool missing = std::isnan(column.cells[row]);
    if (std::isnan(ranks.emplace_back(missing ? undefined : date_rank(trim(column.written[row]), pattern))) && !missing)
      return {};
  }
  return ranks;
}

/// Quantities do not start with a zero. Nor do they fit a pattern of six digits on both sides of 100,000.
bool is_written_as_dates(const TableColumn& column, std::string_view pattern) {
  std::array<bool, 7> has_length{};
  for (Index row = 0; row < column.cells.size(); ++row) {
    if (std::isnan(column.cells[row])) continue;
    const std::string_view text = trim(column.written[row]);
    if (text.starts_with('0')) return true;
    if (text.size() < has_length.size()) has_length[text.size()] = true;
  }
  return pattern.size() == 6 && has_length[6] && has_length[5];
}

}  // namespace

bool same_order(std::span<const double> times, std::span<const double> others) {
  std::vector<std::pair<double, double>> pairs;
  for (std::size_t row = 0; row < times.size(); ++row) {
    if (!std::isnan(times[row])) pairs.emplace_back(times[row], others[row]);
  }
  std::sort(pairs.begin(), pairs.end());
  return std::adjacent_find(pairs.begin(), pairs.end(), [](const auto& earlier, const auto& later) {
           return (earlier.first <=> later.first) != (earlier.second <=> later.second);
         }) == pairs.end();
}

bool is_in_order(std::span<const double> times) {
  const std::vector<double> present = present_times(times);
  return std::is_sorted(present.begin(), present.end()) || std::is_sorted(present.rbegin(), present.rend());
}

bool century_is_clear(std::span<const double> seconds) {
  std::vector<double> sorted = present_times(seconds);
  if (sorted.empty()) return true;
  std::sort(sorted.begin(), sorted.end());
  double widest = 0;
  for (std::size_t place = 1; place < sorted.size(); ++place)
    widest = std::max(widest, sorted[place] - sorted[place - 1]);
  constexpr double century = 36'525.0 * 86'400;
  return century - (sorted.back() - sorted.front()) > 2 * widest;
}

std::string rival_date_pattern(const TableColumn& column) {
  const std::vector<double> numbers = column.cells.values();
  for (const std::string_view pattern : {"MM.yyyy", "yyyy.MM", "ddMMyyyy", "MMddyyyy", "MMyyyy", "yyMMdd", "ddMMyy",
                                         "MMddyy", "yyMM", "MMyy", "MM.yy", "dd.MM"}) {
    const std::vector<double> ranks = date_ranks(column, pattern);
    if (ranks.empty() || same_order(numbers, ranks)) continue;
    // Many plain numbers fit a pattern without a full year, so such a pattern needs further evidence.
    if (pattern.find("yyyy") != std::string_view::npos ||
        (!is_in_order(numbers) && (is_in_order(ranks) || is_written_as_dates(column, pattern))))
      return std::string(pattern);
  }
  return {};
}

}  // namespace foldwise
