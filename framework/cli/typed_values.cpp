#include "cli/typed_values.hpp"

#include <fmt/core.h>

#include <cmath>
#include <foldwise/errors.hpp>

#include "text/numbers.hpp"
#include "text/words.hpp"

namespace foldwise::cli {
namespace {

Index whole_number(const Option& option, const std::string& text) {
  if (!option.words.empty() && text == option.words) return all_rows;
  const double number = parse_number(text).value_or(undefined);
  if (number >= static_cast<double>(option.least) && number < 0x1p53 && number == std::floor(number))
    return static_cast<Index>(number);
  throw InvalidInput(
      fmt::format("--{} takes a whole number from {} to 9e15, not {}.", option.name, option.least, in_quotes(text)));
}

/// One overload for each type of OptionField.
struct Setter {
  const Option& option;
  const std::string& text;

  void operator()(bool* flag) const { *flag = !option.name.starts_with("no-"); }
  void operator()(std::optional<bool>* answer) const { *answer = word_number(option, text) == 0; }
  void operator()(std::string* field) const { *field = text; }
  void operator()(std::filesystem::path* field) const { *field = text; }

  void operator()(double* field) const {
    const std::optional<double> number = parse_number(text);
    if (!number) throw InvalidInput(fmt::format("--{} takes a number, not {}.", option.name, in_quotes(text)));
    *field = *number;
  }

  /// A number that an int cannot hold becomes the largest that it can, which the library then refuses.
  template <std::integral Whole>
  void operator()(Whole* field) const {
    const Index number = whole_number(option, text);
    *field = std::in_range<Whole>(number) ? static_cast<Whole>(number) : std::numeric_limits<Whole>::max();
  }

  template <class Enumeration>
  requires std::is_enum_v<Enumeration>
  void operator()(Enumeration* field) const { *field = static_cast<Enumeration>(word_number(option, text)); }

  void operator()(Indices* numbers) const {
    for (const std::string& item : split_at(text, ',')) numbers->push_back(whole_number(option, item));
  }

  template <class Text>
  void operator()(std::vector<Text>* list) const {
    list->emplace_back(text);
  }

  void operator()(AssessedColumns field) const { field.columns->push_back({text, field.are_scores}); }

  void operator()(decltype(MatrixOptions::words)* /*words*/) const {
    throw std::logic_error("a table of words cannot be typed");
  }
};

}  // namespace

bool is_list(const OptionField& field) {
  return std::holds_alternative<AssessedColumns>(field) || std::visit(
                                                               [](auto member) {
                                                                 return requires { member->emplace_back(); };
                                                               },
                                                               field);
}

void set_typed_value(const Option& option, const std::string& text, const OptionField& field) {
  std::visit(Setter{option, text}, field);
}

}  // namespace foldwise::cli
