#include "read/cells.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "read/limits.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

using Words = std::initializer_list<std::string_view>;
using Kind = Cell::Kind;

const Words missing_words{"",     "?",   "NA",  "N/A",  "n/a",     "NaN",     "nan",   "-nan",  "NULL",   "null",
                          "<NA>", "NaT", "\\N", "#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"};
const Words blank_words{"-",   "--",   "---", "–",    "—",    ".",   "..",     "na",
                        "n/a", "n.a.", "nan", "null", "none", "nil", "missing"};
const Words infinite_words{"inf", "+inf", "-inf", "infinity", "+infinity", "-infinity", "∞", "-∞"};
const Words currencies{"US$", "R$", "$", "€", "£", "¥", "₹", "₩", "₽", "₺"};
const Words minus_signs{"-", "−", "–"};
const Words group_blanks{" ", "\u00A0", "\u202F", "\u2009", "'", "’"};

bool is_one_of(std::string_view text, Words words) {
  return std::find(words.begin(), words.end(), text) != words.end();
}
bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

/// The word that `text` starts with, if any.
std::string_view prefix_among(std::string_view text, Words words) {
  const auto* found =
      std::find_if(words.begin(), words.end(), [&](std::string_view word) { return text.starts_with(word); });
  return found == words.end() ? "" : *found;
}

/// Removes and returns the word that `text` starts with, if any. Blanks after it are removed too.
std::string_view take_prefix(std::string_view& text, Words words) {
  const std::string_view word = prefix_among(text, words);
  text = trim(text.substr(word.size()));
  return word;
}

/// The signs and the unit around a number's digits. The parentheses of (5) count as a minus, as in accounting.
struct Affixes {
  int minus_count = 0;
  std::string_view unit;
};

void take_leading(std::string_view& text, Affixes& affixes) {
  if (text.starts_with('(') && text.ends_with(')')) {
    text = trim(text.substr(1, text.size() - 2));
    ++affixes.minus_count;
  }
  if (!take_prefix(text, minus_signs).empty()) {
    ++affixes.minus_count;
  } else if (text.starts_with('+')) {
    text.remove_prefix(1);
  }
  affixes.unit = take_prefix(text, currencies);
  if (!affixes.unit.empty() && !take_prefix(text, minus_signs).empty()) ++affixes.minus_count;
}

/// Returns false if what follows the last digit is no sign or unit.
bool take_trailing(std::string_view& text, Affixes& affixes) {
  std::size_t end = text.find_last_of("0123456789") + 1;
  if (text.substr(end).starts_with('.')) ++end;
  const std::string_view attached = text.substr(end);
  const std::string_view tail = trim(attached);
  text = text.substr(0, end);
  if (tail.empty()) return true;
  if (attached == "-") return ++affixes.minus_count == 1;
  const bool word = tail.size() < attached.size() && tail.size() <= 12 && tail.find(' ') == std::string_view::npos;
  if (!affixes.unit.empty() || !(tail == "%" || is_one_of(tail, currencies) || word)) return false;
  affixes.unit = tail;
  return true;
}

/// Whether `separator` groups the digits as thousands (1,234,567) or in the Indian way (12,34,567).
bool is_grouped(std::string_view whole, char separator) {
  const std::vector<std::string> groups = split_at(whole, separator);
  const auto has_size = [](std::size_t size) {
    return [size](const std::string& group) { return group.size() == size; };
  };
  if (groups.size() < 2 || groups[0].empty() || groups[0].size() > 3 || groups[0][0] == '0' ||
      groups.back().size() != 3) {
    return false;
  }
  return std::all_of(groups.begin() + 1, groups.end(), has_size(3)) ||
         (separator == ',' && groups[0].size() < 3 && std::all_of(groups.begin() + 1, groups.end() - 1, has_size(2)));
}

