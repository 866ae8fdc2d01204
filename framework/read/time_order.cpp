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

bool has_full_year(std::string_view pattern) { return pattern.find("yyyy") != std::string_view::npos; }

/// How often the times go against the direction that most of them take.
Index turns_of(std::span<const double> times) {
  const std::vector<double> present = present_times(times);
  Index rises = 0;
  Index falls = 0;
  for (std::size_t row = 1; row < present.size(); ++row) {
    rises += present[row] > present[row - 1] ? 1 : 0;
    falls += present[row] < present[row - 1] ? 1 : 0;
  }
  return std::min(rises, falls);
}

/// The patterns of dates that look like numbers but need not sort as numbers. A single last letter stands for one or
/// two digits, so that under yyyy.M, 2019.1 is January and 2019.10 is October.
std::vector<std::string> number_patterns() {
  std::vector<std::string> patterns{"MM.yyyy", "ww.yyyy", "yyyy.M", "yyyy.w"};
  for (const char* date : {"ddMMyyyy", "MMddyyyy", "yyMMdd", "ddMMyy", "MMddyy"}) {
    for (const char* clock : {"", "HH", "HHmm", "HHmmss"}) patterns.push_back(std::string(date) + clock);
  }
  patterns.insert(patterns.end(), {"MMyyyy", "wwyyyy", "yyyyM", "yyyyw", "yyMM", "MMyy", "MM.yy", "dd.MM", "yy.M",
                                   "dd.M", "MM.d", "yy"});
  // A full year is the stronger evidence.
  std::stable_partition(patterns.begin(), patterns.end(), [](const std::string& one) { return has_full_year(one); });
  return patterns;
}

/// Restores the zeros that a program drops from a number, so that each letter of `pattern` has a digit: 1.202 under
/// MM.yyyy gives 01.2020. Empty if the text does not fit.
std::string padded_digits(std::string_view text, std::string_view pattern) {
  const std::size_t mark = std::min(text.find_first_of(".,"), text.size());
  const std::size_t pattern_mark = std::min(pattern.find('.'), pattern.size());
  if ((mark == text.size()) != (pattern_mark == pattern.size()) || mark > pattern_mark) return {};
  std::string padded = std::string(pattern_mark - mark, '0').append(text);
  return padded.size() > pattern.size() ? "" : padded.append(pattern.size() - padded.size(), '0');
}

/// As padded_digits, for a pattern that ends in a single letter. That field is padded to two digits: 2019.1 under
/// yyyy.M gives 2019.01.
std::string padded_last_field(std::string_view text, std::string_view pattern) {
  const std::size_t head = pattern.size() - 1;
  const std::size_t start = pattern[head - 1] == '.' ? text.find_first_of(".,") + 1 : head;
  // A padded field, as in 2019.01, already sorts correctly as a number.
  if (start == 0 || start >= text.size() || text.size() - start > 2 || text[start] == '0') return {};
  const std::string first = padded_digits(text.substr(0, start), pattern.substr(0, head));
  return first.empty() ? "" : first + std::string(2 - (text.size() - start), '0').append(text.substr(start));
}

/// A number that rises with the date, or NaN if `text` does not fit `pattern`.
double date_rank(std::string_view text, std::string_view pattern) {
  const bool ends_alone = pattern.back() != pattern[pattern.size() - 2];
  const std::string padded = ends_alone ? padded_last_field(text, pattern) : padded_digits(text, pattern);
  if (padded.empty()) return undefined;
  struct Field {
    char letter;
    int low;
    int high;
  };
  const bool full_year = has_full_year(pattern);
  double rank = 0;
  for (const Field& field :
       {full_year ? Field{'y', 1900, 2100} : Field{'y', 0, 99}, Field{'M', 1, 12}, Field{'w', 1, 53}, Field{'d', 1, 31},
        Field{'H', 0, 24}, Field{'m', 0, 59}, Field{'s', 0, 60}}) {
    const std::size_t start = pattern.find(field.letter);
    if (start == std::string_view::npos) continue;
    const std::string digits = padded.substr(start, field.letter == 'y' && full_year ? 4 : 2);
    const int value = digits.find_first_not_of("0123456789") == std::string::npos ? std::stoi(digits) : -1;
    if (value < field.low || value > field.high) return undefined;
    rank = 100 * rank + value + (field.letter == 'y' && value < usual_first_year % 100 ? 100 : 0);
  }
  return rank;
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

/// Whether the spelling suggests dates: some cell has a leading zero, or a six-digit pattern fits cells of both five
/// and six digits, as when 010224 has lost its zero.
bool is_written_as_dates(const TableColumn& column, std::string_view pattern) {
  std::array<bool, 7> has_length{};
  for (Index row = 0; row < column.cells.size(); ++row) {
    if (std::isnan(column.cells[row])) continue;
    const std::string_view text = trim(column.written[row]);
    if (text.size() > 1 && text.starts_with('0')) return true;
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

bool is_more_orderly(std::span<const double> times, std::span<const double> others) {
  constexpr Index shortest_series = 10;
  const Index turns = turns_of(times);
  return turns == 0 || (2 * turns < turns_of(others) && shortest_series * turns <= std::ssize(times));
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

std::vector<std::string> rival_date_patterns(const TableColumn& column) {
  std::vector<std::string> rivals;
  const std::vector<double> numbers = column.cells.values();
  for (const std::string& pattern : number_patterns()) {
    const std::vector<double> ranks = date_ranks(column, pattern);
    if (ranks.empty() || same_order(numbers, ranks)) continue;
    // Many plain numbers fit a pattern without a full year, so such a pattern needs further evidence.
    if (has_full_year(pattern) ||
        (turns_of(numbers) > 0 && (is_more_orderly(ranks, numbers) || is_written_as_dates(column, pattern))))
      rivals.push_back(pattern);
  }
  return rivals;
}

}  // namespace foldwise
