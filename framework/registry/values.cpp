#include "registry/values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "registry/ranges.hpp"
#include "system/files.hpp"
#include "text/numbers.hpp"
#include "text/parameters.hpp"
#include "text/spec.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

[[noreturn]] void refuse(const Parameter& parameter, std::string_view found) {
  throw InvalidInput(fmt::format("{} must be {}, not {}.", parameter.name, allowed_values(parameter), found));
}

double number_in(const Parameter& parameter, std::string_view text) {
  const std::optional<double> number = parse_number(trim(text));
  if (!number) refuse(parameter, in_quotes(text));
  return *number;
}

void require_few(double count, std::string_view range) {
  if (count <= most_settings) return;
  throw InvalidInput(fmt::format("{} has more than {}. Take fewer points, as in 1..1000@20log.", in_quotes(range),
                                 counted(most_settings, "value")));
}

/// Expands a range without a count, such as "1..5".
std::vector<double> every_integer(double first, double last, std::string_view range) {
  if (first != std::floor(first) || last != std::floor(last)) {
    throw InvalidInput(fmt::format(
        "{0} needs a number of points: {0}@10 for even ones, or {0}@10log. For a search to draw from it, write "
        "{0}@any or {0}@log.",
        range));
  }
  require_few(last - first + 1, range);
  std::vector<double> numbers(static_cast<std::size_t>(last - first + 1));
  for (std::size_t index = 0; index < numbers.size(); ++index) numbers[index] = first + static_cast<double>(index);
  return numbers;
}

/// Expands a range such as "1..49@25" or "0.01..1e5@50log". `count` is what follows the @.
std::vector<double> spaced_points(double first, double last, std::string_view count, std::string_view range) {
  const bool logarithmic = count.ends_with("log");
  const double points = parse_number(count.substr(0, count.size() - (logarithmic ? 3 : 0))).value_or(0);
  if (points < 2 || points != std::floor(points)) {
    throw InvalidInput(fmt::format("in {}, the @ needs a count of at least 2, as in @10 or @10log; or else any or log.",
                                   in_quotes(range)));
  }
  require_few(points, range);

  std::vector<double> numbers(static_cast<std::size_t>(points));
  for (std::size_t index = 0; index < numbers.size(); ++index) {
    const double share = static_cast<double>(index) / (points - 1);
    const double point = logarithmic ? std::pow(10.0, std::lerp(std::log10(first), std::log10(last), share))
                                     : std::lerp(first, last, share);
    // Fourteen digits turn 0.09999999999999999 back into the 0.1 that the user had in mind.
    numbers[index] = std::clamp(parse_number(short_text(point, 14)).value_or(point), first, last);
  }
  return numbers;
}

std::vector<double> numbers_in(const Parameter& parameter, std::string_view item) {
  const std::size_t dots = item.find("..");
  if (dots == std::string_view::npos) return {number_in(parameter, item)};
  const std::size_t at = item.find('@', dots);
  const double first = number_in(parameter, item.substr(0, dots));
  const double last = number_in(parameter, item.substr(dots + 2, at - dots - 2));
  if (first > last) throw InvalidInput(fmt::format("the range {} runs backwards. Put the lower end first.", item));
  if (at == std::string_view::npos) return every_integer(first, last, item);
  if (item.ends_with("log") && first <= 0)
    throw InvalidInput(fmt::format("the logarithmic range {} must start above 0.", item));
  if (is_range_to_draw_from(parameter, item)) return first < last ? std::vector{first, last} : std::vector{first};

  std::vector<double> points = spaced_points(first, last, item.substr(at + 1), item);
  if (parameter.type == ParameterType::integer) {
    for (double& point : points) point = std::round(point);
  }
  return points;
}

Value text_value(const Parameter& parameter, const std::string& text) {
  if (parameter.type == ParameterType::choice) {
    const std::vector<std::string> choices = split_at(parameter.choices, ',');
    if (std::find(choices.begin(), choices.end(), text) == choices.end()) refuse(parameter, in_quotes(text));
  }
  return {
      .name = parameter.name, .text = text, .content = parameter.type == ParameterType::file ? read_file(text) : ""};
}

}  // namespace

std::vector<Value> parse_values(const Parameter& parameter, std::string_view text) {
  std::vector<Value> values;
  for (const std::string_view item : cut_unescaped(text, ',')) {
    if (is_range_to_draw_from(parameter, item) && item != text) {
      throw InvalidInput(
          fmt::format("the range {} cannot be part of a list. Give it alone, or give it a count, as in @10log.", item));
    }
    if (parameter.type == ParameterType::real || parameter.type == ParameterType::integer) {
      for (const double number : numbers_in(parameter, item)) values.push_back(numeric_value(parameter, number));
    } else {
      values.push_back(text_value(parameter, unescape(item)));
    }
    require_few(static_cast<double>(values.size()), text);
  }
  return values;
}

bool is_range_to_draw_from(const Parameter& parameter, std::string_view text) {
  return (parameter.type == ParameterType::real || parameter.type == ParameterType::integer) &&
         text.find("..") != std::string_view::npos && (text.ends_with("@log") || text.ends_with("@any"));
}

Value numeric_value(const Parameter& parameter, double number) {
  const bool whole = number == std::floor(number) && std::abs(number) <= 0x1p53;
  if (!contains(parameter.range, number) || !std::isfinite(number) ||
      (parameter.type == ParameterType::integer && !whole)) {
    refuse(parameter, exact_text(number));
  }
  return {.name = parameter.name, .number = number, .text = exact_text(number)};
}

}  // namespace foldwise