/// Rewrites digits with separators in C's notation. Returns false if they follow no convention.
bool normalize(std::string& digits, char thousands, unsigned& found) {
  const std::size_t last = digits.find_last_of(".,");
  const char mark = last == std::string::npos ? '\0' : digits[last];
  const bool alone = mark != 0 && digits.find_first_of("., ") == last;
  const bool unsure = alone && is_grouped(digits, mark);
  const bool groups = mark != 0 && (digits.find(mark) != last || (unsure && mark == thousands));
  if (unsure) {
    found = mark == '.' ? marks::unsure_point : marks::unsure_comma;
  } else if (mark != 0) {
    found = (mark == '.') != groups ? marks::point : marks::comma;
  }

  const std::size_t end = mark == 0 || groups ? digits.size() : last;
  std::string whole = digits.substr(0, end);
  if (const std::size_t at = whole.find_first_of("., "); at != std::string::npos) {
    const char separator = whole[at];
    if (!is_grouped(whole, separator)) return false;
    std::erase(whole, separator);
  }
  if (!std::all_of(whole.begin(), whole.end(), is_digit)) return false;
  digits = end < digits.size() ? whole + '.' + digits.substr(end + 1) : whole;
  return true;
}

Cell finite_or_huge(double value, unsigned found, std::string_view unit) {
  return std::abs(value) <= limits::magnitude ? Cell{Kind::number, value, found, unit} : Cell{Kind::huge};
}

Cell read_formatted_number(std::string_view text, char thousands) {
  Affixes affixes;
  take_leading(text, affixes);
  if (text.empty() || !(is_digit(text[0]) || text[0] == '.' || text[0] == ',')) return {};
  if (!take_trailing(text, affixes) || affixes.minus_count > 1) return {};

  const std::size_t exponent = std::min(text.find_first_of("eE"), text.size());
  std::string digits;
  for (std::string_view rest = text.substr(0, exponent); !rest.empty();) {
    const std::string_view blank = is_digit(rest[0]) ? "" : prefix_among(rest, group_blanks);
    digits += blank.empty() ? rest[0] : ' ';
    rest.remove_prefix(std::max<std::size_t>(blank.size(), 1));
  }
  const bool scientific = exponent < text.size();
  unsigned found = 0;
  if (!normalize(digits, scientific ? '\0' : thousands, found)) return {};
  if (scientific && found == marks::unsure_comma) found = marks::comma;
  if (scientific && found == marks::unsure_point) found = marks::point;
  // Appending an exponent gives the double nearest to the percentage. Dividing by 100 would round twice.
  digits += affixes.unit == "%" && !scientific ? "e-2" : text.substr(exponent);

  double value = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  if (end != digits.data() + digits.size() || error == std::errc::invalid_argument) return {};
  if (error != std::errc{} && digits.find('-') == std::string::npos) return {Kind::huge};
  if (affixes.unit == "%" && scientific) value /= 100;
  return finite_or_huge(affixes.minus_count == 1 ? -value : value, found, affixes.unit);
}

}  // namespace

unsigned plain_marks(std::string_view number) {
  if (number.starts_with('-')) number.remove_prefix(1);
  const std::size_t point = number.find('.');
  if (point == std::string_view::npos) return 0;
  const bool unsure = point >= 1 && point <= 3 && number.size() == point + 4 && number[0] != '0' &&
                      std::all_of(number.begin() + point + 1, number.end(), is_digit);
  return unsure ? marks::unsure_point : marks::point;
}

bool Cell::has_word() const { return !unit.empty() && unit != "%" && !is_one_of(unit, currencies); }

Cell read_cell(std::string_view text, char thousands) {
  double value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (thousands != '.' && error == std::errc{} && end == text.end() && std::isfinite(value)) {
    return finite_or_huge(value, plain_marks(text), {});
  }
  if (is_one_of(text, missing_words)) return {Kind::missing};
  if (std::any_of(text.begin(), text.end(), is_digit))
    return text.size() <= 400 ? read_formatted_number(text, thousands) : Cell{};
  if (text.size() > 9) return {};
  const std::string lower = folded_case(text);
  return {is_one_of(lower, blank_words) ? Kind::blank : is_one_of(lower, infinite_words) ? Kind::huge : Kind::text};
}

}  // namespace foldwise
